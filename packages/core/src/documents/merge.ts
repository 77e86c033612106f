import { diff3Merge } from "node-diff3";
import { lineEnding } from "../util/text.ts";
import { type Block, type Document, render } from "./blocks.ts";
import { readDate, writeDate } from "./dates.ts";
import { type FileName, SPARK } from "./files.ts";
import { parseProfile } from "./markdown.ts";
import { isReordered, mergeBlocks, resolveMoves, type Versions } from "./merge-blocks.ts";
import { parseStatements } from "./toml.ts";

export type { Versions };

/** One block that both sides changed. With no blocks, both sides reordered the file. */
export type Conflict = Partial<Versions<Block>>;

export type Merge = {
  /** The merged file. Each conflict is left as ours has it, or between git's markers if asked. */
  text: string;
  conflicts: Conflict[];
};

/** The one three-way merge: git's driver, `revert` and `sync` all call it. */
export function mergeFile(
  name: FileName,
  versions: Versions,
  { markers }: { markers?: boolean } = {},
): Merge {
  if (versions.ours === versions.base) return { text: versions.theirs, conflicts: [] };
  if (versions.theirs === versions.base) return { text: versions.ours, conflicts: [] };

  const eol = pick(each(versions, (text) => lineEnding(text || versions.ours)));
  const texts = each(versions, (text) =>
    lineEnding(text) === eol ? text : text.replace(/\r\n|\r|\n/g, eol),
  );
  const documents =
    name === SPARK ? each(texts, parseStatements) : each(withSettledDates(texts), parseProfile);
  const { base, ours, theirs } = resolveMoves(each(documents, ({ blocks }) => blocks));

  const conflicts: Conflict[] = [];
  const settle = (conflict: Conflict): Block | undefined => {
    const block = (conflict.ours ?? conflict.theirs) as Block;
    const sources = {
      base: conflict.base?.source,
      ours: conflict.ours?.source,
      theirs: conflict.theirs?.source,
    };
    const byLine = block.kind === "prose" ? mergeLines(sources, eol) : undefined;
    if (byLine !== undefined) return { ...block, source: byLine };
    conflicts.push(conflict);
    return markers ? { ...block, source: marked(sources, eol) } : conflict.ours;
  };

  const inOurOrder = (): Merge => ({
    text: assemble(documents, mergeBlocks(base, ours, theirs, settle)),
    conflicts,
  });
  if (!isReordered(base, theirs) || !isReordered(ours, theirs)) return inOurOrder();
  if (!isReordered(base, ours)) {
    const blocks = mergeBlocks(base, theirs, ours, (swapped) =>
      settle({ base: swapped.base, ours: swapped.theirs, theirs: swapped.ours }),
    );
    return { text: assemble(documents, blocks), conflicts };
  }
  // Entries that leave and come back change their order, which means nothing.
  const frame = theirs.filter(({ kind }) => kind !== "entry");
  if (name !== SPARK && !isReordered(base, frame)) return inOurOrder();
  const text = mergeLines(texts, eol);
  if (text !== undefined) return { text, conflicts };
  return { text: markers ? marked(texts, eol) + eol : versions.ours, conflicts: [{}] };
}

function assemble(documents: Versions<Document>, blocks: Block[]): string {
  const [lead, tail] = [pick(each(documents, ({ lead }) => lead)), pick(each(documents, ({ tail }) => tail))];
  return render({ lead, blocks, tail, eol: documents.ours.eol });
}

/** Dates never conflict: the file was created at the earlier one, and modified at the later. */
function withSettledDates(texts: Versions): Versions {
  const dates = (key: "created" | "modified"): string[] =>
    [texts.ours, texts.theirs].flatMap((text) => readDate(text, key) ?? []).sort();
  const [created, modified] = [dates("created")[0], dates("modified").at(-1)];
  return each(texts, (text) => {
    const dated = created ? writeDate(text, "created", created) : text;
    return modified ? writeDate(dated, "modified", modified) : dated;
  });
}

/** Inside a paragraph or fence, does no worse than git's own merge. */
function mergeLines({ base, ours, theirs }: Partial<Versions>, eol: string): string | undefined {
  if (base === undefined || ours === undefined || theirs === undefined) return undefined;
  const lines = each({ base, ours, theirs }, (text) => text.split(eol));
  // The line diff is quadratic at worst.
  if (Object.values(lines).some(({ length }) => length > 2000)) return undefined;
  const regions = diff3Merge(lines.ours, lines.base, lines.theirs);
  return regions.every(({ ok }) => ok) ? regions.flatMap(({ ok }) => ok).join(eol) : undefined;
}

function marked({ ours, theirs }: Partial<Versions>, eol: string): string {
  return ["<<<<<<< ours", ours, "=======", theirs, ">>>>>>> theirs"].filter(Boolean).join(eol);
}

function pick({ base, ours, theirs }: Versions): string {
  return ours === base ? theirs : ours;
}

function each<From, To>({ base, ours, theirs }: Versions<From>, map: (version: From) => To): Versions<To> {
  return { base: map(base), ours: map(ours), theirs: map(theirs) };
}
