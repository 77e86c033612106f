import { clip, oneLine } from "../util/text.ts";
import type { Source } from "./change.ts";
import type { Cause } from "./ledger.ts";

const KINDS = [
  "learn",
  "update",
  "remove",
  "retire",
  "remember",
  "drop",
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
  /** The commit that this one reverts. */
  reverts?: string;
};

export const LONGEST_EVIDENCE = 200;
const LONGEST_SUBJECT = 100;
const TRAILERS = {
  entry: "Entry",
  was: "Was",
  evidence: "Evidence",
  session: "Session",
  model: "Model",
} as const;

export function causeOf(kind: Kind): Cause {
  if (kind === "learn" || kind === "update") return "model";
  return kind === "edit" || kind === "revert" || kind === "drop" ? "person" : "upkeep";
}

/** Every value is flattened to one line, so stored text can't forge a trailer. */
export function formatMessage(note: CommitMessage): string {
  const summary = oneLine(note.summary);
  const subject = note.reverts
    ? `Revert "${summary}"\n\nThis reverts commit ${note.reverts}.`
    : clip(`${note.kind}: ${summary}`, LONGEST_SUBJECT);
  const trailers = Object.entries(TRAILERS).flatMap(([field, name]) => {
    const value = oneLine(note[field as keyof typeof TRAILERS] ?? "");
    return value ? `${name}: ${field === "evidence" ? clip(value, LONGEST_EVIDENCE) : value}\n` : [];
  });
  return trailers.length ? `${subject}\n\n${trailers.join("")}` : `${subject}\n`;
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
  return note;
}

export function subjectOf(message: string): string {
  return message.split("\n", 1)[0] ?? "";
}
