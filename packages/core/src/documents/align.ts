import { similarity } from "../util/text.ts";
import type { Block } from "./blocks.ts";

const MOST_COMPARISONS = 400;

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
