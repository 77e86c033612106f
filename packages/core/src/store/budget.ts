import { estimateTokenCount } from "tokenx";
import type { Source } from "../documents/change.ts";
import type { Ledger } from "../documents/ledger.ts";
import type { Entry, Profile } from "../documents/profile.ts";
import type { Editor } from "./editor.ts";

const DEFAULT_BUDGET = 2000;

export function budgetOf(ledger: Ledger, option: number | undefined): number {
  return option ?? ledger.budget ?? DEFAULT_BUDGET;
}

export function tokensOf(text: string): number {
  // One more for the list marker, and one for the line ending.
  return estimateTokenCount(text) + 2;
}

/** Oldest first. */
function learnedEntries(profile: Profile, ledger: Ledger): Entry[] {
  return [...ledger.learned.keys()].flatMap((id) => profile.find(id) ?? []);
}

export function learnedTokens(profile: Profile, ledger: Ledger): number {
  return learnedEntries(profile, ledger).reduce((sum, { text }) => sum + tokensOf(text), 0);
}

/**
 * Picks the entries to retire so that what is learned fits `budget`: the `expendable` ones first, then the oldest.
 * `fits` is false if the entries that must stay are too many on their own.
 */
export function planRetirement(
  profile: Profile,
  ledger: Ledger,
  budget: number,
  { expendable, spared }: { expendable: string[]; spared: Set<string> },
): { retire: Entry[]; fits: boolean } {
  let excess = learnedTokens(profile, ledger) - budget;
  const newestCorrection = [...ledger.learned].findLast(([, kind]) => kind === "corrected")?.[0];
  const rank = ({ id }: Entry): number =>
    expendable.includes(id) ? expendable.indexOf(id) : expendable.length;
  const candidates = learnedEntries(profile, ledger)
    .filter(({ id }) => !profile.isBoundary(id) && id !== newestCorrection && !spared.has(id))
    .sort((a, b) => rank(a) - rank(b));

  const retire: Entry[] = [];
  for (const entry of candidates) {
    if (excess <= 0) break;
    retire.push(entry);
    excess -= tokensOf(entry.text);
  }
  return { retire, fits: excess <= 0 };
}

/** The budget in force. One that a program has set goes into the ledger with the next commit. */
export function adoptBudget({ ledger }: Editor, option: number | undefined): number {
  ledger.budget = option ?? ledger.budget;
  return budgetOf(ledger, option);
}

export type Retired = { commit: string; text: string };

export async function keepToBudget(
  editor: Editor,
  budget: number,
  source: Source,
  room: Parameters<typeof planRetirement>[3],
): Promise<Retired[]> {
  const retired: Retired[] = [];
  for (const { id, text } of planRetirement(editor.profile, editor.ledger, budget, room).retire) {
    retired.push({ commit: await editor.remove(id, { ...source, kind: "retire" }), text });
  }
  return retired;
}
