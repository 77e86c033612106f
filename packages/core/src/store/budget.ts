// The budget bounds what learned entries add to each prompt. What doesn't fit moves to the Archive.

import { estimateTokenCount } from "tokenx";
import type { Source } from "../documents/change.ts";
import { detailsOf, type Ledger } from "../documents/ledger.ts";
import { type Entry, isExpired, type Profile } from "../documents/profile.ts";
import { ARCHIVE } from "../documents/sections.ts";
import { statesRule } from "../util/words.ts";
import type { Editor } from "./editor.ts";
import { trace } from "./log.ts";

const DEFAULT_BUDGET = 2000;

/** More than this in one session is a flood, such as a pasted handbook, and no person introducing themselves. */
const FLOOD = { entries: 20, tokens: 500 };

const LAST_TO_GO = ["About the User", "Communication Style"];
/** "Always use metric" bears on more requests than "Hates coriander" does. */
const ORDER = /^(always|never)\b/i;
const DATED = /\b(19|20)\d\d\b/;

export type Retired = { commit: string; text: string };

type Session = {
  /** Replaces the budget that the soul was last given. */
  budget?: number;
  /** The ids that the reflection ranked as least useful, the least first. */
  expendable?: readonly string[];
  /** The ids of the entries that were just added, corrected or brought back. */
  added?: Iterable<string>;
};

export function budgetOf(ledger: Ledger, option: number | undefined): number {
  return option ?? ledger.budget ?? DEFAULT_BUDGET;
}

/** The budget in force. One that a program has set goes into the ledger with the next commit. */
export function adoptBudget({ ledger }: Editor, option: number | undefined): number {
  ledger.budget = option ?? ledger.budget;
  return budgetOf(ledger, option);
}

/** The most that learned entries add to any one prompt. */
export function learnedTokens(profile: Profile, ledger: Ledger): number {
  return new Load(learnedEntries(profile, ledger)).tokens;
}

/** Archives what is past its last day, and then as much as the budget demands. One commit for each entry. */
export async function makeRoom(editor: Editor, session: Session, source: Source = {}): Promise<Retired[]> {
  const budget = adoptBudget(editor, session.budget);
  const expired = await archiveExpired(editor);
  return [...expired, ...(await archive(editor, plan(editor, budget, session), source))];
}

/** Those of `arriving` that don't fit in the room that is free. Rules stay longest, and then what comes first. */
export function overflow({ profile, ledger }: Editor, arriving: Entry[], budget: number): Entry[] {
  const worth = ({ text, section }: Entry): number =>
    (statesRule(text) ? 2 : 0) + (LAST_TO_GO.includes(section) ? 1 : 0);
  const firstToGo = arriving.toReversed().sort((a, b) => worth(a) - worth(b));
  return new Load([...learnedEntries(profile, ledger), ...arriving]).shed(firstToGo, budget);
}

export function archiveExpired(editor: Editor): Promise<Retired[]> {
  const expired = editor.profile.entries.filter(
    (entry) => entry.until && entry.section !== ARCHIVE && isExpired(entry),
  );
  return archive(editor, expired, {});
}

async function archive(editor: Editor, entries: Entry[], source: Source): Promise<Retired[]> {
  const { draft, ledger, profile } = editor;
  // The released version kept no months, and a person's own entries have none. History knows them.
  const undated = entries.filter(({ id }) => !detailsOf(ledger, profile, id).month);
  const origins = await trace(draft.repo, draft.tip, undated);
  const months = new Map(origins.map(({ entry, origin }) => [entry.id, origin?.date.slice(0, 7)]));

  const retired: Retired[] = [];
  for (const { id, text } of entries)
    retired.push({ commit: await editor.archive(id, source, months.get(id)), text });
  return retired;
}

