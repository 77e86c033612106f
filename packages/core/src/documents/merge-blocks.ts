// A three-way merge of blocks, where git's own would merge lines. To revert "learn: Likes tea", the base is that
// commit, theirs is its parent, and ours is the file as it is today:
//
//   base              ours                       theirs            merged
//   ## Preferences    ## Preferences             ## Preferences    ## Preferences
//   - Uses npm        - Uses pnpm                - Uses npm        - Uses pnpm
//   - Likes tea       - Plays chess                                - Plays chess
//                     ## Archive                                   ## Archive
//                     - Likes tea <!-- cues -->
//
// 1. `resolveMoves` sees that we moved "Likes tea" and that they removed it, so it goes from all three.
// 2. `align` pairs "Uses npm" with "Uses pnpm", which took its place. Only we changed it, so our wording stands.
// 3. "Plays chess" and "## Archive" are only ours, so they stay. Git would call the whole stretch one conflict.

import { similarity } from "../util/text.ts";
import type { Block } from "./blocks.ts";
import { readDetails, withDetails } from "./list-item.ts";
import { ARCHIVE } from "./sections.ts";

export type Versions<T = string> = { base: T; ours: T; theirs: T };

const MOST_COMPARISONS = 400;

/** Decides a block that both sides changed. A side that removed it is undefined. */
export type Settle = (versions: Partial<Versions<Block>>) => Block | undefined;

/** Applies the changes from `base` to `theirs` onto `ours`, whose order is kept. */
export function mergeBlocks(base: Block[], ours: Block[], theirs: Block[], settle: Settle): Block[] {
  const [inOurs, inTheirs] = [align(base, ours), align(base, theirs)];
  const origins = new Map([...inOurs, ...inTheirs].map(([origin, block]) => [block, origin]));
  const oursByKey = new Map(ours.map((block) => [block.key, block]));
  const headings = headingsAbove(base, ours);

  const replaced = new Map<Block, Block | undefined>();
  for (const [origin, our] of inOurs) {
    const their = inTheirs.get(origin);
    // Their new wording may be one that we have elsewhere already.
    const isRepeat = their && their.key !== origin.key && (oursByKey.get(their.key) ?? our) !== our;
    replaced.set(our, mergeBlock(origin, our, isRepeat ? undefined : their, settle));
  }

  // Each block that only they have goes after the last block before it that we have in the same section.
  const inserted = new Map<Block | undefined, Block[]>();
  let anchor: Block | undefined;
  let droppedHeading: Block | undefined;
  for (const their of theirs) {
    const origin = origins.get(their);
    const our = (origin && inOurs.get(origin)) ?? oursByKey.get(their.key);
    if (their.kind === "heading") droppedHeading = origin && !our ? their : undefined;
    if (our) {
      if (!origins.has(our)) replaced.set(our, mergeBlock(undefined, our, their, settle));
      const oldHeading = origin && headings.get(origin);
      const weMovedIt = oldHeading && inOurs.has(oldHeading) && inOurs.get(oldHeading) !== headings.get(our);
      if (our.kind === "heading" || !weMovedIt) anchor = our;
      continue;
    }
    const block = mergeBlock(origin, undefined, their, settle);
    if (!block) continue;
    const group = inserted.get(anchor) ?? [];
    if (droppedHeading && block.kind !== "heading") group.push(droppedHeading);
    droppedHeading = undefined;
    group.push(block);
    inserted.set(anchor, group);
  }

  // A heading that they removed stays while something of ours stands under it.
  for (const our of ours) {
    const heading = headings.get(our);
    if (heading && !origins.has(our) && replaced.has(heading) && !replaced.get(heading))
      replaced.delete(heading);
  }

  const merged: Block[][] = [];
  let waiting = [inserted.get(undefined) ?? []];
  for (const our of ours) {
    const isOurAddition = !origins.has(our) && our.kind !== "heading";
    if (!isOurAddition || waiting[0]?.[0]?.kind === "field") merged.push(...waiting.splice(0));
    const block = replaced.has(our) ? replaced.get(our) : our;
    if (block) merged.push([block]);
    const following = inserted.get(our);
    if (following) waiting = [...waiting.filter((group) => group.length), following];
  }
  return [...merged, ...waiting].flat();
}

function mergeBlock(
  base: Block | undefined,
  ours: Block | undefined,
  theirs: Block | undefined,
  settle: Settle,
): Block | undefined {
  const sameText = (a?: Block, b?: Block): boolean => a?.text === b?.text;
  let block: Block | undefined;
  if (ours?.source === base?.source) block = theirs;
  else if (sameText(theirs, base) || sameText(theirs, ours)) block = ours;
  else if (sameText(ours, base)) block = theirs;
  else if (!base && ours?.kind === "heading") block = ours;
  else block = settle({ base, ours, theirs });
  if (!block || !ours || !theirs) return block;

  const weKeptSpacing = ours.before?.kind === base?.before?.kind && ours.before?.gap === base?.before?.gap;
  return { ...block, before: weKeptSpacing ? theirs.before : ours.before, after: ours.after };
}

function headingsAbove(...versions: Block[][]): Map<Block, Block | undefined> {
  const headings = new Map<Block, Block | undefined>();
  for (const blocks of versions) {
    let heading: Block | undefined;
    for (const block of blocks) {
      if (block.kind === "heading") heading = block;
      else headings.set(block, heading);
    }
  }
  return headings;
}

