import { withoutDates } from "../documents/dates.ts";
import { FILES, type FileName, PROFILE } from "../documents/files.ts";
import type { Ledger } from "../documents/ledger.ts";
import { mergeFile } from "../documents/merge.ts";
import { type Entry, entryId, Profile } from "../documents/profile.ts";
import type { Repository } from "../git/index.ts";
import { type Commit, diffTrees, readCommit, resolveCommit, treeOf } from "../git/index.ts";
import { hasCode, SoulError } from "../util/errors.ts";
import { matchEntries, oneLine } from "../util/text.ts";
import { newestValid, validText } from "./committed.ts";
import type { Editor } from "./editor.ts";
import { describeCommit, type Revision, revisions, trace } from "./log.ts";
import { ledgerAt, restoreDetails } from "./records.ts";
import type { Changed } from "./stage.ts";

const MOST_LISTED = 5;

/** Undoes a commit, the change behind an entry, or a whole session. Returns the new commits. */
export async function revert(editor: Editor, target: string | { session: string }): Promise<string[]> {
  if (!(typeof target === "string" ? target : target?.session))
    throw new SoulError("INVALID", "Give a commit, the text of an entry, or { session } to revert.");
  return typeof target === "string"
    ? [await revertOne(editor, target)]
    : revertSession(editor, target.session);
}

/** Undoes a commit, or the change that wrote the entry which `target` matches. Returns the new commit. */
async function revertOne(editor: Editor, target: string): Promise<string> {
  const { repo, tip } = editor.draft;
  const matches = matchEntries(editor.profile.entries, target);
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
async function revertSession(editor: Editor, session: string): Promise<string[]> {
  const commits: string[] = [];
  for await (const revision of revisions(editor.draft.repo, editor.draft.tip)) {
    if (revision.session !== oneLine(session) || revision.kind === "propose" || revision.kind === "withdraw")
      continue;
    try {
      // Reverting a move to the Archive would pin the entry, and here it should only be as it was.
      const commit = await (revision.archived ? withdraw : revertCommit)(editor, revision.commit);
      if (commit) commits.push(commit);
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
  const isOneChange = origin && ["learn", "update", "remember", "reword"].includes(origin.kind);
  return isOneChange ? revertCommit(editor, origin.commit) : editor.remove(entry.id, { kind: "drop" });
}

async function revertCommit(editor: Editor, oid: string): Promise<string> {
  const { changed, revision, earlier } = await reverse(editor, oid);
  await editor.commitPendingEdits();
  restoreDetails(editor.ledger, earlier);
  return editor.commit({ kind: "revert", summary: revision.subject, reverts: oid }, changed);
}

/**
 * Undoes one of our commits because the user took back the words that it came from. Unlike a revert, it rejects
 * nothing. Undefined if the change has been undone, built on or pinned since.
 */
export async function withdraw(editor: Editor, oid: string): Promise<string | undefined> {
  const { draft, ledger, profile } = editor;
  const reversal = await reverse(editor, oid).catch((error) => {
    if (!hasCode(error, "CONFLICT", "NOT_FOUND", "NotFoundError")) throw error;
  });
  if (!reversal) return undefined;
  const { changed, revision, earlier } = reversal;
  const [entry, was] = [revision.removed[0], revision.added[0]];
  const id = entryId(was ?? revision.restored?.[0] ?? "");
  const wasLearned = (await ledgerAt(draft.repo, oid))?.learned.has(id);
  if (wasLearned && !ledger.learned.has(id) && !profile.isArchived(id)) return undefined;

  await editor.commitPendingEdits();
  restoreDetails(ledger, earlier);
  const returning = entryId(entry ?? revision.archived?.[0] ?? "");
  const state = earlier?.learned.get(returning);
  if (state) ledger.learned.set(returning, state);
  const { subject, session } = revision;
  return editor.commit({ kind: "withdraw", summary: subject, entry, was, session, reverts: oid }, changed);
}

/** The same three-way merge as git's: from the commit back to its parent, onto the files as they are now. */
async function reverse(
  editor: Editor,
  oid: string,
): Promise<{ changed: Changed; revision: Revision; earlier?: Ledger }> {
  const { repo } = editor.draft;
  const commit = await readCommit(repo, oid);
  const revision = await describeCommit(repo, commit);

  const changed: Changed = {};
  for (const name of await filesToRevert(repo, commit, revision)) {
    const [base, ours] = [await validText(repo, oid, name), editor.text(name)];
    const theirs = (await newestValid(repo, commit.parent[0], name))?.text;
    const { text, conflicts } = mergeFile(name, { base, ours, theirs: theirs ?? "" });
    const wouldDeleteLaterWork = theirs === undefined && ours !== base && ours !== "";
    if (conflicts.length || wouldDeleteLaterWork) throw await whyNot(editor, revision, name);
    if (withoutDates(text) === withoutDates(ours)) continue;
    if (theirs === undefined) changed[name] = null;
    else if (name === PROFILE) changed[name] = Profile.parse(text);
    else changed[name] = text;
  }
  if (!Object.keys(changed).length) throw await whyNot(editor, revision);
  return { changed, revision, earlier: await ledgerAt(repo, commit.parent[0]) };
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

/** Names the later change that stands in the way of a revert, or has made it needless. */
async function whyNot({ draft }: Editor, revision: Revision, conflictIn?: FileName): Promise<SoulError> {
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

function ambiguous(target: string, matches: Entry[]): SoulError {
  const texts = matches.slice(0, MOST_LISTED).map(({ text }) => `"${oneLine(text)}"`);
  const message = `${matches.length} entries match "${target}": ${texts.join(", ")}. Give more of the text.`;
  return new SoulError("INVALID", message);
}

function label({ commit, subject }: Revision): string {
  return `${commit.slice(0, 7)} (${oneLine(subject)})`;
}
