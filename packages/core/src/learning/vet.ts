import type { Edit } from "../documents/change.ts";
import { SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import { redact } from "../util/secrets.ts";
import { oneLine, searchable } from "../util/text.ts";
import type { Message, Outcome } from "./types.ts";

export const LONGEST_ENTRY = 300;
const LONGEST_SPARK_FIELD = 1000;
const LONGEST_CALLSIGN = 80;

/** The checks that need only the conversation. Those that need the profile are in `judge`. */
export type Vetted = { edits: Edit[]; expendable: string[]; skipped: Outcome["skipped"] };

type Fields = Partial<Record<"op" | "id" | "section" | "text" | "evidence" | "spark", unknown>>;

/** Trusts nothing about `changes`, not even their shape. */
export function vet(changes: unknown[], messages: Message[], sawToolOutput: boolean): Vetted {
  const saidByUser = userWords(messages);
  const vetted: Vetted = { edits: [], expendable: [], skipped: [] };
  for (const change of changes) {
    const fields: Fields = typeof change === "object" && change ? change : {};
    if (fields.op === "expendable") {
      vetted.expendable.push(String(fields.id));
      continue;
    }
    const edit = toEdit(fields, saidByUser, sawToolOutput);
    if (typeof edit === "string") vetted.skipped.push({ change: withoutSecrets(change), reason: edit });
    else vetted.edits.push(edit);
  }
  return vetted;
}

/** Tests whether a quote occurs in one of the user's own messages. */
export function userWords(messages: Message[]): (quote: string) => boolean {
  const said = messages.filter(({ role }) => role === "user").map(({ content }) => searchable(content));
  return (quote) => {
    const letters = searchable(quote).replace(/^\p{P}+|\p{P}+$/gu, "");
    return letters.length > 1 && said.some((message) => message.includes(letters));
  };
}

/** Returns the edit, cleaned, or the reason for refusing it. */
function toEdit(
  fields: Fields,
  saidByUser: (quote: string) => boolean,
  sawToolOutput: boolean,
): Edit | string {
  const { op, id, section, text: raw } = fields;
  if (op !== "add" && op !== "update" && op !== "remove" && op !== "identity")
    return "It isn't a known kind of change.";
  const evidence = typeof fields.evidence === "string" ? oneLine(redact(fields.evidence)) : "";
  if (!saidByUser(evidence)) return "Its evidence isn't in the user's own messages.";

  if (op === "identity") {
    const spark = vetSpark(fields.spark, sawToolOutput ? saidByUser : undefined);
    return typeof spark === "string" ? spark : { op, spark, evidence };
  }
  if (op === "remove") return { op, id: String(id), evidence };
  if (typeof raw !== "string" || /[\n\r\u2028\u2029]/.test(raw.trim()))
    return "An entry must be one line of text.";
  const text = oneLine(redact(raw)).replace(/^[-*+•] /, "");
  if (!/[\p{L}\p{N}]/u.test(text)) return "The entry is empty.";
  if (text.length > LONGEST_ENTRY) return `The entry is longer than ${LONGEST_ENTRY} characters.`;
  if (op === "update") return { op, id: String(id), text, evidence };
  return { op, section: oneLine(String(section)), text, evidence };
}

/** Cleans a model's spark. Once a tool has spoken, `mustBeSaid` keeps only what the user typed themselves. */
export function vetSpark(proposed: unknown, mustBeSaid?: (quote: string) => boolean): Spark | string {
  const spark: Spark = { callsign: "" };
  for (const key of SPARK_FIELDS) {
    const value = (proposed as Partial<Spark> | undefined)?.[key];
    const text = typeof value === "string" ? oneLine(redact(value)).replace(/^#+ /, "") : "";
    if (text.length > (key === "callsign" ? LONGEST_CALLSIGN : LONGEST_SPARK_FIELD))
      return `Its ${key} is too long.`;
    if (text && (mustBeSaid?.(text) ?? true)) spark[key] = text;
  }
  if (spark.callsign) return spark;
  return mustBeSaid ? "After tool output, the name must be one that the user typed." : "It has no callsign.";
}

function withoutSecrets(change: unknown): unknown {
  const clean = (_: string, value: unknown): unknown => (typeof value === "string" ? redact(value) : value);
  return JSON.parse(JSON.stringify(change ?? null, clean));
}
