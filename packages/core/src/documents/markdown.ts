import matter from "gray-matter";
import MarkdownIt from "markdown-it";
import { cut, type Document, type Start } from "./blocks.ts";
import { FENCED_START } from "./dates.ts";
import { readItem, withoutComments } from "./list-item.ts";
import {
  type Heading,
  isArchive,
  namesBoundaries,
  type Outline,
  outlineOf,
  projectOf,
  sectionKey,
  standardSection,
} from "./sections.ts";

// Only block positions are needed. Without the reference rule, every line belongs to some block.
const parser = new MarkdownIt("commonmark").disable(["inline", "text_join", "reference"]);

const BOLD_LINE = /^(\*\*|__)([^*_\n]+)\1:?$/;
const LABEL = /^(\S+ ){0,2}\S+[:：]$/;
export const BELOW_ALL_HEADINGS = 7;
const FIELD = /^([\w"'][^\s:]*):(?=\s)/gm;
const LONGEST_PARSED = 16_384;

/** Cuts SOUL.md into front matter fields, headings, top-level list items and other prose. */
export function parseProfile(profile: string): Document {
  const { starts, end } = findFrontMatter(profile);
  return cut(profile, starts.concat(findBlocks(profile, end, outlineOf([]))));
}

/** Cuts a stretch of the body that stands under `outline`. */
export function parseExcerpt(markdown: string, outline: Outline): Document {
  return cut(markdown, findBlocks(markdown, 0, outline));
}

function findBlocks(markdown: string, from: number, above: Outline): Start[] {
  const body = markdown.slice(from);
  const lineOffsets = [from];
  for (const match of body.matchAll(/\r\n|\r|\n/g)) lineOffsets.push(from + match.index + match[0].length);

  const starts: Start[] = [];
  let outline = above;
  let followsHeading = false;
  // Text copied from a web page has no-break spaces where Markdown wants plain ones.
  const tokens = parser.parse(body.replace(/(?<=[-*+#.)])\u00A0/g, " "), {});
  for (const [index, { type, level, map, tag }] of tokens.entries()) {
    const offset = map ? lineOffsets[map[0]] : undefined;
    const isItem = type === "list_item_open" && level === 1;
    if (offset === undefined || (!isItem && (level > 0 || type.endsWith("_list_open")))) continue;

    const title = readHeading(type, tag, tokens[index + 1]?.content ?? "");
    if (title) outline = outlineOf(nest(outline.headings, title, followsHeading));
    followsHeading = title !== undefined;
    starts.push(title ? heading(offset, title.text, outline) : (isItem ? entry : prose)(offset, outline));
  }
  return starts;
}

function readHeading(type: string, tag: string, content: string): Heading | undefined {
  if (type !== "heading_open" && type !== "paragraph_open") return undefined;
  const text = withoutComments(content).trim();
  if (type === "heading_open") return { depth: Number(tag.slice(1)), text };
  // A plain "Boundaries:" counts too, since missing it would drop a guard.
  const label = BOLD_LINE.exec(text)?.[2] ?? (LABEL.test(text) && namesBoundaries(text) && text.slice(0, -1));
  return label ? { depth: BELOW_ALL_HEADINGS, text: label } : undefined;
}

/** The headings that stand above what follows `title`. */
function nest(headings: Heading[], title: Heading, followsHeading: boolean): Heading[] {
  const { depth, text } = title;
  const opensSection = depth <= 2 || Boolean(standardSection(text) ?? projectOf(text)) || isArchive(text);
  // A bold line has no level. With a subheading straight after it, it is placed half a level above that one.
  const last = headings.at(-1);
  const isUnderBold = followsHeading && last?.depth === BELOW_ALL_HEADINGS && !opensSection;
  const outer = headings.filter(
    (above) => above.depth < depth && (!opensSection || Number.isInteger(above.depth)),
  );
  return isUnderBold ? [...outer, { ...last, depth: depth - 0.5 }, title] : [...outer, title];
}

function heading(offset: number, text: string, outline: Outline): Start {
  return { offset, read: () => ({ kind: "heading", key: `heading:${sectionKey(text)}`, text, outline }) };
}

function prose(offset: number, outline: Outline): Start {
  return { offset, read: (text) => ({ kind: "prose", key: `prose:${text}`, text, outline }) };
}

function entry(offset: number, outline: Outline): Start {
  return {
    offset,
    read(source) {
      const text = readItem(source);
      return { kind: "entry", key: `entry:${text}`, text, outline };
    },
  };
}

/** Finds the front matter's fields, and the offset at which the body begins. */
function findFrontMatter(profile: string): { starts: Start[]; end: number } {
  const [whole, open = "", fields = ""] = FENCED_START.exec(profile) ?? [];
  const bom = profile.startsWith("\uFEFF") ? 1 : 0;
  const namesLanguage = /\w/.test(open);
  if (!whole || !(namesLanguage || isMapping(fields))) return { starts: [], end: bom };

  const field = (name: string, offset: number): Start => ({
    offset,
    read: (source) => ({ kind: "field", key: `front matter:${name}`, text: source, outline: outlineOf([]) }),
  });
  const named = [...fields.matchAll(FIELD)].map((match) => field(match[0], open.length + match.index));
  return { starts: [field("", bom), ...named, field("", open.length + fields.length)], end: whole.length };
}

/** Tells front matter from ordinary Markdown between two horizontal rules. */
function isMapping(fields: string): boolean {
  const opensWithField = fields.trimStart().search(FIELD) === 0;
  if (fields.length > LONGEST_PARSED) return opensWithField;
  try {
    // The opening line is ours, because gray-matter runs a block that opens `---js`. Options switch off its cache.
    const { data } = matter(`---\n${fields.replace(/\r\n?/g, "\n")}---\n`, {});
    return data?.constructor === Object && Object.keys(data).length > 0;
  } catch {
    // Bad YAML is still front matter, and is kept as it stands.
    return opensWithField;
  }
}
