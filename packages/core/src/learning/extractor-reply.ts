import { jsonrepair } from "jsonrepair";
import * as v from "valibot";
import { SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import { UnusableReply } from "./types.ts";

export type Item = Record<"op" | "evidence" | "text" | "section" | "cues", string> & {
  /** The entry most like `text`, copied out. Asked for its number, a small model picks one at random. */
  closest: string;
  /** Whether that entry can no longer hold. */
  conflict: boolean;
};
export type Identity = Record<"evidence" | keyof Spark, string>;
export type Reply = { count?: unknown; changes: Item[]; identity: Identity[]; expendable: string[] };

const MOST_TRIES = 5;

/** The list of changes without the object around it. */
const BARE_LIST = /^(?:```\w*\s+)?(\[\s*(?:\{\s*"(?!changes)[\s\S]*)?\])(?:\s+```)?$/;
/** The end of a reply that follows the examples, which leave out an empty list. */
const NOTHING_COUNTED = /"count"\s*:\s*0\s*\}/;

// Not every provider enforces the schema, so a field that is missing or of another type gets a harmless default.
const text = v.fallback(v.pipe(v.string(), v.trim()), "");
const ItemShape = v.object({
  op: v.pipe(text, v.toLowerCase()),
  evidence: text,
  // A small model may copy today's date from the request, as it stands there, into a fact that has no end.
  text: v.pipe(
    text,
    v.transform((line) => line.replace(/ \(until \w{3} \w{3} \d\d \d{4}\)$/, "")),
  ),
  closest: text,
  conflict: v.fallback(v.boolean(), false),
  section: text,
  cues: text,
});
const IdentityShape = v.object({ evidence: text, ...v.entriesFromList(SPARK_FIELDS, text) });
const ReplyShape = v.object({
  count: v.optional(v.unknown()),
  changes: v.array(v.fallback(ItemShape, v.parse(ItemShape, {}))),
  identity: v.fallback(v.array(IdentityShape), []),
  expendable: v.fallback(v.array(text), []),
});

export function readReply(answer: unknown): Reply {
  for (const candidate of typeof answer === "string" ? jsonIn(answer) : [answer]) {
    const parsed = v.safeParse(ReplyShape, candidate);
    if (parsed.success) return parsed.output;
  }
  if (typeof answer === "string" && !answer.trim()) throw new Error("The model's reply is empty.");
  throw new UnusableReply('The model\'s reply has no "changes" list.');
}

/** A small model may repeat cues until it is cut off. If they are those of the last change that it counted, nothing is missing. */
function withoutEndlessCues(text: string): string {
  const endless = /"cues"\s*:\s*"([^"]{300,})$/.exec(text);
  const counted = Number(/"count"\s*:\s*(\d+)/.exec(text)?.[1]);
  if (!endless || !(counted <= (text.match(/"cues"\s*:/g) ?? []).length)) return text;
  return `${text.slice(0, endless.index)}"cues":""}]}`;
}

/** What may be the reply, in a text that can have reasoning before it, a fence around it and remarks after it. */
function* jsonIn(text: string): Generator<unknown> {
  const answer = withoutEndlessCues(text)
    .replace(/^[\s\S]*<\/(?:think|thinking|reasoning)>|<think>[\s\S]*/, "")
    .trim()
    .replace(BARE_LIST, '{"changes":$1}')
    .replace(NOTHING_COUNTED, '"changes":[]}');
  const positions = (pattern: RegExp): number[] => Array.from(answer.matchAll(pattern), ({ index }) => index);
  const ends = Array.from(
    answer.matchAll(/\](?:[^{}[\]]|\{[^{}[\]]*\})*\}/g),
    (match) => match.index + match[0].length,
  );
  // From the last, since a model that reasons without tags may write drafts first.
  for (const key of positions(/changes["']?\s*:\s*\[/g)
    .reverse()
    .slice(0, MOST_TRIES)) {
    const starts = positions(/\{/g).filter((index) => index < key);
    // The list must have been closed: a reply that was cut off isn't to be repaired into a shorter one.
    for (const start of starts.reverse().slice(0, MOST_TRIES)) {
      for (const end of ends
        .filter((index) => index > key)
        .reverse()
        .slice(0, MOST_TRIES)) {
        try {
          yield* [JSON.parse(jsonrepair(answer.slice(start, end)))].flat();
        } catch {
          // One of the braces was part of a remark.
        }
      }
    }
  }
}
