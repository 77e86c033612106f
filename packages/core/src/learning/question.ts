import { clip, oneLine } from "../util/text.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import type { Line } from "./notes.ts";
import { replySchema } from "./reply.ts";
import type { Ask, ExtractInput, Message } from "./types.ts";
import { tail } from "./windows.ts";

const MOST_REJECTED = 20;
const REJECTED_CHARS = 150;
const EARLIER_TURNS = 4;
const EARLIER_CHARS = 300;

/** By the end of a conversation, a small model has lost sight of its instructions. */
const REMINDER =
  "In these messages alone, did the user set a rule for the future, tell a lasting fact or goal, or ask to forget something? Questions, requests about one answer, reasons and encouragement don't count.";

const RANK =
  'The profile is nearly full. Add "expendable" to the reply: up to 5 of its entries, copied exactly, least useful first.';

/** The request for one window. What changes least comes first, for the sake of prompt caches. */
export function question(
  lines: Line[],
  { messages, context, rejected, spark, crowded }: Omit<ExtractInput, "entries">,
): Parameters<Ask>[0] {
  const profile = lines.filter(({ removed }) => !removed).map(({ text }) => item(text));
  const refused = rejected.slice(-MOST_REJECTED).map((text) => item(clip(text, REJECTED_CHARS)));
  const earlier = context
    .slice(-EARLIER_TURNS)
    .map(({ role, content }) => turn({ role, content: tail(content, EARLIER_CHARS) }));

  // Beside the conversation, a small model takes the profile for something that the user has just said.
  const system = [
    INSTRUCTIONS,
    block('# The profile\nAlready known. Copy "closest" from here.', profile.length ? profile : ["(empty)"]),
    block("The user deleted these. Never add them again, in any wording:", refused),
  ];
  const prompt = [
    `Today is ${today()}.`,
    spark
      ? `The assistant is named ${quote(spark.callsign)}. Leave "identity" empty unless the user renames it.`
      : [],
    block("Earlier turns, already learned from. Background only:", earlier),
    block("Conversation:", messages.map(turn)),
    REMINDER,
    crowded ? RANK : [],
  ];
  return { system: paragraphs(system), prompt: paragraphs(prompt), schema: replySchema(crowded) };
}

const block = (title: string, rows: string[]): string[] => (rows.length ? [[title, ...rows].join("\n")] : []);
const paragraphs = (parts: (string | string[])[]): string => parts.flat().join("\n\n");
const item = (text: string): string => `- ${oneLine(text)}`;
const turn = ({ role, content }: Message): string => `${role}: ${quote(content)}`;

/** A JSON string can't start a new turn. Some servers would also read "<|" as one of the model's own markers. */
function quote(text: string): string {
  return JSON.stringify(text).replace(
    /<(?=\|)|[\u0085\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** With the weekday, so that "next Friday" can be given a date. */
function today(): string {
  return new Date().toDateString();
}
