import type { Revision } from "git-soul";

const LABELS: Partial<Record<Revision["kind"], string>> = {
  learn: "Learned",
  remember: "Added",
  update: "Corrected",
  reword: "Edited",
  remove: "Removed",
  drop: "Deleted",
  retire: "Archived",
  pin: "Pinned",
  propose: "Suggested",
  reject: "Declined",
  revert: "Undone",
  withdraw: "Taken back",
};

/** A commit in the user's terms. One that moved no entry, such as a pin, has nothing to undo. */
export function describe(change: Revision): { label: string; text: string; canUndo: boolean } {
  const { kind, subject, added, removed, archived = [], restored = [] } = change;
  if (kind === "forget")
    return { label: "Erased", text: "Nothing of it is left in the history", canUndo: false };
  const entries = [added, removed, archived, restored].find((texts) => texts.length);
  return {
    label: change.reverts && added.length ? "Restored" : (LABELS[kind] ?? "Changed"),
    text: entries?.join("; ") ?? subject.replace(/^\w+: /, ""),
    canUndo: Boolean(entries),
  };
}
