import { SoulError } from "../util/errors.ts";
import { comparable, digest } from "../util/text.ts";
import { type Block, type Document, render } from "./blocks.ts";
import { today, writeDate } from "./dates.ts";
import {
  type Details,
  escapeComments,
  LIST_MARKER,
  readDetails,
  withDetails,
  writeItem,
} from "./list-item.ts";
import { BELOW_ALL_HEADINGS, parseExcerpt, parseProfile } from "./markdown.ts";
import {
  ARCHIVE,
  isArchive,
  isSameProject,
  outlineOf,
  projectOf,
  projectSection,
  sectionKey,
  standardSection,
} from "./sections.ts";

export type Entry = {
  /** Derived from the text, so it lasts as long as the wording does. */
  id: string;
  section: string;
  text: string;
  /** The only project in which it applies. */
  project?: string;
  /** The last day on which it holds, as in "2027-03-06". Its text ends in that day too. */
  until?: string;
};

/** What became of the entries between two versions. */
export type EntryChanges = Record<"added" | "removed" | "archived" | "restored", Entry[]>;

/** A list item to write. Its source depends on the marker that its neighbours use. */
type Item = { text: string; write: (marker: string) => string };

export const LAST_DAY: RegExp = /\s*\(until (\d{4}-\d\d-\d\d)\)\.?$/i;

export function entryId(text: string): string {
  return digest(comparable(text));
}

export function isExpired({ until }: Entry, day: string = today()): boolean {
  return until !== undefined && until < day;
}

/** Whether an entry holds in `project`, or outside any project if none is given. */
export function appliesTo(entry: Pick<Entry, "project">, project: string | undefined): boolean {
  return !entry.project || isSameProject(entry.project, project ?? "");
}

/** SOUL.md, parsed. It never changes: an edit returns a new one, which shares the blocks that stayed. */
export class Profile {
  readonly text: string;
  readonly document: Document;
  /** Every entry, in the order of the file. */
  readonly entries: readonly Entry[];
  readonly #positions = new Map<string, number>();
  /** By position. Handed on through edits, so that each entry is hashed once. */
  readonly #read: (Entry | undefined)[];

