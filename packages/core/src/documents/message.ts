import { clip, oneLine } from "../util/text.ts";
import type { Source } from "./change.ts";
import type { Cause } from "./ledger.ts";

const KINDS = [
  "learn",
  "update",
  "remove",
  "retire",
  "remember",
  "reword",
  "pin",
  "drop",
  "withdraw",
  "identity",
  "propose",
  "reject",
  "revert",
  "import",
  "forget",
  "repair",
  "init",
  "edit",
] as const;

/** What a commit did. "edit" is any change that a person made by hand. */
export type Kind = (typeof KINDS)[number];

/** A commit message, as data. */
export type CommitMessage = Source & {
  kind: Kind;
  /** The subject, after its "kind: " prefix. */
  summary: string;
  /** The entry that the commit added, and the one that it removed. */
  entry?: string;
  was?: string;
  evidence?: string;
  /** Set when `entry` was in the file already. */
  moved?: string;
  /** The commit that this one reverts or withdraws. */
  reverts?: string;
};

const LONGEST_QUOTE = 200;
const LONGEST_SUBJECT = 100;
const TRAILERS = {
  entry: "Entry",
  was: "Was",
  moved: "Moved",
  offer: "Offer",
  evidence: "Evidence",
  said: "Said",
  session: "Session",
  model: "Model",
} as const;

export function causeOf(kind: Kind): Cause {
  if (kind === "learn" || kind === "update" || kind === "remove") return "model";
  if (kind === "withdraw") return "withdrawal";
  return kind === "edit" || kind === "revert" || kind === "drop" ? "person" : "upkeep";
}

/** Every value is flattened to one line, so stored text can't forge a trailer. */
export function formatMessage(note: CommitMessage): string {
  const summary = oneLine(note.summary);
  const subject =
    note.kind === "revert"
      ? `Revert "${summary}"\n\nThis reverts commit ${note.reverts}.`
      : clip(`${note.kind}: ${summary}`, LONGEST_SUBJECT);
  const fields = { ...note, ...clipQuotes(note) };
  const trailers = Object.entries(TRAILERS).flatMap(([field, name]) => {
    const value = oneLine(fields[field as keyof typeof TRAILERS] ?? "");
    return value ? `${name}: ${value}\n` : [];
  });
  if (note.kind === "withdraw" && note.reverts) trailers.push(`Withdraws: ${note.reverts}\n`);
  return trailers.length ? `${subject}\n\n${trailers.join("")}` : `${subject}\n`;
}

/** Shortens what was said. An offer keeps its end, which is where the question is. */
export function clipQuotes({ evidence = "", offer = "" }: Pick<CommitMessage, "evidence" | "offer">): {
  evidence: string;
  offer?: string;
} {
  const question = oneLine(offer);
  const end = `…${question.slice(1 - LONGEST_QUOTE).replace(/^\p{Surrogate}/u, "")}`;
  return {
    evidence: clip(oneLine(evidence), LONGEST_QUOTE),
    offer: question.length > LONGEST_QUOTE ? end : question || undefined,
  };
}

/** Reads a message. Of a person's own commit, only what `git revert` wrote is understood. */
export function parseMessage(message: string, isOurs: boolean): CommitMessage {
  const subject = subjectOf(message);
  const reverts = /^This reverts commit ([0-9a-f]{40})/m.exec(message)?.[1];
  if (reverts) return { kind: "revert", summary: subject.replace(/^Revert "(.*)"$/, "$1"), reverts };
  const kind = isOurs ? KINDS.find((known) => subject.startsWith(`${known}: `)) : undefined;
  if (!kind) return { kind: "edit", summary: subject };

  const note: CommitMessage = { kind, summary: subject.slice(kind.length + 2) };
  for (const [, name, value] of message.matchAll(/\n(\w+): (.*)/g)) {
    const field = name?.toLowerCase() as keyof typeof TRAILERS;
    if (TRAILERS[field] === name) note[field] = value;
  }
  if (kind === "withdraw") note.reverts = /^Withdraws: (\w+)/m.exec(message)?.[1];
  return note;
}

export function subjectOf(message: string): string {
  return message.split("\n", 1)[0] ?? "";
}
