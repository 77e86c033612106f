import { align } from "./align.ts";
import type { Block } from "./blocks.ts";

/** Decides a block that both sides changed. A side that removed it is undefined. */
export type Settle = (versions: { base?: Block; ours?: Block; theirs?: Block }) => Block | undefined;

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
