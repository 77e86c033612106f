import MarkdownIt from "markdown-it";
import { cut, type Document, type Start } from "./blocks.ts";
import { findFrontMatter } from "./front-matter.ts";
import { sectionKey, standardSection } from "./sections.ts";

// Only block positions are needed. Without the reference rule, every line belongs to some block.
const parser = new MarkdownIt("commonmark").disable(["inline", "text_join", "reference"]);

export const LIST_MARKER: RegExp = /^[ \t]*(?:[-*+]|\d+[.)])[ \t\u00A0]*/;
const BOLD_LINE = /^(\*\*|__)([^*_\n]+)\1:?$/;
const BELOW_ALL_HEADINGS = 7;

/** Cuts SOUL.md into front matter fields, headings, top-level list items and other prose. */
export function parseProfile(profile: string): Document {
  const { starts, end } = findFrontMatter(profile);
  const body = profile.slice(end);
  const lineOffsets = [end];
  for (const match of body.matchAll(/\r\n|\r|\n/g)) lineOffsets.push(end + match.index + match[0].length);

  let outline: Heading[] = [];
  let section = "";
  // Text copied from a web page has no-break spaces where Markdown wants plain ones.
  const tokens = parser.parse(body.replace(/(?<=[-*+#.)])\u00A0/g, " "), {});
  for (const [index, { type, level, map, tag }] of tokens.entries()) {
    const offset = map ? lineOffsets[map[0]] : undefined;
    if (offset === undefined) continue;
    if (type === "list_item_open" && level === 1) starts.push(entry(offset, section));
    if (level > 0 || type.endsWith("_list_open")) continue;

    const title = readHeading(type, tag, tokens[index + 1]?.content ?? "");
    if (title) {
      outline = [...outline.filter(({ depth }) => depth < title.depth), title];
      // An entry under "Boundaries > Money" is still a boundary.
      section = outline.map(({ text }) => standardSection(text)).findLast(Boolean) ?? title.text;
    }
    starts.push(title ? heading(offset, title.text, section) : prose(offset, section));
  }
  return cut(profile, starts);
}

type Heading = { depth: number; text: string };

function readHeading(type: string, tag: string, content: string): Heading | undefined {
  if (type === "heading_open") return { depth: Number(tag.slice(1)), text: content };
  const bold = type === "paragraph_open" ? BOLD_LINE.exec(content)?.[2] : undefined;
  return bold ? { depth: BELOW_ALL_HEADINGS, text: bold } : undefined;
}

function heading(offset: number, text: string, section: string): Start {
  return { offset, read: () => ({ kind: "heading", key: `heading:${sectionKey(text)}`, text, section }) };
}

function prose(offset: number, section: string): Start {
  return { offset, read: (text) => ({ kind: "prose", key: `prose:${text}`, text, section }) };
}

function entry(offset: number, section: string): Start {
  return {
    offset,
    read(source) {
      const marker = LIST_MARKER.exec(source)?.[0] ?? "";
      const lines = source.slice(marker.length).split(/\r\n|\r|\n/);
      const dedent = (line: string): string =>
        line.slice(0, marker.length).trimStart() + line.slice(marker.length);
      const text = unescapeStart(lines.map(dedent).join("\n").trim());
      return { kind: "entry", key: `entry:${text}`, text, section };
    },
  };
}

const OPENS_BLOCK = /^(?:[>\\]|<[a-z!?/]|```|~~~|#+(?:\s|$)|[-+*](?:\s|$)|[-*_ ]+$)/i;

/** Keeps text that starts like a heading, list, quote, fence, rule or HTML block from becoming one. */
export function escapeStart(text: string): string {
  return OPENS_BLOCK.test(text) ? `\\${text}` : text.replace(/^(\d+)(\\|[.)](?=\s|$))/, "$1\\$2");
}

function unescapeStart(text: string): string {
  return text.replace(/^(\d*)\\(?=[>\\<`~#+*_.)-])/, "$1");
}
