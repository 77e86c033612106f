import type { FileName } from "../documents/files.ts";
import { type Entry, entryId } from "../documents/profile.ts";
import { SoulError } from "../util/errors.ts";
import { oneLine } from "../util/text.ts";
import type { Editor } from "./editor.ts";
import { type Revision, revisions } from "./log.ts";

const MOST_LISTED = 5;

/** Names the later change that stands in the way of a revert, or has made it needless. */
export async function whyNot(
  { draft }: Editor,
  revision: Revision,
  conflictIn?: FileName,
): Promise<SoulError> {
  const name = label(revision);
  const added = new Set(revision.added.map(entryId));
  for await (const later of revisions(draft.repo, draft.tip)) {
    if (later.commit === revision.commit) break;
    const removedIt = later.removed.some((text) => added.has(entryId(text)));
    if (later.reverts === revision.commit || (removedIt && !later.added.length && added.size === 1))
      return new SoulError("NOT_FOUND", `${name} was already undone by ${label(later)}.`);
    if (removedIt || (revision.kind === "identity" && later.kind === "identity"))
      return new SoulError("CONFLICT", `${name} was superseded by ${label(later)}. Revert that first.`);
  }
  return conflictIn
    ? new SoulError("CONFLICT", `The same part of ${conflictIn} was edited after ${name}. Change it by hand.`)
    : new SoulError("NOT_FOUND", `${name} has no effect on the identity that is left to undo.`);
}

export function ambiguous(target: string, matches: Entry[]): SoulError {
  const texts = matches.slice(0, MOST_LISTED).map(({ text }) => `"${oneLine(text)}"`);
  const message = `${matches.length} entries match "${target}": ${texts.join(", ")}. Give more of the text.`;
  return new SoulError("INVALID", message);
}

export function label({ commit, subject }: Revision): string {
  return `${commit.slice(0, 7)} (${oneLine(subject)})`;
}
