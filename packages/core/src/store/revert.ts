import { FILES, type FileName } from "../documents/files.ts";
import { mergeFile } from "../documents/merge.ts";
import { entryId, listEntries } from "../documents/profile.ts";
import { oneLine } from "../documents/text.ts";
import { hasCode, SoulError } from "../errors.ts";
import { readCommit, resolveCommit } from "../repo/history.ts";
import { diffTrees, treeOf } from "../repo/trees.ts";
import { newestValid } from "./committed.ts";
import type { Editor } from "./editor.ts";
import { remove } from "./edits.ts";
import { describeCommit, matchEntries, type Revision, revisions, trace } from "./log.ts";

/** Undoes a commit, or the change that wrote the entry which `target` matches. Returns the new commit. */
export async function revert(editor: Editor, target: string): Promise<string> {
  const { repo, tip } = editor.draft;
  const oid = await resolveCommit(repo, target);
  if (oid) return revertCommit(editor, oid);

  const matches = matchEntries(listEntries(editor.profile), target);
  const [entry, another] = matches;
  if (another) {
    const texts = matches
      .slice(0, 5)
      .map(({ text }) => `"${oneLine(text)}"`)
      .join(", ");
    throw new SoulError(
      "INVALID",
      `${matches.length} entries match "${target}": ${texts}. Give more of the text.`,
    );
  }
  if (entry) {
    const origin = (await trace(repo, tip, [entry]))[0]?.origin;
    // A hand edit or an import may have done much besides adding this entry.
    const isOneChange = origin && ["learn", "update", "remember"].includes(origin.kind);
    return isOneChange ? revertCommit(editor, origin.commit) : remove(editor, entry.id, { kind: "drop" });
  }
  for await (const revision of revisions(repo, tip)) {
    if (
      matchEntries(
        revision.added.map((text) => ({ text })),
        target,
      ).length
    )
      throw await whyNot(editor, revision);
  }
  throw new SoulError("NOT_FOUND", `No commit or entry matches "${target}".`);
}

/** Undoes all that one session changed, newest first, leaving out what is undone already. */
export async function revertSession(editor: Editor, session: string): Promise<string[]> {
  const commits: string[] = [];
  for await (const revision of revisions(editor.draft.repo, editor.draft.tip)) {
    if (revision.session !== oneLine(session) || revision.kind === "propose") continue;
    try {
      commits.push(await revertCommit(editor, revision.commit));
    } catch (error) {
      if (!hasCode(error, "NOT_FOUND")) throw error;
    }
  }
  if (!commits.length) throw new SoulError("NOT_FOUND", `Session ${session} has no change left to revert.`);
  return commits;
}

async function revertCommit(editor: Editor, oid: string): Promise<string> {
  const { repo } = editor.draft;
  const commit = await readCommit(repo, oid);
  const revision = await describeCommit(repo, commit);
  const [parent, otherParent] = commit.parent;
  if (!parent || otherParent || revision.kind === "init") {
    throw new SoulError("INVALID", `${label(revision)} starts or merges history, and can't be reverted.`);
  }
  const paths = (await diffTrees(repo.objects, await treeOf(repo.objects, parent), commit.tree)).map(
    ({ path }) => path,
  );
  const foreign = paths.find((path) => !FILES.includes(path as FileName) && !path.startsWith(".records/"));
  if (foreign)
    throw new SoulError("INVALID", `${label(revision)} also changed ${foreign}. Use \`git revert\`.`);

  const changed: Partial<Record<FileName, string | null>> = {};
  for (const name of FILES.filter((file) => paths.includes(file))) {
    const base = (await newestValid(repo, oid, name))?.text ?? "";
    const theirs = (await newestValid(repo, parent, name))?.text;
    const ours = editor.text(name);
    const { text, conflicts } = mergeFile(name, { base, ours, theirs: theirs ?? "" });
    const wouldDeleteLaterWork = theirs === undefined && ours !== base && ours !== "";
    if (conflicts.length || wouldDeleteLaterWork) throw await whyNot(editor, revision, name);
    if (text !== ours) changed[name] = theirs === undefined ? null : text;
  }
  if (!Object.keys(changed).length) throw await whyNot(editor, revision);
  return editor.commit({ kind: "revert", summary: revision.subject, reverts: oid }, changed);
}

/** Names the later change that stands in the way of a revert, or has made it needless. */
async function whyNot(editor: Editor, revision: Revision, conflictIn?: FileName): Promise<SoulError> {
  const added = new Set(revision.added.map(entryId));
  for await (const later of revisions(editor.draft.repo, editor.draft.tip)) {
    if (later.commit === revision.commit) break;
    const removedIt = later.removed.some((text) => added.has(entryId(text)));
    if (later.reverts === revision.commit || (removedIt && !later.added.length && added.size === 1)) {
      return new SoulError("NOT_FOUND", `${label(revision)} was already undone by ${label(later)}.`);
    }
    if (removedIt || (revision.kind === "identity" && later.kind === "identity")) {
      return new SoulError(
        "CONFLICT",
        `${label(revision)} was superseded by ${label(later)}. Revert that first.`,
      );
    }
  }
  if (conflictIn)
    return new SoulError(
      "CONFLICT",
      `The same part of ${conflictIn} was edited after ${label(revision)}. Change it by hand.`,
    );
  return new SoulError("NOT_FOUND", `${label(revision)} has no effect on the identity that is left to undo.`);
}

function label({ commit, subject }: Revision): string {
  return `${commit.slice(0, 7)} (${oneLine(subject)})`;
}
