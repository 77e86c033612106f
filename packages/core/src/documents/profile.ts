import { SoulError } from "../util/errors.ts";
import { comparable, digest } from "../util/text.ts";
import { type Block, type Document, render } from "./blocks.ts";
import { writeDate } from "./dates.ts";
import { escapeStart, LIST_MARKER, parseProfile } from "./markdown.ts";
import { holdsBoundaries, sectionKey, standardSection } from "./sections.ts";

export type Entry = {
  /** Derived from the text, so it lasts as long as the wording does. */
  id: string;
  section: string;
  text: string;
};

export function entryId(text: string): string {
  return digest(comparable(text));
}

/** SOUL.md, parsed. It never changes: an edit returns a new one. */
export class Profile {
  readonly text: string;
  readonly entries: readonly Entry[];
  readonly #document: Document;
  readonly #located = new Map<string, { entry: Entry; index: number }>();

  private constructor(text: string, document: Document) {
    this.text = text;
    this.#document = document;
    for (const [index, { kind, section, text }] of document.blocks.entries()) {
      if (kind !== "entry" || !text) continue;
      const first = entryId(text);
      const id = this.#located.has(first) ? `${first}-${index}` : first;
      this.#located.set(id, { entry: Object.freeze({ id, section, text }), index });
    }
    this.entries = Array.from(this.#located.values(), ({ entry }) => entry);
  }

  static parse(text: string): Profile {
    return new Profile(text, parseProfile(text));
  }

  find(id: string): Entry | undefined {
    return this.#located.get(id)?.entry;
  }

  isBoundary(id: string): boolean {
    return holdsBoundaries(this.find(id)?.section ?? "");
  }

  /** Whether an entry added under the heading `name` would be a boundary. */
  isBoundarySection(name: string): boolean {
    return holdsBoundaries(this.#heading(name)?.section ?? name);
  }

  /** The heading that `name` means, if it is a standard one or the file has it. */
  sectionFor(name: string): string | undefined {
    return standardSection(name) ?? this.#heading(name)?.text;
  }

  /** The entries that this version has gained and lost since `before`. */
  changesSince(before: Profile): { added: Entry[]; removed: Entry[] } {
    const missingFrom = (other: Profile, { entries }: Profile): Entry[] =>
      entries.filter(({ id }) => !other.find(id) && !id.includes("-"));
    return { added: missingFrom(before, this), removed: missingFrom(this, before) };
  }

  add(section: string, text: string): Profile {
    const { blocks, eol } = this.#document;
    const tail = blocks.length ? this.#document.tail : eol;
    const lead = this.#document.lead.replace(/[ \t]+$/, "");
    for (const [index, inserted] of placesFor(blocks, this.sectionFor(section) ?? section, text)) {
      const edited = Profile.parse(
        render({ lead, tail, eol, blocks: blocks.toSpliced(index, 0, ...inserted) }),
      );
      // An unclosed fence or comment swallows what follows it, so read the result back.
      const result = edited.#document.blocks;
      const landed = result[index + inserted.length - 1];
      const isWhole = result.length === blocks.length + inserted.length;
      if (isWhole && landed?.kind === "entry" && landed.text === text) return edited;
    }
    throw new SoulError("BROKEN_FILE", `SOUL.md has no place for an entry. Add a "## ${section}" heading.`);
  }

  update(id: string, text: string): Profile {
    return this.#replace(id, (block) => [{ ...block, source: markerOf(block) + escapeStart(text) }]);
  }

  remove(id: string): Profile {
    return this.#replace(id, () => []);
  }

  /** Sets the front matter's `modified` date, if it has one. */
  modifiedOn(date: string): Profile {
    const text = writeDate(this.text, "modified", date);
    return text === this.text ? this : Profile.parse(text);
  }

  #replace(id: string, replace: (block: Block) => Block[]): Profile {
    const target = this.#located.get(id)?.index;
    if (target === undefined) throw noSuchEntry(id);
    const blocks = this.#document.blocks.flatMap((block, index) =>
      index === target ? replace(block) : block,
    );
    return Profile.parse(render({ ...this.#document, blocks }));
  }

  #heading(name: string): Block | undefined {
    return this.#document.blocks.find((block) => isHeading(block, name));
  }
}

export function noSuchEntry(id: string): SoulError {
  return new SoulError("NOT_FOUND", `SOUL.md has no entry with the id ${id}.`);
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
