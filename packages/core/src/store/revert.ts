import { FILES, type FileName } from "../documents/files.ts";
import { mergeFile } from "../documents/merge.ts";
import { type Entry, listEntries } from "../documents/profile.ts";
import type { Repository } from "../git/index.ts";
import { type Commit, diffTrees, readCommit, resolveCommit, treeOf } from "../git/index.ts";
import { hasCode, SoulError } from "../util/errors.ts";
import { oneLine } from "../util/text.ts";
import { newestValid, validText } from "./committed.ts";
import type { Editor } from "./editor.ts";
import { remove } from "./edits.ts";
import { describeCommit, matchEntries, type Revision, revisions, trace } from "./log.ts";
import { ambiguous, label, whyNot } from "./revert-errors.ts";

/** Undoes a commit, or the change that wrote the entry which `target` matches. Returns the new commit. */
export async function revert(editor: Editor, target: string): Promise<string> {
  const { repo, tip } = editor.draft;
  const matches = matchEntries(listEntries(editor.profile), target);
  // "2024" or "cafe" starts some commit's id sooner or later, and git shows ids of seven characters or more.
  const isWord = matches.length > 0 && /^[0-9a-f]{1,6}$/.test(target);
  const oid = isWord ? undefined : await resolveCommit(repo, target);
  if (oid) return revertCommit(editor, oid);
  if (matches.length > 1) throw ambiguous(target, matches);
  if (matches[0]) return revertEntry(editor, matches[0]);

  for await (const revision of revisions(repo, tip)) {
    const pastEntries = revision.added.map((text) => ({ text }));
    if (matchEntries(pastEntries, target).length) throw await whyNot(editor, revision);
  }
  throw new SoulError("NOT_FOUND", `No commit or entry matches "${target}". See \`git soul log\`.`);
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

async function revertEntry(editor: Editor, entry: Entry): Promise<string> {
  const origin = (await trace(editor.draft.repo, editor.draft.tip, [entry]))[0]?.origin;
  // A hand edit or an import may have done much besides adding this entry.
  const isOneChange = origin && ["learn", "update", "remember"].includes(origin.kind);
  return isOneChange ? revertCommit(editor, origin.commit) : remove(editor, entry.id, { kind: "drop" });
}

/** The same three-way merge as git's: from the commit back to its parent, onto the files as they are now. */
async function revertCommit(editor: Editor, oid: string): Promise<string> {
  const { repo } = editor.draft;
  const commit = await readCommit(repo, oid);
  const revision = await describeCommit(repo, commit);

  const changed: Partial<Record<FileName, string | null>> = {};
  for (const name of await filesToRevert(repo, commit, revision)) {
    const [base, ours] = [await validText(repo, oid, name), editor.text(name)];
    const theirs = (await newestValid(repo, commit.parent[0], name))?.text;
    const { text, conflicts } = mergeFile(name, { base, ours, theirs: theirs ?? "" });
    const wouldDeleteLaterWork = theirs === undefined && ours !== base && ours !== "";
    if (conflicts.length || wouldDeleteLaterWork) throw await whyNot(editor, revision, name);
    if (text !== ours) changed[name] = theirs === undefined ? null : text;
  }
  if (!Object.keys(changed).length) throw await whyNot(editor, revision);
  return editor.commit({ kind: "revert", summary: revision.subject, reverts: oid }, changed);
}

/** Which of the two files a commit changed. Throws if it is not one that we can undo. */
async function filesToRevert(
  { objects }: Repository,
  commit: Commit,
  revision: Revision,
): Promise<FileName[]> {
  if (commit.parent.length !== 1 || revision.kind === "init")
    throw new SoulError("INVALID", `${label(revision)} starts or merges history, and can't be reverted.`);
  const changes = await diffTrees(objects, await treeOf(objects, commit.parent[0]), commit.tree);
  const paths = changes.map(({ path }) => path);
  const foreign = paths.find((path) => !FILES.includes(path as FileName) && !path.startsWith(".records/"));
  if (foreign)
    throw new SoulError("INVALID", `${label(revision)} also changed ${foreign}. Use \`git revert\`.`);
  return FILES.filter((name) => paths.includes(name));
}
