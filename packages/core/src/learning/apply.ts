import type { Edit, Source } from "../documents/change.ts";
import { entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { adoptBudget, keepToBudget, planRetirement, tokensOf } from "../store/budget.ts";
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
  const room = { expendable: vetted.expendable, spared: new Set<string>() };
  const budget = adoptBudget(editor, policy.budget);

  for (const proposed of vetted.edits) {
    // A model may not add headings.
    const change =
      proposed.op === "add"
        ? { ...proposed, section: editor.profile.sectionFor(proposed.section) ?? DEFAULT_SECTION }
        : proposed;
    let verdict: Verdict = judge(change, editor, made, policy.review);
    if (
      verdict.action === "apply" &&
      change.op === "add" &&
      !editor.profile.isBoundarySection(change.section)
    ) {
      const { fits } = planRetirement(editor.profile, editor.ledger, budget - tokensOf(change.text), room);
      if (!fits) verdict = { action: "skip", reason: "It doesn't fit in the budget." };
    }

    if (verdict.action === "apply") {
      outcome.learned.push({ commit: (await editor.apply(change, source)) as string, change });
      if ("text" in change) room.spared.add(entryId(change.text));
    } else if (verdict.action === "propose") {
      const proposal = await editor.propose(change, verdict.reason, source);
      if (proposal) outcome.proposed.push(proposal);
      else outcome.skipped.push({ change, reason: "The same proposal is waiting already." });
    } else outcome.skipped.push({ change, reason: verdict.reason });
    if (verdict.action !== "skip") made.push(change);
  }
  if (room.spared.size) outcome.retired = await keepToBudget(editor, budget, source, room);
  return outcome;
}