  private constructor(text: string, document: Document, known: (Entry | undefined)[] = []) {
    this.text = text;
    this.document = document;
    this.#read = document.blocks.map((block, position) => {
      // A repeated entry's id depends on its position.
      let entry = known[position]?.id.includes("-") === false ? known[position] : readEntry(block);
      if (entry && this.#positions.has(entry.id))
        entry = Object.freeze({ ...entry, id: `${entry.id}-${position}` });
      if (entry) this.#positions.set(entry.id, position);
      return entry;
    });
    this.entries = this.#read.filter((entry) => entry !== undefined);
  }

  static parse(text: string): Profile {
    return new Profile(text, parseProfile(text));
  }

  get archived(): Entry[] {
    return this.entries.filter(({ section }) => section === ARCHIVE);
  }

  find(id: string): Entry | undefined {
    return this.#read[this.#positions.get(id) ?? -1];
  }

  /** The entry that says `text` and applies in `project`. Two projects may each have the same one. */
  findText(text: string, project?: string): Entry | undefined {
    const id = entryId(text);
    const first = this.find(id);
    if (!first || appliesTo(first, project)) return first;
    return this.entries.find((entry) => entry.id.startsWith(id) && appliesTo(entry, project));
  }

  /** Like `find`, for an id that a caller gave. */
  get(id: string): Entry {
    const entry = this.find(id);
    if (!entry) throw new SoulError("NOT_FOUND", `SOUL.md has no entry with the id ${id}.`);
    return entry;
  }

  isArchived(id: string): boolean {
    return this.find(id)?.section === ARCHIVE;
  }

  /** An archived boundary is still one, so that no conversation can loosen it. */
  isBoundary(id: string): boolean {
    const { from } = this.isArchived(id) ? this.detailsOf(id) : {};
    return from ? this.isBoundarySection(from) : (this.#block(id)?.outline.isBoundary ?? false);
  }

  /** Whether an entry added under the heading `name` would be a boundary. */
  isBoundarySection(name: string): boolean {
    return (this.#heading(name)?.outline ?? outlineOf([{ depth: 2, text: name }])).isBoundary;
  }

  /** What the entry's own line says about it. */
  detailsOf(id: string): Details {
    return readDetails(this.#block(id)?.source ?? "");
  }

  /** The heading that `name` means: a standard one, a project's, or another that the file has. Never the Archive. */
  sectionFor(name: string): string | undefined {
    const project = projectOf(name);
    if (project) return projectSection(project);
    return isArchive(name) ? undefined : (standardSection(name) ?? this.#heading(name)?.text);
  }

  changesSince(before: Profile): EntryChanges {
    if (before.text === this.text) return { added: [], removed: [], archived: [], restored: [] };
    const missingFrom = (other: Profile, { entries }: Profile): Entry[] =>
      entries.filter(({ id }) => !other.find(id) && !id.includes("-"));
    const moved = this.entries.filter(({ id, section }) => (before.find(id)?.section ?? section) !== section);
    return {
      added: missingFrom(before, this),
      removed: missingFrom(this, before),
      archived: moved.filter(({ id }) => this.isArchived(id)),
      restored: moved.filter(({ id }) => before.isArchived(id)),
    };
  }

  add(section: string, text: string): Profile {
    return this.#insert(this.sectionFor(section) ?? section, {
      text,
      write: (marker) => writeItem(marker, text),
    });
  }

  /** Like `add` for each, but the file is read only once. `section` may be the Archive. */
  addAll(section: string, entries: { text: string; details?: Details }[]): Profile {
    const [first, ...more] = entries.map(
      ({ text, details }): Item => ({
        text,
        write: (marker) => writeItem(marker, text, details),
      }),
    );
    return first ? this.#insert(this.sectionFor(section) ?? section, first, more) : this;
  }

  /** Rewords an entry where it stands. Its line keeps its details, unless others are given. */
  update(id: string, text: string, details: Details = this.detailsOf(id)): Profile {
    const [position, block] = this.#locate(id);
    return this.#splice(position, 1, [{ ...block, text, source: writeItem(markerOf(block), text, details) }]);
  }

  remove(...ids: string[]): Profile {
    if (ids.length === 1) return this.#splice(this.#locate(ids[0] as string)[0], 1, []);
    const gone = new Set(ids.map((id) => this.#locate(id)[1]));
    return Profile.parse(
      render({ ...this.document, blocks: this.document.blocks.filter((block) => !gone.has(block)) }),
    );
  }

  /** Moves an entry to the end of a section, with `details` on its line. It keeps its own markup. */
  move(id: string, section: string, details?: Details): Profile {
    const [, { text, source }] = this.#locate(id);
    const indent = LIST_MARKER.exec(source)?.[0].length ?? 0;
    const write = (marker: string): string => {
      const reindent = (_: string, eol: string): string => eol + " ".repeat(marker.length);
      const body = source.slice(indent).replace(new RegExp(`([\\r\\n]) {${indent}}`, "g"), reindent);
      return withDetails(marker + body, details);
    };
    return this.remove(id).#insert(section, { text, write });
  }

  /** The section that an entry would return to from the Archive. */
  homeOf(id: string): string {
    const { headings, section, project } = this.#locate(id)[1].outline;
    if (section === ARCHIVE) return this.detailsOf(id).from ?? (project ? projectSection(project) : "");
    return project ? section : (headings.at(-1)?.text ?? "");
  }

  /** Sets the front matter's `modified` date, if it has one. */
  modifiedOn(date: string): Profile {
    const text = writeDate(this.text, "modified", date);
    if (text === this.text) return this;
    const blocks = this.document.blocks.map((block) => {
      if (block.kind !== "field" || !block.source.startsWith("modified:")) return block;
      const source = block.source.replace(/\d{4}-[^\s"']*/, date);
      return { ...block, source, text: source };
    });
    return new Profile(text, { ...this.document, blocks }, this.#read);
  }

  #insert(section: string, item: Item, more: Item[] = []): Profile {
    for (const [position, inserted] of placesFor(
      this.document.blocks,
      this.#heading(section),
      section,
      item,
    )) {
      const first = inserted.at(-1) as Block;
      const all = inserted.concat(more.map(({ write }) => ({ ...first, source: write(markerOf(first)) })));
      // An unclosed fence or comment swallows what follows it, so read the result back.
      const edited = this.#splice(position, 0, all);
      const { blocks } = edited.document;
      const landed = blocks[position + inserted.length - 1];
      const isWhole = blocks.length === this.document.blocks.length + all.length;
      if (isWhole && landed?.kind === "entry" && isSameText(landed.text, item.text)) return edited;
    }
    throw new SoulError("BROKEN_FILE", `SOUL.md has no place for an entry. Add a "## ${section}" heading.`);
  }

  #splice(position: number, removed: number, inserted: Block[]): Profile {
    const { document } = this;
    const blocks = document.blocks.toSpliced(position, removed, ...inserted);
    const tail = document.blocks.length ? document.tail : document.eol;
    const text = render({
      ...document,
      blocks,
      tail,
      lead: document.lead.replace(removed ? "" : /[ \t]+$/, ""),
    });

    // Parsing a large file again for each edit is slow. It is enough to see that the neighbours still read the same.
    const around = position > 0 ? blocks.slice(position - 1, position + inserted.length + 1) : [];
    const reread = inserted.every(({ kind }) => kind === "entry") && readAgain(around, document.eol);
    if (!reread) return Profile.parse(text);
    blocks.splice(position - 1, around.length, ...reread);
    const known = this.#read.toSpliced(position, removed, ...inserted.map(() => undefined));
    return new Profile(text, { ...document, blocks }, known);
  }

  #block(id: string): Block | undefined {
    return this.document.blocks[this.#positions.get(id) ?? -1];
  }

  #locate(id: string): [position: number, block: Block] {
    return [this.#positions.get(this.get(id).id) as number, this.#block(id) as Block];
  }

  /** "Preferences" never means the one under a project, the Archive or the boundaries. */
  #heading(name: string): Block | undefined {
    const key = sectionKey(name);
    const meant = outlineOf([{ depth: 2, text: name }]);
    return this.document.blocks.find(({ kind, text, outline }) => {
      if (kind !== "heading" || sectionKey(text) !== key) return false;
      if (outline.section === ARCHIVE || outline.project) return sectionKey(outline.section) === key;
      return !standardSection(name) || outline.isBoundary === meant.isBoundary;
    });
  }
}

function readEntry({ kind, text, source, outline }: Block): Entry | undefined {
  if (kind !== "entry" || !text) return undefined;
  const { section } = outline;
  const project =
    outline.project ?? (section === ARCHIVE ? projectOf(readDetails(source).from ?? "") : undefined);
  const until = text.includes("(") && LAST_DAY.exec(text.slice(-20))?.[1];
  return Object.freeze({
    id: entryId(text),
    section,
    text,
    ...(project && { project }),
    ...(until && { until }),
  });
}

/** A run of blocks as the parser reads them, or undefined if they would not come back as they are. */
function readAgain(blocks: Block[], eol: string): Block[] | undefined {
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last || first.kind === "field") return undefined;
  const read = parseExcerpt(render({ lead: "", blocks, tail: "", eol }), first.outline).blocks;
  const isSame = ({ kind, source }: Block, index: number): boolean =>
    kind === blocks[index]?.kind && source === blocks[index].source;
  // A bold line's level depends on what follows it.
  const hasBoldHeading = blocks.some(
    ({ kind, outline }) => kind === "heading" && outline.headings.at(-1)?.depth === BELOW_ALL_HEADINGS,
  );
  if (hasBoldHeading || read.length !== blocks.length || !read.every(isSame)) return undefined;
  return read.map((block, index) => ({
    ...block,
    before: index === 0 ? first.before : block.before,
    after: index === read.length - 1 && last.after ? last.after : block.after,
  }));
}

/** Where an item could go, best first, each with the blocks to insert there. */
function* placesFor(
  blocks: Block[],
  heading: Block | undefined,
  section: string,
  item: Item,
): Generator<[number, Block[]]> {
  const block = (kind: Block["kind"], source: string): Block => ({
    kind,
    key: "",
    text: "",
    source,
    outline: outlineOf([]),
  });
  const entry = (marker: string): Block => block("entry", item.write(marker));
  if (heading) {
    const start = blocks.indexOf(heading);
    const next = blocks.findIndex(({ kind }, index) => index > start && kind === "heading");
    const end = next < 0 ? blocks.length : next;
    const last = blocks.findLastIndex(({ kind }, index) => index > start && index < end && kind === "entry");
    if (last >= 0) yield [last + 1, [entry(nextMarker(blocks[last]))]];
    yield [end, [entry("- ")]];
    yield [start + 1, [entry("- ")]];
  }

  // As a subheading, the new section would become part of a "# Boundaries", "# Archive" or "# Project: x".
  const wouldNest = blocks.some(
    ({ outline: { headings, section, project, isBoundary } }) =>
      headings.length === 1 && headings[0]?.depth === 1 && (isBoundary || project || section === ARCHIVE),
  );
  const title = block("heading", `${wouldNest ? "#" : "##"} ${escapeComments(section)}`);
  const archive = blocks.findIndex(
    ({ kind, text, source }) => kind === "heading" && isArchive(text) && source.startsWith("## "),
  );
  if (archive >= 0 && !wouldNest) yield [archive, [title, entry("- ")]];
  yield [blocks.length, [title, entry("- ")]];
  // The wider marker keeps an indented block from becoming part of the item.
  for (const marker of ["- ", "-   "]) yield [Math.max(0, blocks.length - 1), [title, entry(marker)]];
}

/** Moving an item of several lines may change how far they are indented. */
function isSameText(a: string, b: string): boolean {
  return a === b || entryId(a) === entryId(b);
}

function markerOf(block?: Block): string {
  const marker = LIST_MARKER.exec(block?.source ?? "")?.[0] ?? "- ";
  return /\S( {1,4}|\t)$/.test(marker) ? marker : `${marker.trimEnd()} `;
}

function nextMarker(block?: Block): string {
  return markerOf(block).replace(/\d+/, (number) => String(Number(number) + 1));
}
