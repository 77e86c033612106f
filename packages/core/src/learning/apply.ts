import { type Edit, type Source, textOf } from "../documents/change.ts";
import { entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { adoptBudget, makeRoom } from "../store/budget.ts";
import type { Editor } from "../store/editor.ts";
import { judge, type Verdict } from "./judge.ts";
import { emptyOutcome, type Outcome } from "./types.ts";
import type { Vetted } from "./vet.ts";

export type Policy = { budget?: number; review: boolean };

/** Applies what a conversation taught to the soul as it is now, one commit for each change. */
export async function applyVetted(
  editor: Editor,
  vetted: Vetted,
  source: Source,
  policy: Policy,
): Promise<Outcome> {
  const outcome = { ...emptyOutcome(), skipped: [...vetted.skipped] };
  const made: Edit[] = [];
  const room = { expendable: vetted.expendable, added: new Set<string>() };
  adoptBudget(editor, policy.budget);

  for (const proposed of vetted.edits) {
    // A model may not add headings.
    const change =
      proposed.op === "add"
        ? { ...proposed, section: editor.profile.sectionFor(proposed.section) ?? DEFAULT_SECTION }
        : proposed;
    const clash = editor.clashWithBase(change);
    const verdict: Verdict = clash
      ? { action: "skip", reason: clash }
      : judge(change, editor, made, policy.review);

    if (verdict.action === "apply") {
      outcome.learned.push({ commit: (await editor.apply(change, source)) as string, change });
      if ("text" in change) room.added.add(entryId(textOf(change)));
    } else if (verdict.action === "propose") {
      const proposal = await editor.propose(change, verdict.reason, source);
      if (proposal) outcome.proposed.push(proposal);
      else outcome.skipped.push({ change, reason: "The same proposal is waiting already." });
    } else outcome.skipped.push({ change, reason: verdict.reason });
    if (verdict.action !== "skip") made.push(change);
  }
  if (outcome.learned.length) outcome.retired = await makeRoom(editor, room, source);
  return outcome;
}
