import { isUtf8 } from "node:buffer";
import { type Proposal, textOf } from "../documents/change.ts";
import { checkFile } from "../documents/check.ts";
import { PROFILE, SPARK } from "../documents/files.ts";
import { formatLedger, idsIn, LEDGER, parseLedger } from "../documents/ledger.ts";
import { readDetails, withDetails } from "../documents/list-item.ts";
import { Profile } from "../documents/profile.ts";
import { standardSection } from "../documents/sections.ts";
import { parseSpark, type Spark } from "../documents/spark.ts";
import { writeSpark } from "../documents/toml.ts";
import { Differ } from "../git/index.ts";
import { wordMatcher } from "../util/match.ts";
import { ERASED, type Erasure, linesOf, type Mention, memoize } from "./erasure.ts";
import { quotesIn } from "./messages.ts";

// Takes the erased text out of one version of a file, and keeps every other byte.

export const SOUL_PATHS: readonly string[] = [PROFILE, SPARK, LEDGER];
/** Before a line that may start an entry or a heading. An entry never runs on past one. */
export const BLOCK_START: RegExp = /^(?=(?:[-*+]|\d+[.)]|#+)\s)/m;

type Span = { start: number; end: number };
type Scrubber = (content: Buffer) => Buffer;

const NEWLINE = 10;
/** Most records hold no words: only an entry's id, and perhaps a month. */
const ID_RECORD = /^(?:learned|corrected|removed|details) ([0-9a-f]{12})(?: \d{4}-\d\d)?$/;

/** By path. Each is quickest when it is given the versions in order. */
export function fileScrubbers(erasure: Erasure): Record<string, Scrubber> {
  const isStale = (line: string): boolean => erasure.isStaleLine(line);
  const mayOpenEntry = wordMatcher(...Array.from(erasure.wordings, (text) => linesOf(text)[0] ?? ""));
  const record = memoize((line) => fromRecord(line, erasure));
  return {
    [PROFILE]: scrubberOfChanges(
      (line) =>
        !erasure.isStanding(line) &&
        (fromLine(line, erasure) !== line ||
          mayOpenEntry(line) ||
          erasure.tellingCues(readDetails(line).cues).length > 0),
      withNeighbours,
      (part) => {
        const rest = isUtf8(part) ? Buffer.from(erasure.fromProfile(Profile.parse(`${part}`))) : part;
        return mapLines(rest, (line) => fromLine(line, erasure));
      },
    ),
    [LEDGER]: scrubberOfChanges(
      (line) => record(line) !== line,
      (content, start) => ({ start, end: content.indexOf(NEWLINE, start) + 1 || content.length }),
      (part) => Buffer.from(fromLedger(`${part}`, erasure)),
    ),
    [SPARK]: (content) => blankLines(fromFields(content, isStale), isStale, `# ${ERASED}`),
  };
}

/**
 * Parsing every version whole would take minutes. This looks only at the lines that are new in each version,
 * follows where the `isSuspect` ones move, and runs `scrub` once on each distinct part of the file around them.
 */
function scrubberOfChanges(
  isSuspect: (line: string) => boolean,
  partAround: (content: Buffer, lineStart: number) => Span,
  scrub: Scrubber,
): Scrubber {
  const scrubPart = memoize((bytes) => scrub(Buffer.from(bytes, "latin1")));
  const differ = new Differ();
  let suspects: number[] = [];
  return (content) => {
    suspects = differ
      .runs(content)
      .flatMap(({ start, end, from }) =>
        from === undefined
          ? readLines(content, start, end).flatMap((line) => (isSuspect(line.text) ? line.start : []))
          : suspects
              .map((offset) => offset - from + start)
              .filter((offset) => offset >= start && offset < end),
      );

    const parts: Span[] = [];
    for (const part of suspects.map((offset) => partAround(content, offset))) {
      const previous = parts.at(-1);
      if (previous && part.start < previous.end) previous.end = part.end;
      else parts.push(part);
    }
    return replaceSpans(content, parts, ({ start, end }) =>
      scrubPart(content.toString("latin1", start, end)),
    );
  };
}

/** The block that a line is in, and one on each side, which decide the spacing that is left when an entry goes. */
function withNeighbours(content: Buffer, lineStart: number): Span {
  const opensBlock = (at: number): boolean =>
    content.toString("latin1", at, at + 12).search(BLOCK_START) === 0;
  let [start, end] = [lineStart, lineStart];
  for (let blocks = opensBlock(start) ? 1 : 0; start > 0 && blocks < 2; blocks += Number(opensBlock(start)))
    start = content.subarray(0, start - 1).lastIndexOf(NEWLINE) + 1;
  for (let blocks = 0; end < content.length && blocks < 2; blocks += Number(opensBlock(end)))
    end = content.indexOf(NEWLINE, end) + 1 || content.length;
  return { start, end };
}

/** A file may have been saved as Latin-1 or UTF-16, and the lines of those are read too. */
export function readLines(
  content: Buffer,
  start = 0,
  end: number = content.length,
): (Span & { text: string })[] {
  return Array.from(content.toString("latin1", start, end).matchAll(/[^\r\n]+/g), ({ 0: raw, index }) => {
    const text = /[^ -~]/.test(raw) ? decode(Buffer.from(raw, "latin1")) : raw;
    return { start: start + index, end: start + index + raw.length, text };
  });
}

function decode(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1").replaceAll("\0", "");
}

export function blankLines(
  content: Buffer,
  isErased: (line: string) => boolean,
  filler: string = ERASED,
): Buffer {
  return mapLines(content, (line) => (isErased(line) ? filler : line));
}

function mapLines(content: Buffer, change: (line: string) => string): Buffer {
  const changed = readLines(content).filter(({ text }) => change(text) !== text);
  return replaceSpans(content, changed, ({ text }) => Buffer.from(change(text)));
}

function replaceSpans<S extends Span>(content: Buffer, spans: S[], replacement: (span: S) => Buffer): Buffer {
  if (!spans.length) return content;
  const pieces = spans.flatMap((span, n) => [
    content.subarray(spans[n - 1]?.end, span.start),
    replacement(span),
  ]);
  return Buffer.concat([...pieces, content.subarray(spans.at(-1)?.end)]);
}

/** A line of an old SOUL.md. An archived one names the heading that it came from, which may be gone since. */
function fromLine(line: string, erasure: Erasure): string {
  if (erasure.isStaleLine(line)) return ERASED;
  const { from, ...details } = readDetails(line);
  const namesErased = from && !standardSection(from) && erasure.isStaleLine(`## ${from}`);
  return namesErased && !erasure.isStanding(line) ? withDetails(line, details) : line;
}

/** Field by field, so that an old spark.toml still parses and its commit still reverts. */
function fromFields(content: Buffer, isStale: (line: string) => boolean): Buffer {
  const spark = checkFile(SPARK, content).problem ? undefined : parseSpark(`${content}`).spark;
  const changed = Object.entries(spark ?? {}).flatMap(([key, value]) => {
    const rest = `${blankLines(Buffer.from(value), isStale)}`;
    return rest === value ? [] : [[key, rest]];
  });
  if (!changed.length) return content;
  return Buffer.from(writeSpark(`${content}`, { ...(spark as Spark), ...Object.fromEntries(changed) }));
}

export function mentionsInRecord(line: string): Mention[] {
  if (ID_RECORD.test(line)) return [];
  const { rejected, proposals } = parseLedger(line);
  return [
    ...Array.from(rejected.values(), (text) => ({ added: [], removed: [text], quotes: [] })),
    ...Array.from(proposals.values(), ({ change, was, offer }) => ({
      added: "text" in change ? [textOf(change)] : [],
      removed: was && change.op === "remove" ? [was] : [],
      quotes: quotesIn({ evidence: change.evidence, offer }),
    })),
  ];
}

/** What a record that stays has to lose, besides quotes. */
export function passagesInRecord(line: string, erasure: Erasure): string[] {
  const rest = fromRecord(line, erasure);
  if (!rest || rest === line) return [];
  const { details, proposals } = parseLedger(line);
  return [
    ...[...details.values()].flatMap(({ cues }) => erasure.tellingCues(cues)),
    ...[...proposals.values()].flatMap(({ change, reason }) => [
      ...erasure.tellingCues(("cues" in change && change.cues) || []),
      ...[reason].filter(erasure.reveals),
    ]),
  ];
}

export function fromLedger(text: string, erasure: Erasure): string {
  return text.replace(/([^\r\n]+)(\r?\n)?/g, (_, line: string, ending = "") => {
    const rest = fromRecord(line, erasure);
    return rest && rest + ending;
  });
}

/** Empty if the whole record goes. A `turn` record is only a hash, and stays so that its chat isn't learned again. */
function fromRecord(line: string, erasure: Erasure): string {
  const onlyId = ID_RECORD.exec(line)?.[1];
  if (onlyId) return erasure.coversId(onlyId) ? "" : line;
  const ledger = parseLedger(line);
  const [proposal] = ledger.proposals.values();
  if (idsIn(ledger).some((id) => erasure.coversId(id)) || (proposal && isAboutErased(proposal, erasure)))
    return "";
  const [details] = ledger.details.values();
  if (!proposal && !details) return line;

  const before = formatLedger(ledger);
  if (details) details.cues = erasure.withoutTellingCues(details.cues);
  if (proposal) {
    const { change, offer, reason } = proposal;
    if ("cues" in change && change.cues) change.cues = erasure.withoutTellingCues(change.cues);
    if (erasure.reveals(change.evidence ?? "")) change.evidence = "";
    if (offer && erasure.reveals(offer)) proposal.offer = undefined;
    if (reason && erasure.reveals(reason)) proposal.reason = ERASED;
  }
  const after = formatLedger(ledger);
  return after === before ? line : (linesOf(after).at(-1) as string);
}

function isAboutErased({ change, was }: Proposal, erasure: Erasure): boolean {
  if (erasure.isTotal) return true;
  if (change.op === "identity")
    return Object.values(change.spark).some((value) => erasure.isStaleLine(value));
  return (was !== undefined && erasure.covers(was)) || ("text" in change && erasure.covers(textOf(change)));
}
