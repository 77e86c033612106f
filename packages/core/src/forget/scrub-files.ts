import { checkFile } from "../documents/check.ts";
import { PROFILE, SPARK } from "../documents/files.ts";
import { formatLedger, LEDGER, parseLedger } from "../documents/ledger.ts";
import { entryId, Profile } from "../documents/profile.ts";
import { parseSpark, type Spark } from "../documents/spark.ts";
import { writeSpark } from "../documents/toml.ts";
import { detached, linesOf, type SoulPath } from "./archive.ts";
import { ERASED, type Erasure } from "./erasure.ts";

/** For each file, what takes the erased text out of one version of it and keeps every other byte. */
export type Scrubbers = Record<SoulPath, (text: string) => string>;

export function fileScrubbers(erasure: Erasure): Scrubbers {
  // Thousands of versions share nearly all their lines, so each line is judged once.
  const isStale = memoize((line) => erasure.isStaleLine(line));
  const openings = new Set(Array.from(erasure.wordings, (text) => entryId(linesOf(text)[0] ?? "")));
  const opensEntry = memoize((line) => Profile.parse(line).entries.some(({ id }) => openings.has(id)));
  const scrubRecord = memoize((line) => fromRecord(line, erasure));
  const blank = (text: string, filler = ERASED): string =>
    text.replace(/.+/g, (line) => (isStale(line) ? filler : line));

  return {
    [PROFILE]: (text) => blank(linesOf(text).some(opensEntry) ? erasure.withoutEntries(text) : text),
    [SPARK]: (text) => blank(mapFields(text, blank), `# ${ERASED}`),
    [LEDGER]: (text) => text.replace(/.+\n?/g, scrubRecord),
  };
}

/** Field by field, so that an old spark.toml still parses and its commit still reverts. */
function mapFields(text: string, change: (value: string) => string): string {
  const spark = checkFile(SPARK, Buffer.from(text)).problem ? undefined : parseSpark(text).spark;
  const changed = Object.entries(spark ?? {}).flatMap(([key, value]) =>
    change(value) === value ? [] : [[key, change(value)]],
  );
  return changed.length ? writeSpark(text, { ...(spark as Spark), ...Object.fromEntries(changed) }) : text;
}

function fromRecord(line: string, erasure: Erasure): string {
  const ledger = parseLedger(line);
  if ([...ledger.learned.keys(), ...ledger.rejected.keys()].some((id) => erasure.coversId(id))) return "";
  const [proposal] = ledger.proposals.values();
  if (!proposal) return line;

  const { change, was = "" } = proposal;
  const isAboutErased =
    change.op === "identity"
      ? Object.values(change.spark).some((value) => erasure.isStaleLine(value))
      : erasure.covers(was) || ("text" in change && erasure.covers(change.text));
  if (isAboutErased) return "";
  if (!erasure.reveals(change.evidence)) return line;
  change.evidence = "";
  return `${linesOf(formatLedger(ledger)).at(-1)}\n`;
}

function memoize<T>(judge: (line: string) => T): (line: string) => T {
  const known = new Map<string, T>();
  return (line) => {
    if (!known.has(line)) {
      const own = detached(line);
      known.set(own, judge(own));
    }
    return known.get(line) as T;
  };
}
