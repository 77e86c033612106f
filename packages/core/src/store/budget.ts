import { estimateTokenCount } from "tokenx";
import type { Ledger } from "../documents/ledger.ts";
import { type Entry, findEntry } from "../documents/profile.ts";
import { holdsBoundaries } from "../documents/sections.ts";

const DEFAULT_BUDGET = 2000;

export function budgetOf(ledger: Ledger, option: number | undefined): number {
  return option ?? ledger.budget ?? DEFAULT_BUDGET;
}

export function tokensOf(text: string): number {
  // One more for the list marker, and one for the line ending.
  return estimateTokenCount(text) + 2;
}

/** Oldest first. */
function learnedEntries(profile: string, ledger: Ledger): Entry[] {
  return [...ledger.learned.keys()].flatMap((id) => findEntry(profile, id) ?? []);
}

export function learnedTokens(profile: string, ledger: Ledger): number {
  return learnedEntries(profile, ledger).reduce((sum, { text }) => sum + tokensOf(text), 0);
}

/**
 * Picks the entries to retire so that what is learned fits `budget`: the `expendable` ones first, then the oldest.
 * `fits` is false if the entries that must stay are too many on their own.
 */
export function planRetirement(
  profile: string,
  ledger: Ledger,
  budget: number,
  { expendable, spared }: { expendable: string[]; spared: Set<string> },
): { retire: Entry[]; fits: boolean } {
  let excess = learnedTokens(profile, ledger) - budget;
  const newestCorrection = [...ledger.learned].findLast(([, kind]) => kind === "corrected")?.[0];
  const rank = ({ id }: Entry): number =>
    expendable.includes(id) ? expendable.indexOf(id) : expendable.length;
  const candidates = learnedEntries(profile, ledger)
    .filter(({ id, section }) => !holdsBoundaries(section) && id !== newestCorrection && !spared.has(id))
    .sort((a, b) => rank(a) - rank(b));

  const retire: Entry[] = [];
  for (const entry of candidates) {
    if (excess <= 0) break;
    retire.push(entry);
    excess -= tokensOf(entry.text);
  }
  return { retire, fits: excess <= 0 };
}
