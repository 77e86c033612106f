import { SoulError } from "../util/errors.ts";
import { decode, type FileName, SPARK } from "./files.ts";
import { emptyCallsign, parseSpark } from "./spark.ts";

/** A file's text, the reason that it can't be used, or both: a spark with an empty callsign still parses. */
export type Checked = { text?: string; problem?: SoulError };

export function checkFile(name: FileName, bytes: Buffer): Checked {
  try {
    const text = decode(name, bytes);
    return name === SPARK && !parseSpark(text).spark ? { text, problem: emptyCallsign(text) } : { text };
  } catch (error) {
    if (error instanceof SoulError) return { problem: error };
    throw error;
  }
}
