import { join } from "node:path";
import type { Edit } from "../documents/change.ts";
import { PROFILE } from "../documents/files.ts";
import type { Kind } from "../documents/message.ts";
import { entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { ancestry } from "../git/index.ts";
import { adoptBudget, makeRoom } from "../store/budget.ts";
import { profileAt } from "../store/committed.ts";
import type { Editor } from "../store/editor.ts";
import { describeCommit, type Revision } from "../store/log.ts";
import { withdraw } from "../store/revert.ts";
import { stat } from "../util/fs.ts";
import type { Conversation, Finding } from "./conversation.ts";
import { DUPLICATE, judge } from "./guards.ts";
import { combineOutcomes, type Outcome } from "./types.ts";

// Turns findings into commits, inside one transaction, in the order in which things were said.

export type Policy = { budget?: number; review: boolean; onboarding: boolean };

/** What is known of earlier turns, by the time at which each was said. */
export type Past = {
  withdrawn: Set<number>;
  /** When an entry, by id, was last said again without changing anything. That makes no commit. */
  repeatedAt: Map<string, number>;
};

/** The kinds of commit that say what someone wants, as against upkeep. */
const STATEMENTS: Kind[] = [
  "learn",
  "update",
  "remove",
  "identity",
  "remember",
  "drop",
  "revert",
  "edit",
  "import",
  "reword",
  "pin",
];

/** Applies findings to the soul as it is now, one commit for each. Duplicates are noted in `past`. */
export async function commitFindings(
  editor: Editor,
  findings: Finding[],
  { session, model, project, saved, turns, expendable = [] }: Conversation,
  { past, budget, ...policy }: Policy & { past: Past },
): Promise<Outcome> {
  const outcome = combineOutcomes();
  adoptBudget(editor, budget);
  const changedAt = await changesSince(editor, Math.min(...findings.map(({ at }) => at)), past);
  const circumstances = { made: saved.map(({ edit }) => edit), turns: turns.length, changedAt, ...policy };

  for (const finding of findings) {
    const change = placed(finding.edit, editor, project);
    const verdict = judge({ ...finding, edit: change }, editor, circumstances);
    const source = { session, model, said: new Date(finding.at).toISOString(), offer: finding.offer };
    if (verdict.action === "apply") {
      const commit = await editor.apply(change, source);
      if (commit) outcome.learned.push({ commit, change });
      else outcome.skipped.push({ change, reason: DUPLICATE });
    } else if (verdict.action === "propose") {
      const proposal = await editor.propose(change, verdict.reason, source);
      if (proposal) outcome.proposed.push(proposal);
      else outcome.skipped.push({ change, reason: "The same proposal is waiting already." });
    } else {
      outcome.skipped.push({ change, reason: verdict.reason });
      if (verdict.reason === DUPLICATE && "text" in change)
        past.repeatedAt.set(entryId(change.text), finding.at);
      continue;
    }
    circumstances.made.push(change);
  }
  const added = outcome.learned.flatMap(({ change }) => ("text" in change ? entryId(change.text) : []));
  if (outcome.learned.length)
    outcome.retired = await makeRoom(editor, { expendable, added }, { session, model });
  return outcome;
}

/** A model may add no heading but that of the project which it is in. */
function placed(edit: Edit, { profile }: Editor, project: string | undefined): Edit {
  if (edit.op === "update" && edit.id !== entryId(edit.text) && profile.find(entryId(edit.text)))
    return { op: "remove", id: edit.id, evidence: edit.evidence };
  if (edit.op !== "add") return edit;
  if (/^project(:|$)/i.test(edit.section))
    return { ...edit, section: project ? `Project: ${project}` : DEFAULT_SECTION };
  return { ...edit, section: profile.sectionFor(edit.section) ?? DEFAULT_SECTION };
}

/** When each entry, and the identity, last changed, for those that have changed since `time`. */
async function changesSince(editor: Editor, time: number, past: Past): Promise<Map<string, number>> {
  const { repo, tip } = editor.draft;
  const changedAt = new Map(past.repeatedAt);
  const note = (ids: string[], at: number): void => {
    for (const id of ids) changedAt.set(id, Math.max(at, changedAt.get(id) ?? 0));
  };
  for await (const commit of ancestry(repo, tip)) {
    if (commit.committer.timestamp < Math.floor(time / 1000) || !commit.parent.length) break;
    const revision = await describeCommit(repo, commit);
    const { kind, added, removed } = revision;
    if (!STATEMENTS.includes(kind) || past.withdrawn.has(saidAt(revision))) continue;
    note(kind === "identity" ? [kind] : [...added, ...removed].map(entryId), saidAt(revision));
  }

  // A hand edit that isn't committed yet.
  const editedAt = stat(repo.fs, join(repo.dir, PROFILE))?.mtimeMs ?? 0;
  if (editedAt > time && (await editor.draft.read(PROFILE))?.toString() !== editor.profile.text) {
    const { added, removed } = editor.profile.changesSince(await profileAt(repo, tip));
    note(
      [...added, ...removed].map(({ id }) => id),
      Math.floor(editedAt),
    );
  }
  return changedAt;
}

/** Whether `forget` or `clear` has run since `time`. What they erased can't be known. */
export async function hasErasedSince({ draft: { repo, tip } }: Editor, time: number): Promise<boolean> {
  for await (const commit of ancestry(repo, tip)) {
    if (commit.committer.timestamp < Math.floor(time / 1000)) break;
    if ((await describeCommit(repo, commit)).kind === "forget") return true;
  }
  return false;
}

/** Undoes what the messages said at `times` taught, unless someone has said it again since. */
export async function undoWithdrawn(editor: Editor, times: number[], past: Past): Promise<string[]> {
  const { repo, tip } = editor.draft;
  const commits: string[] = [];
  // Undoing a correction brings back the entry before it, which may have been withdrawn too.
  const broughtBack = new Set<string>();
  const earliest = Math.floor(times.reduce((a, b) => Math.min(a, b)) / 1000) - 60;

  for await (const commit of ancestry(repo, tip)) {
    if (commit.committer.timestamp < earliest && !broughtBack.size) break;
    const revision = await describeCommit(repo, commit);
    const [at, added] = [saidAt(revision), revision.added.map(entryId)];
    const isOrigin = added.filter((id) => broughtBack.delete(id)).length > 0;
    if (!revision.said || !(times.includes(at) || (isOrigin && past.withdrawn.has(at)))) continue;
    const isSaidAgain = (id: string): boolean => {
      const again = past.repeatedAt.get(id) ?? 0;
      return again > at && !past.withdrawn.has(again);
    };
    const undone = added.some(isSaidAgain) ? undefined : await withdraw(editor, revision.commit);
    if (!undone) continue;
    commits.push(undone);
    for (const text of revision.removed) broughtBack.add(entryId(text));
  }
  for (const { id, said = "" } of [...editor.ledger.proposals.values()]) {
    const dropped = times.includes(Date.parse(said)) && (await editor.withdrawProposal(id));
    if (dropped) commits.push(dropped);
  }
  return commits;
}

function saidAt({ said, date }: Revision): number {
  return Date.parse(said ?? date);
}
