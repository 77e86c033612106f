import { SoulError } from "../util/errors.ts";
import { comparable, digest } from "../util/text.ts";
import { type Block, type Document, render } from "./blocks.ts";
import { escapeStart, LIST_MARKER, parseProfile } from "./markdown.ts";
import { sectionKey } from "./sections.ts";

export type Entry = {
  /** Derived from the text, so it lasts as long as the wording does. */
  id: string;
  section: string;
  text: string;
};

export function entryId(text: string): string {
  return digest(comparable(text));
}

const located = new WeakMap<Document, Map<string, { entry: Entry; index: number }>>();

function locate(document: Document): Map<string, { entry: Entry; index: number }> {
  const known = located.get(document);
  if (known) return known;
  const found = new Map<string, { entry: Entry; index: number }>();
  for (const [index, { kind, section, text }] of document.blocks.entries()) {
    if (kind !== "entry" || !text) continue;
    const first = entryId(text);
    const id = found.has(first) ? `${first}-${index}` : first;
    found.set(id, { entry: Object.freeze({ id, section, text }), index });
  }
  located.set(document, found);
  return found;
}

export function listEntries(profile: string): Entry[] {
  return Array.from(locate(parseProfile(profile)).values(), ({ entry }) => entry);
}

export function findEntry(profile: string, id: string): Entry | undefined {
  return locate(parseProfile(profile)).get(id)?.entry;
}

export function diffEntries(before: string, after: string): { added: Entry[]; removed: Entry[] } {
  const [old, current] = [locate(parseProfile(before)), locate(parseProfile(after))];
  const missingFrom = (other: typeof old, entries: typeof old): Entry[] =>
    [...entries].filter(([id]) => !other.has(id) && !id.includes("-")).map(([, { entry }]) => entry);
  return { added: missingFrom(old, current), removed: missingFrom(current, old) };
}

export function findSection(profile: string, name: string): string | undefined {
  return parseProfile(profile).blocks.find((block) => isHeading(block, name))?.section;
}

export function addEntry(profile: string, section: string, text: string): string {
  const document = parseProfile(profile);
  const { blocks, eol } = document;
  const tail = blocks.length ? document.tail : eol;
  const lead = document.lead.replace(/[ \t]+$/, "");
  for (const [index, inserted] of placesFor(blocks, section, text)) {
    const edited = render({ lead, tail, eol, blocks: blocks.toSpliced(index, 0, ...inserted) });
    // An unclosed fence or comment swallows what follows it, so read the result back.
    const result = parseProfile(edited).blocks;
    const landed = result[index + inserted.length - 1];
    if (
      result.length === blocks.length + inserted.length &&
      landed?.kind === "entry" &&
      landed.text === text
    ) {
      return edited;
    }
  }
  throw new SoulError("BROKEN_FILE", `SOUL.md has no place for an entry. Add a "## ${section}" heading.`);
}

function* placesFor(blocks: Block[], section: string, text: string): Generator<[number, Block[]]> {
  const start = blocks.findIndex((block) => isHeading(block, section));
  if (start >= 0) {
    const next = blocks.findIndex((block, index) => index > start && block.kind === "heading");
    const end = next < 0 ? blocks.length : next;
    const last = blocks.findLastIndex(
      (block, index) => index > start && index < end && block.kind === "entry",
    );
    if (last >= 0) yield [last + 1, [item(nextMarker(blocks[last]), text)]];
    yield [end, [item("- ", text)]];
    yield [start + 1, [item("- ", text)]];
  }
  const heading: Block = { kind: "heading", key: "", text: section, source: `## ${section}`, section };
  yield [blocks.length, [heading, item("- ", text)]];
  // The wider marker keeps an indented block from becoming part of the item.
  for (const marker of ["- ", "-   "]) yield [Math.max(0, blocks.length - 1), [heading, item(marker, text)]];
}

export function updateEntry(profile: string, id: string, text: string): string {
  return replaceEntry(profile, id, (block) => [{ ...block, source: markerOf(block) + escapeStart(text) }]);
}

export function removeEntry(profile: string, id: string): string {
  return replaceEntry(profile, id, () => []);
}

function replaceEntry(profile: string, id: string, replace: (block: Block) => Block[]): string {
  const document = parseProfile(profile);
  const target = locate(document).get(id)?.index;
  if (target === undefined) throw new SoulError("NOT_FOUND", `SOUL.md has no entry with the id ${id}.`);
  const blocks = document.blocks.flatMap((block, index) => (index === target ? replace(block) : block));
  return render({ ...document, blocks });
}

function isHeading(block: Block, name: string): boolean {
  return block.kind === "heading" && sectionKey(block.text) === sectionKey(name);
}

function item(marker: string, text: string): Block {
  return { kind: "entry", key: "", text, source: marker + escapeStart(text), section: "" };
}

function markerOf(block?: Block): string {
  const marker = LIST_MARKER.exec(block?.source ?? "")?.[0] ?? "- ";
  return /\S( {1,4}|\t)$/.test(marker) ? marker : `${marker.trimEnd()} `;
}

function nextMarker(block?: Block): string {
  return markerOf(block).replace(/\d+/, (number) => String(Number(number) + 1));
}
