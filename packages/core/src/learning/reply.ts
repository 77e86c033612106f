import { DEFAULT_SECTION, SECTIONS } from "../documents/sections.ts";
import { SPARK_FIELDS, type Spark } from "../documents/spark.ts";

/** One thing that the user said, and how it bears on the profile. */
export type Note = {
  op: "add" | "remove";
  evidence: string;
  text: string;
  /** The entry most like `text`, copied out. Small models copy reliably, but pick numbers at random. */
  closest: string;
  /** Whether that entry can no longer hold. */
  conflict: boolean;
  section: string;
};

export type Reply = {
  changes: Note[];
  identity: { evidence: string; spark: Spark } | undefined;
  expendable: string[];
};

const text = { type: "string" };
const oneOf = (values: readonly string[]): object => ({ type: "string", enum: values });
const list = (items: object): object => ({ type: "array", items });
const object = (properties: Record<string, object>): object => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** Suits OpenAI's strict mode. Models write fields in this order, so each judgement follows its grounds. */
export function replySchema(crowded: boolean): object {
  return object({
    // A small model that must count first stops there. Otherwise it goes on to list every sentence.
    summary: text,
    lasting: { type: "integer" },
    changes: list(
      object({
        evidence: text,
        text,
        op: oneOf(["add", "remove"]),
        closest: text,
        oneOrSeveral: text,
        conflict: { type: "boolean" },
        section: oneOf(SECTIONS),
      }),
    ),
    identity: list(object(Object.fromEntries(["evidence", ...SPARK_FIELDS].map((name) => [name, text])))),
    ...(crowded && { expendable: list(text) }),
  });
}

/** Not every provider enforces the schema, so a field that has a harmless default may be missing. */
export function readReply(reply: unknown): Reply {
  const { changes, identity, expendable } = fieldsOf(reply);
  if (!Array.isArray(changes)) throw new Error('The model\'s reply has no "changes" list.');
  return {
    changes: changes.map(readNote),
    identity: readIdentity(Array.isArray(identity) ? identity.at(-1) : identity),
    expendable: Array.isArray(expendable) ? expendable.map(textOf) : [],
  };
}

function readNote(note: unknown): Note {
  const { op, evidence, text, closest, conflict, section } = fieldsOf(note);
  if ((op !== "add" && op !== "remove") || typeof evidence !== "string")
    throw new Error('Each change in the model\'s reply needs "evidence", and an "op" of "add" or "remove".');
  return {
    op,
    evidence,
    text: textOf(text),
    closest: textOf(closest),
    conflict: conflict === true,
    section: textOf(section) || DEFAULT_SECTION,
  };
}

function readIdentity(identity: unknown): Reply["identity"] {
  const fields = fieldsOf(identity);
  const spark: Spark = { callsign: "" };
  for (const name of SPARK_FIELDS) if (textOf(fields[name])) spark[name] = textOf(fields[name]);
  return spark.callsign ? { evidence: textOf(fields.evidence), spark } : undefined;
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value ? { ...value } : {};
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}