/**
 * Settles each entry that a side moved to another section: it goes where it was moved, in the other side's wording,
 * unless that side removed it. It is then left in the mover's version alone, where it looks like any addition.
 */
export function resolveMoves({ base, ours, theirs }: Versions<Block[]>): Versions<Block[]> {
  const [weMoved, theyMoved] = [movesIn(base, ours), movesIn(base, theirs)];
  if (!weMoved.size && !theyMoved.size) return { base, ours, theirs };
  const versionsIn = (side: Block[], moves: Map<Block, Block>): Map<Block, Block> => {
    const arrived = new Set(moves.values());
    const stayed = align(
      base.filter((block) => !moves.has(block)),
      side.filter((block) => !arrived.has(block)),
    );
    return new Map([...stayed, ...moves]);
  };
  const [inOurs, inTheirs] = [versionsIn(ours, weMoved), versionsIn(theirs, theyMoved)];

  const replaced = new Map<Block, Block[]>();
  for (const [origin, moved] of new Map([...theyMoved, ...weMoved])) {
    const other = (weMoved.has(origin) ? inTheirs : inOurs).get(origin);
    replaced.set(origin, []).set(moved, []);
    if (!other) continue;
    const source = withDetails(other.source, readDetails(moved.source));
    const wording = other.text === origin.text ? {} : { key: other.key, text: other.text, source };
    replaced.set(other, []).set(moved, [{ ...moved, ...wording, isMoved: true }]);
  }
  const settled = (blocks: Block[]): Block[] => blocks.flatMap((block) => replaced.get(block) ?? block);
  return { base: settled(base), ours: settled(ours), theirs: settled(theirs) };
}

/** Maps each entry of `base` that `side` has under another heading to its block there. A renamed heading is no move. */
function movesIn(base: Block[], side: Block[]): Map<Block, Block> {
  const byKey = new Map(side.map((block) => [block.key, block]));
  const headings = headingsAbove(base, side);
  const moves = new Map<Block, Block>();
  for (const block of base) {
    const now = block.kind === "entry" && byKey.get(block.key);
    const heading = headings.get(block)?.key;
    if (!now || headings.get(now)?.key === heading) continue;
    const isArchived = [block, now].some(({ outline }) => outline.section === ARCHIVE);
    if (isArchived || !heading || byKey.has(heading)) moves.set(block, now);
  }
  return moves;
}

/**
 * Maps each block of `base` to what it became in `side`: the block with the same key, or else one of
 * the same kind that took its place, which counts as a rewording. A removed block has no mapping.
 */
export function align(base: Block[], side: Block[]): Map<Block, Block> {
  const byKey = new Map(side.map((block) => [block.key, block]));
  const became = new Map<Block, Block>();
  for (const block of base) {
    const same = byKey.get(block.key);
    if (same) became.set(block, same);
  }
  const shared = new Map([...became.keys()].map(({ key }, number) => [key, number]));
  const arrivals = unsharedByPlace(side, shared);
  for (const [place, departures] of unsharedByPlace(base, shared)) {
    for (const [old, replacement] of pair(departures, arrivals.get(place) ?? []))
      became.set(old, replacement);
  }
  return withoutReplacedSections(base, side, became);
}

/** A heading was renamed only if its first block stayed. Otherwise one section went and another came. */
function withoutReplacedSections(base: Block[], side: Block[], became: Map<Block, Block>): Map<Block, Block> {
  const following = new Map(side.map((block, index) => [block, side[index + 1]]));
  for (const [index, block] of base.entries()) {
    const next = became.get(block);
    if (block.kind !== "heading" || !next || next.key === block.key) continue;
    if (following.get(next)?.key !== base[index + 1]?.key) became.delete(block);
  }
  return became;
}

function unsharedByPlace(blocks: Block[], shared: Map<string, number>): Map<string, Block[]> {
  const places = new Map<string, Block[]>();
  let anchor: number | undefined;
  for (const block of blocks) {
    if (shared.has(block.key)) anchor = shared.get(block.key);
    // A field keeps its key when its value changes, so two different fields are never a rewording.
    else if (block.kind !== "field" && !block.isMoved) {
      const place = `${block.kind} after ${anchor}`;
      const group = places.get(place) ?? [];
      group.push(block);
      places.set(place, group);
    }
  }
  return places;
}

/** Pairs the most alike first. A wholesale rewrite is paired in order, which keeps the time linear. */
function pair(departures: Block[], arrivals: Block[]): [Block, Block][] {
  if (departures.length * arrivals.length > MOST_COMPARISONS) {
    return departures.slice(0, arrivals.length).map((old, index) => [old, arrivals[index] as Block]);
  }
  const taken = new Set<Block>();
  return departures
    .flatMap((old) => arrivals.map((next) => ({ old, next, score: similarity(old.text, next.text) })))
    .sort((a, b) => b.score - a.score)
    .filter(({ old, next }) => !taken.has(old) && !taken.has(next) && taken.add(old).add(next))
    .map(({ old, next }) => [old, next]);
}

/** Whether the blocks that `base` and `side` share stand in a different order. */
export function isReordered(base: Block[], side: Block[]): boolean {
  const positions = new Map(base.map(({ key }, index) => [key, index]));
  const order = side.flatMap(({ key }) => positions.get(key) ?? []);
  return order.some((position, index) => position < (order[index - 1] ?? -1));
}
