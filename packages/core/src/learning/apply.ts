import type { Edit, Source } from "../documents/change.ts";
import { entryId, findSection } from "../documents/profile.ts";
import { DEFAULT_SECTION, holdsBoundaries } from "../documents/sections.ts";
import { budgetOf, planRetirement, tokensOf } from "../store/budget.ts";
import type { Editor } from "../store/editor.ts";
import { applyEdit, propose, remove, sectionFor } from "../store/edits.ts";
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
        ? { ...proposed, section: sectionFor(editor.profile, proposed.section) ?? DEFAULT_SECTION }
        : proposed;
    let verdict: Verdict = judge(change, editor, made, policy.review);
    if (verdict.action === "apply" && change.op === "add" && !isBoundary(editor, change.section)) {
      const { fits } = planRetirement(editor.profile, editor.ledger, budget - tokensOf(change.text), room);
      if (!fits) verdict = { action: "skip", reason: "It doesn't fit in the budget." };
    }

    if (verdict.action === "apply") {
      outcome.learned.push({ commit: (await applyEdit(editor, change, source)) as string, change });
      if ("text" in change) room.spared.add(entryId(change.text));
    } else if (verdict.action === "propose") {
      const proposal = await propose(editor, change, verdict.reason, source);
      if (proposal) outcome.proposed.push(proposal);
      else outcome.skipped.push({ change, reason: "The same proposal is waiting already." });
    } else outcome.skipped.push({ change, reason: verdict.reason });
    if (verdict.action !== "skip") made.push(change);
  }
  if (room.spared.size) outcome.retired = await keepToBudget(editor, budget, source, room);
  return outcome;
}

/** The budget in force. One that a program has set goes into the ledger with the next commit. */
export function adoptBudget({ ledger }: Editor, option: number | undefined): number {
  ledger.budget = option ?? ledger.budget;
  return budgetOf(ledger, option);
}

export async function keepToBudget(
  editor: Editor,
  budget: number,
  source: Source,
  room: Parameters<typeof planRetirement>[3],
): Promise<Outcome["retired"]> {
  const retired: Outcome["retired"] = [];
  for (const { id, text } of planRetirement(editor.profile, editor.ledger, budget, room).retire) {
    retired.push({ commit: await remove(editor, id, { ...source, kind: "retire" }), text });
  }
  return retired;
}

function isBoundary({ profile }: Editor, section: string): boolean {
  return holdsBoundaries(findSection(profile, section) ?? section);
}
