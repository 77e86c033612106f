import leven from "leven";
import { parse, TomlError, type TomlTable } from "smol-toml";
import { SoulError } from "../util/errors.ts";
import { lineAt } from "../util/text.ts";
import { brokenFile, SPARK } from "./files.ts";

/** Who the agent is. */
export type Spark = {
  /** Its name. */
  callsign: string;
  /** Its role, as in "You are Nova, {class}." */
  class?: string;
  /** Its personality. */
  aura?: string;
  /** Its communication style. */
  signal?: string;
  /** Its directives. */
  core?: string;
};

export const SPARK_FIELDS = ["callsign", "class", "aura", "signal", "core"] as const;
export type SparkField = (typeof SPARK_FIELDS)[number];

const PLAIN_NAMES = new Map<string, SparkField>([
  ["name", "callsign"],
  ["role", "class"],
  ["personality", "aura"],
  ["style", "signal"],
  ["directives", "core"],
]);

/** What the parser would only call an invalid value or key. */
const PASTING_FAULTS: [RegExp, string][] = [
  [/=\s*[“”‘’]/, "curly quotes"],
  [/\u00A0=|=\u00A0|^\u00A0/, "a no-break space"],
  [/^```/, "a Markdown fence"],
  [/\r./, "line endings that are neither LF nor CRLF"],
];

/** Reads spark.toml. `spark` is absent when the callsign is empty, and `typos` names keys that seem mistyped. */
export function parseSpark(text: string): { spark?: Spark; typos: SoulError[] } {
  const table = parseToml(text);
  const spark: Spark = { callsign: "" };
  const typos: SoulError[] = [];
  for (const [key, value] of Object.entries(table)) {
    const meant = intendedField(key);
    if (meant === key) {
      if (typeof value !== "string")
        throw sparkError(text, key, `"${key}" must be a string, as in ${key} = "…".`);
      if (value.trim()) spark[meant] = value.trim();
    } else if (meant && !(meant in table)) {
      typos.push(sparkError(text, key, `the key "${key}" is unknown. Did you mean "${meant}"?`));
    } else if (typeof value === "object" && "callsign" in value && !("callsign" in table)) {
      throw sparkError(text, "callsign", `"callsign" is inside [${key}]. Delete that heading.`);
    }
  }
  if (!("callsign" in table) && typos[0]) throw typos[0];
  return { spark: spark.callsign ? spark : undefined, typos };
}

export function emptyCallsign(text: string): SoulError {
  return sparkError(
    text,
    "callsign",
    '"callsign" is missing or empty. Give the agent a name, as in callsign = "Nova".',
  );
}

/** Checks a spark that a program passed in. */
export function checkSpark(spark: Spark): void {
  if (typeof spark?.callsign !== "string" || !spark.callsign.trim()) {
    throw new SoulError("INVALID", 'A spark needs a "callsign", as in { callsign: "Nova" }.');
  }
  for (const [key, value] of Object.entries(spark)) {
    if (intendedField(key) !== key) {
      throw new SoulError("INVALID", `A spark has no "${key}". Its fields are ${SPARK_FIELDS.join(", ")}.`);
    }
    if (value !== undefined && typeof value !== "string") {
      throw new SoulError("INVALID", `The spark's "${key}" must be a string.`);
    }
  }
}

/** The fields that saving `next` would change. One that `next` leaves out keeps its value. */
export function changedFields(current: Spark | undefined, next: Spark): SparkField[] {
  return SPARK_FIELDS.filter((key) => next[key] !== undefined && next[key].trim() !== (current?.[key] ?? ""));
}

function parseToml(text: string): TomlTable {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const line = text.split("\n")[error.line - 1] ?? "";
    const pasted = PASTING_FAULTS.find(([sign]) => sign.test(line))?.[1];
    const problem = pasted ?? error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw brokenFile(SPARK, error.line, `${problem}. A line should read like callsign = "Nova".`);
  }
}

function intendedField(key: string): SparkField | undefined {
  const typed = key.toLowerCase();
  const isClose = (field: string): boolean =>
    leven(typed, field) <= (field.length > 5 ? 2 : 1) ||
    [...typed].sort().join() === [...field].sort().join();
  return PLAIN_NAMES.get(typed) ?? SPARK_FIELDS.find(isClose);
}

function sparkError(text: string, key: string, problem: string): SoulError {
  const offset = text.search(new RegExp(`^[ \\t\\uFEFF"'[]*${key.replace(/\W/g, ".")}\\b`, "m"));
  return brokenFile(SPARK, lineAt(text, Math.max(offset, 0)), problem);
}