function plan({ profile, ledger }: Editor, budget: number, session: Session): Entry[] {
  const { expendable = [] } = session;
  const added = new Set(session.added);
  const isBoundary = ({ id }: Entry): boolean => profile.isBoundary(id);
  const isNew = ({ id }: Entry): boolean => added.has(id);
  const isFlood = (entries: Entry[]): boolean =>
    entries.length > FLOOD.entries ||
    (entries.length > 3 && new Load(entries).tokens > Math.min(FLOOD.tokens, budget));

  const newestCorrection = [...ledger.learned].findLast(([, kind]) => kind === "corrected")?.[0];
  const rank = (entry: Entry): number => {
    const hint = expendable.indexOf(entry.id);
    const tier = isBoundary(entry) ? 20 : LAST_TO_GO.includes(entry.section) ? 10 : 0;
    // Models file trivia under "About the User" too. What they offer from there goes just before standing rules.
    if (hint >= 0 && tier === 10 && !statesRule(entry.text)) return 2.5 + hint / expendable.length / 2;
    if (hint >= 0) return tier + hint / expendable.length;
    if (isNew(entry) || entry.id === newestCorrection) return tier + 4;
    if (entry.until || DATED.test(entry.text)) return tier + 1;
    if (ORDER.test(entry.text)) return tier + 3.5;
    return tier + (statesRule(entry.text) ? 3 : 2);
  };
  // The ledger is oldest first and the sort is stable, so age breaks ties.
  const firstToGo = learnedEntries(profile, ledger)
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);

  // A flood that doesn't fit pushes out only what the reflection offered, and leaves half of the free room free.
  const leaving: Entry[] = [];
  const fresh = firstToGo.filter(isNew);
  if (isFlood(fresh) && new Load(firstToGo).tokens > budget) {
    const takesBoundaries = isFlood(fresh.filter(isBoundary));
    const mayGo = (entry: Entry): boolean =>
      isBoundary(entry) ? takesBoundaries && isNew(entry) : isNew(entry) || expendable.includes(entry.id);
    const before = new Load(firstToGo.filter((entry) => !mayGo(entry))).tokens;
    leaving.push(
      ...new Load(firstToGo).shed(firstToGo.filter(mayGo), Math.min(budget, (before + budget) / 2)),
    );
  }

  // Boundaries never leave, so they count for half of the budget at most. Otherwise they could end all learning.
  const staying = firstToGo.filter((entry) => !leaving.includes(entry));
  const others = staying.filter((entry) => !isBoundary(entry));
  const reserved = Math.min(new Load(staying.filter(isBoundary)).tokens, budget / 2);
  return [...leaving, ...new Load(others).shed(others, budget - reserved)];
}

/** Oldest first. */
function learnedEntries(profile: Profile, ledger: Ledger): Entry[] {
  return [...ledger.learned.keys()].flatMap((id) => profile.find(id) ?? []);
}

/** What some entries add to the longest prompt: those for everywhere, and those of the largest project. */
class Load {
  #everywhere = 0;
  readonly #byProject = new Map<string, number>();

  constructor(entries: Entry[]) {
    for (const entry of entries) this.#count(entry, 1);
  }

  get tokens(): number {
    return this.#everywhere + Math.max(0, ...this.#byProject.values());
  }

  /** Takes out `candidates` in order until the rest fit in `limit`, passing over projects that fit already. */
  shed(candidates: Entry[], limit: number): Entry[] {
    return candidates.filter((entry) => {
      const tokens = entry.project
        ? this.#everywhere + (this.#byProject.get(entry.project) ?? 0)
        : this.tokens;
      if (tokens > limit) this.#count(entry, -1);
      return tokens > limit;
    });
  }

  #count({ text, project }: Entry, sign: 1 | -1): void {
    // One more for the list marker, and one for the line ending.
    const tokens = sign * (estimateTokenCount(text) + 2);
    if (project) this.#byProject.set(project, (this.#byProject.get(project) ?? 0) + tokens);
    else this.#everywhere += tokens;
  }
}
