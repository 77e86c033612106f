import type { Edit, Proposal, Source } from "../documents/change.ts";
import { PROFILE, SPARK } from "../documents/files.ts";
import { type CommitMessage, LONGEST_EVIDENCE } from "../documents/message.ts";
import {
  addEntry,
  type Entry,
  entryId,
  findEntry,
  findSection,
  removeEntry,
  updateEntry,
} from "../documents/profile.ts";
import { standardSection } from "../documents/sections.ts";
import { changedFields, type Spark } from "../documents/spark.ts";
import { writeSpark } from "../documents/toml.ts";
import { ancestry, findLeaf } from "../git/index.ts";
import { SoulError } from "../util/errors.ts";
import { clip, digest, oneLine } from "../util/text.ts";
import { isOurs } from "./committed.ts";
import type { Editor } from "./editor.ts";

/** `commit` is absent when there was nothing to change. */
export type Committed = { commit: string | undefined };

export async function add(
  editor: Editor,
  section: string,
  text: string,
  note: Omit<CommitMessage, "summary">,
): Promise<string | undefined> {
  if (findEntry(editor.profile, entryId(text))) return undefined;
  const profile = addEntry(editor.profile, sectionFor(editor.profile, section) ?? section, text);
  return editor.commit({ ...note, summary: text, entry: text }, { [PROFILE]: profile });
}

export function remove(editor: Editor, id: string, note: Omit<CommitMessage, "summary">): Promise<string> {
  const { text } = requireEntry(editor, id);
  return editor.commit({ ...note, summary: text, was: text }, { [PROFILE]: removeEntry(editor.profile, id) });
}

export async function saveSpark(
  editor: Editor,
  spark: Spark,
  note: Partial<CommitMessage> = {},
): Promise<string | undefined> {
  if (!changedFields(editor.spark, spark).length) return undefined;
  const summary = describeSpark(editor.spark, spark);
  return editor.commit(
    { ...note, kind: "identity", summary },
    { [SPARK]: writeSpark(editor.text(SPARK), spark) },
  );
}

/** Gives `spark` to a soul that never had one. */
export async function seedSpark(editor: Editor, spark: Spark): Promise<void> {
  const { draft, ledger } = editor;
  if (ledger.named || draft.readWorking(SPARK)) return;
  // Since our last commit, only history can tell.
  for await (const commit of ancestry(draft.repo, draft.tip)) {
    if (await findLeaf(draft.repo.objects, commit.oid, SPARK)) return;
    if (isOurs(commit) && !commit.message.startsWith("init:")) break;
  }
  await saveSpark(editor, spark);
}

export function applyEdit(editor: Editor, edit: Edit, source: Source): Promise<string | undefined> {
  const note = { session: source.session, model: source.model, evidence: edit.evidence };
  switch (edit.op) {
    case "add":
      return add(editor, edit.section, edit.text, { ...note, kind: "learn" });
    case "remove":
      return remove(editor, edit.id, { ...note, kind: "remove" });
    case "identity":
      return saveSpark(editor, edit.spark, note);
    case "update": {
      const was = requireEntry(editor, edit.id).text;
      const profile = updateEntry(editor.profile, edit.id, edit.text);
      return editor.commit(
        { ...note, kind: "update", summary: edit.text, entry: edit.text, was },
        { [PROFILE]: profile },
      );
    }
  }
}

/** Records an edit for a person to decide on. Returns nothing if the same one is waiting already. */
export async function propose(
  editor: Editor,
  edit: Edit,
  reason: string,
  source: Source,
): Promise<Proposal | undefined> {
  const id = digest(JSON.stringify({ ...edit, evidence: undefined })).slice(0, 7);
  if (editor.ledger.proposals.has(id)) return undefined;
  const change = { ...edit, evidence: clip(edit.evidence, LONGEST_EVIDENCE) };
  const was = "id" in edit ? requireEntry(editor, edit.id).text : undefined;
  const proposal: Proposal = { id, change, was, reason, session: source.session, model: source.model };
  await editor.commitPendingEdits();
  editor.ledger.proposals.set(id, proposal);
  await editor.commit({
    ...source,
    kind: "propose",
    summary: describe(editor, proposal),
    evidence: change.evidence,
  });
  return proposal;
}

export async function accept(editor: Editor, id: string): Promise<string> {
  const proposal = await takeProposal(editor, id);
  const { change } = proposal;
  if ("id" in change && !findEntry(editor.profile, change.id)) {
    throw new SoulError(
      "CONFLICT",
      `"${oneLine(proposal.was ?? "")}" has changed since proposal ${id} was made. Reject it.`,
    );
  }
  const commit = await applyEdit(editor, change, proposal);
  return (
    commit ?? editor.commit({ kind: "reject", summary: `${describe(editor, proposal)} (already there)` })
  );
}

export async function reject(editor: Editor, id: string): Promise<string> {
  const proposal = await takeProposal(editor, id);
  const { change } = proposal;
  if ("text" in change) editor.ledger.rejected.set(entryId(change.text), change.text);
  return editor.commit({ kind: "reject", summary: describe(editor, proposal) });
}

/** The heading that `name` refers to, if it is a standard one or the file has it. */
export function sectionFor(profile: string, name: string): string | undefined {
  return standardSection(name) ?? (findSection(profile, name) === undefined ? undefined : name);
}

async function takeProposal(editor: Editor, id: string): Promise<Proposal> {
  const proposal = editor.ledger.proposals.get(id);
  if (!proposal) throw new SoulError("NOT_FOUND", `No proposal has the id ${id}.`);
  await editor.commitPendingEdits();
  editor.ledger.proposals.delete(id);
  return proposal;
}

function requireEntry(editor: Editor, id: string): Entry {
  const entry = findEntry(editor.profile, id);
  if (!entry) throw new SoulError("NOT_FOUND", `SOUL.md has no entry with the id ${id}.`);
  return entry;
}

function describe(editor: Editor, { change, was }: Proposal): string {
  if (change.op === "identity") return describeSpark(editor.spark, change.spark);
  return change.op === "remove" ? `Remove "${was}"` : change.text;
}

function describeSpark(current: Spark | undefined, next: Spark): string {
  if (!current) return next.class ? `${next.callsign}, ${next.class}` : next.callsign;
  return (
    changedFields(current, next)
      .map((key) => `${key} = "${next[key]}"`)
      .join(", ") || next.callsign
  );
}
