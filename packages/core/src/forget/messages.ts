import {
  type CommitMessage,
  formatMessage,
  type Kind,
  parseMessage,
  subjectOf,
} from "../documents/message.ts";
import type { Commit } from "../git/index.ts";
import { isOurs } from "../store/committed.ts";
import { ERASED, type Erasure, withoutLabel } from "./erasure.ts";

// Takes the erased text out of commit messages. One of ours is written again, so that `why` and `revert` can read it.

/** Lines that git or this package wrote, which say nothing about the person whatever words they share. */
const BOILERPLATE =
  /^(This reverts commit \w{40}\.|edit: Changed \S+ by hand|(Session|Model|Said|Moved|Withdraws): .*)$/;
/** What is left of a rewording that loses its old wording, or its new one. */
const HALVES: Partial<Record<Kind, [Kind, Kind]>> = {
  update: ["learn", "remove"],
  reword: ["remember", "drop"],
};
const FIXED_SUBJECTS = ["init", "import", "repair", "forget"];

/** The new messages, by commit id, of the commits that need one. Parents come before their children. */
export function scrubMessages(commits: Iterable<Commit>, erasure: Erasure): Map<string, string> {
  const messages = new Map<string, string>();
  // A revert quotes the subject of what it reverts, so it follows whatever became of that.
  const subjects = new Map<string, string>();
  const scrubLine = (line: string): string => {
    const quoted = subjects.get(/^Revert "(.*)"$/.exec(line)?.[1] ?? "");
    if (quoted) return `Revert "${quoted}"`;
    return isTelling(line, erasure) ? ERASED : line;
  };
  for (const commit of commits) {
    const note = parseMessage(commit.message, isOurs(commit));
    const isAsWeWroteIt = note.kind !== "revert" && formatMessage(note) === commit.message;
    let { message } = commit;
    if (!isAsWeWroteIt) message = message.replace(/.+/g, scrubLine);
    else if (textsIn(note).some(erasure.reveals)) {
      const withdrawn = messages.get(note.reverts ?? "");
      message = formatMessage(
        fromNote(withdrawn ? { ...note, summary: subjectOf(withdrawn) } : note, erasure),
      );
    }
    subjects.set(subjectOf(commit.message), subjectOf(message));
    if (message !== commit.message) messages.set(commit.oid, message);
  }
  return messages;
}

/** Whether a line of a commit's or a tag's message has to go. */
export function isTelling(line: string, erasure: Erasure): boolean {
  return !BOILERPLATE.test(line) && (erasure.reveals(line) || erasure.reveals(withoutLabel(line)));
}

function textsIn({ summary, entry, was, ...note }: CommitMessage): string[] {
  return [...namedIn(summary), entry, was, ...quotesIn(note)].filter((text) => text !== undefined);
}

/** A summary, and the entry in one such as `Remove "Likes tea"` or, for a withdrawal, `learn: Likes tea`. */
export function namedIn(summary: string): string[] {
  return [summary, withoutLabel(summary).replace(/^Remove /, "")];
}

/** An update that loses one of its two wordings becomes the addition or the removal that is left. */
function fromNote(note: CommitMessage, erasure: Erasure): CommitMessage {
  const unlessErased = (text?: string): string | undefined =>
    text && erasure.reveals(text) ? undefined : text;
  const [entry, was] = [unlessErased(note.entry), unlessErased(note.was)];
  const rest = {
    ...note,
    entry,
    was,
    evidence: unlessErased(note.evidence),
    offer: unlessErased(note.offer),
  };
  const [addition, removal] = HALVES[note.kind] ?? [note.kind, note.kind];
  if (entry && note.was && !was) rest.kind = addition;
  if (was && note.entry && !entry && note.kind !== "withdraw")
    return { ...rest, kind: removal, summary: was };

  const isAllErased = (note.entry ?? note.was) && !entry && !was;
  if (isAllErased) return { ...rest, summary: ERASED, moved: undefined };
  const isTellingSubject = !FIXED_SUBJECTS.includes(note.kind) && namedIn(note.summary).some(erasure.reveals);
  return isTellingSubject ? { ...rest, summary: ERASED, evidence: undefined, offer: undefined } : rest;
}

export function quotesIn({ evidence, offer }: { evidence?: string; offer?: string }): string[] {
  return [evidence, offer].flatMap((quote) => quote || []);
}
