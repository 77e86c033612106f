import { type CommitMessage, formatMessage, parseMessage, subjectOf } from "../documents/message.ts";
import type { Commit } from "../git/index.ts";
import { isOurs } from "../store/committed.ts";
import { ERASED, type Erasure } from "./erasure.ts";

/** Lines that git or this package wrote, which say nothing about the person whatever words they share. */
const BOILERPLATE = /^(This reverts commit \w{40}\.|edit: Changed \S+ by hand|(Session|Model): .*)$/;
const FIXED_SUBJECTS = ["init", "import", "repair", "forget"];
/** What stands before the text in a line such as `Revert "learn: Likes tea"`. */
const LABEL = /^(?:(?:Revert|Reapply) ")*(?:[A-Za-z]+: )?/;

/** Returns what takes the erased text out of each commit's message. Give it parents before their children. */
export function messageScrubber(erasure: Erasure): (commit: Commit) => string {
  // A revert quotes the subject of what it reverts, so it follows whatever became of that.
  const subjects = new Map<string, string>();
  const scrubLine = (line: string): string => {
    const quoted = subjects.get(/^Revert "(.*)"$/.exec(line)?.[1] ?? "");
    return quoted ? `Revert "${quoted}"` : fromLine(line, erasure);
  };
  return (commit) => {
    const note = parseMessage(commit.message, isOurs(commit));
    const isAsWeWroteIt = !note.reverts && formatMessage(note) === commit.message;
    const message = isAsWeWroteIt
      ? formatMessage(fromNote(note, erasure))
      : commit.message.replace(/.+/g, scrubLine);
    subjects.set(subjectOf(commit.message), subjectOf(message));
    return message;
  };
}

export function fromLine(line: string, erasure: Erasure): string {
  const reveals = erasure.reveals(line) || erasure.covers(line.replace(LABEL, ""));
  return reveals && !BOILERPLATE.test(line) ? ERASED : line;
}

/** An update that loses one of its two wordings becomes the addition or the removal that is left. */
function fromNote(note: CommitMessage, erasure: Erasure): CommitMessage {
  const unlessErased = (text?: string): string | undefined =>
    text && erasure.covers(text) ? undefined : text;
  const [entry, was] = [unlessErased(note.entry), unlessErased(note.was)];
  const evidence = erasure.reveals(note.evidence ?? "") ? undefined : note.evidence;
  if (entry) return { ...note, kind: was === note.was ? note.kind : "learn", was, evidence };
  if (was && !note.entry) return { ...note, evidence };
  if (was) return { ...note, kind: "remove", summary: was, entry, evidence: undefined };

  const namesErased =
    Boolean(note.entry ?? note.was) ||
    erasure.reveals(note.summary) ||
    erasure.covers(note.summary.replace(/^Remove /, ""));
  if (!namesErased || FIXED_SUBJECTS.includes(note.kind)) return { ...note, evidence };
  return { ...note, summary: ERASED, entry, was, evidence: undefined };
}
