// Cuts another tool's Markdown into notes that each make sense alone, as an entry must.

import MarkdownIt from "markdown-it";
import { withoutComments } from "../documents/list-item.ts";
import { type Heading, isArchive, type Outline, outlineOf, projectOf } from "../documents/sections.ts";
import { clip, oneLine } from "../util/text.ts";

export type Note = {
  /** What stands above it and bears on its meaning, such as the heading "Never". */
  context: string[];
  text: string;
  outline: Outline;
  /** The fields of its comments, as in `<!-- status: active | project: shop -->`. */
  fields: Record<string, string>;
  /** Why it can't be an entry, if it can't. */
  problem?: string;
};

type Node = { type: string; tag: string; info: string; content: string; children: Node[] };

// An indented line is seldom code in these files, and often a slip.
const parser = new MarkdownIt("commonmark").enable("table").disable(["inline", "text_join", "code"]);

const FRONT_MATTER = /^\s*---[ \t]*\n(?=[\w"'-]+:)([\s\S]*?)\n---[ \t]*(?:\n|$)/;
const TYPED_BULLET = /^([ \t]*)[•◦▪●‣·–—][ \t]+/gm;
const LONE_TAG = /^[ \t]*<\/?[a-z][\w-]*(?: [^<>\n]*)?>[ \t]*$/gim;
const BOLD_LINE = /^(\*\*|__)([^*_\n]{1,60}[^*_\n.!。])\1:?$/;
const BELOW_ALL_HEADINGS = 7;
const SHELL = /^(?:(?:ba|z|fi)?sh|shell|console|powershell)\b/i;
const MOST_COMMANDS = 20;
const LEADS_IN = /[:：][*_]*$/;
const LONGEST_LEAD_IN = 100;
/** A heading is repeated in each note under it. */
const LONGEST_LABEL = 200;
/** Where an editor has wrapped a long line, as opposed to where the next item starts. */
const WRAP = /(?<=[^\n]{50}[^\n.!?。])\n(?=\p{Ll})/gu;

/** Headings that would add nothing to an entry. */
const GENERIC =
  /^(?:[\w.]+\.md\b.*|(?:(?:my|the|saved|general|basic|personal|global|core|long.term|user|chatgpt) )*(?:about(?: me| the user| your human)?|boundaries|communication style|context|directives|facts|guidelines|identity|info(?:rmation)?|instructions|memor(?:y|ies)|notes|preferences|profile|rules|soul|truths|user|vibe|workflow patterns)|[\d-]{10})$/i;
const BLANK_FIELD =
  /^(?:[^:：]{1,40}[:：])?[\s*_]*(?:\([^()]*\)|\[(?!redacted)[^[\]]*\]|\{\{.*\}\}|unknown|tbd|n\/a)?[\s*_.…]*$/i;
const BLANK_LABEL = /^\[ \] |^[*_]*\[\p{L}[^[\]]*\][*_]*:/u;

/** With `byLine`, each line of a paragraph is a note, as in a list that has no bullets. */
export function readNotes(markdown: string, { byLine = false }: { byLine?: boolean } = {}): Note[] {
  const { body } = splitFrontMatter(markdown);
  const blocks = parse(body.replace(TYPED_BULLET, "$1- ").replace(LONE_TAG, ""));
  const titles = blocks.filter(({ type }) => type === "heading");
  const isTitled = titles.length > 1 && titles.filter(({ tag }) => tag === "h1").length === 1;
  const documentTitle = isTitled && titles[0]?.tag === "h1" ? textOf(titles[0]) : undefined;

  const notes: Note[] = [];
  let outline = outlineOf([]);
  let leadIn: string[] = [];
  let comment = "";
  const add = (source: string, problem?: string): void => {
    const text = oneLine(withoutComments(source));
    const headings = outline.headings.map(({ text }) => text).filter((title) => title !== documentTitle);
    const context = [...headings, ...leadIn].filter((title) => !projectOf(title) && !isArchive(title));
    if (text) {
      notes.push({
        context: context.map(asLabel).filter((label) => label && !GENERIC.test(label)),
        text: text.replace(/^\[x\] /i, ""),
        outline,
        fields: fieldsOf(comment + source),
        problem: problem ?? problemWith(text),
      });
    }
    comment = text ? "" : source;
  };

  for (const [index, block] of blocks.entries()) {
    const heading = headingOf(block);
    if (heading) {
      outline = outlineOf([...outline.headings.filter(({ depth }) => depth < heading.depth), heading]);
    } else if (block.type.endsWith("_list")) {
      for (const item of block.children) add(textOf(item));
    } else if (
      block.type === "html_block" &&
      /^\s*<!--/.test(block.content) &&
      !block.content.includes("-->")
    ) {
      add(block.content.replaceAll("<!--", ""), "in a comment that is never closed");
    } else if (block.type === "table") {
      for (const row of rowsOf(block)) add(row);
    } else if (block.type === "fence") {
      // A chat assistant hands over its list inside a fence.
      if (byLine && titles.length === 0 && !SHELL.test(block.info))
        for (const note of readNotes(block.content, { byLine })) notes.push(note);
      else if (isCommands(block)) add(textOf(block));
      else add(block.content, "a block of code");
    } else {
      const isProse = byLine && block.type === "paragraph";
      const lines = isProse ? textOf(block).replace(WRAP, " ").split("\n") : [textOf(block)];
      const last = lines.at(-1) as string;
      const introduces = /_list|table|fence/.test(blocks[index + 1]?.type ?? "");
      const leadsIn = introduces && LEADS_IN.test(last) && last.length <= LONGEST_LEAD_IN;
      leadIn = [];
      for (const line of leadsIn ? lines.slice(0, -1) : lines) add(line);
      if (leadsIn) leadIn = [last];
      continue;
    }
    leadIn = [];
  }
  return notes;
}

export function splitFrontMatter(markdown: string): { frontMatter: string; body: string } {
  const [whole = "", frontMatter = ""] = FRONT_MATTER.exec(markdown) ?? [];
  return { frontMatter, body: markdown.slice(whole.length) };
}

/** The parser gives a flat run of opening and closing tokens. */
function parse(markdown: string): Node[] {
  const top: Node[] = [];
  const open = [top];
  for (const { type, tag, info, content, nesting } of parser.parse(markdown, {})) {
    const node: Node = { type: type.replace("_open", ""), tag, info, content, children: [] };
    if (nesting < 0) open.pop();
    else open.at(-1)?.push(node);
    if (nesting > 0) open.push(node.children);
  }
  return top;
}

/** A block with all that is nested in it, as running text. */
function textOf({ type, content, children }: Node): string {
  if (type === "fence") return linesOf(content).map(asCode).join(", ");
  if (!children.length) return content;
  const parts = children.map(textOf).filter(Boolean);
  const isList = type.endsWith("_list");
  return parts.reduce((text, part) => {
    if (!text) return part;
    return /[.:;!?。：][*_]*$/.test(text) ? `${text} ${part}` : `${text}${isList ? ";" : ":"} ${part}`;
  }, "");
}

function headingOf(block: Node): Heading | undefined {
  if (block.type === "heading") {
    return {
      depth: Number(block.tag.slice(1)),
      text: clip(oneLine(withoutComments(textOf(block))), LONGEST_LABEL),
    };
  }
  const bold = block.type === "paragraph" && BOLD_LINE.exec(textOf(block))?.[2];
  return bold ? { depth: BELOW_ALL_HEADINGS, text: bold } : undefined;
}

function rowsOf(table: Node): string[] {
  const rows = table.children.flatMap(({ children }) => children);
  const [names = [], ...body] = rows.map(({ children }) => children.map(textOf));
  const labelled = (cell: string, column: number): string =>
    [clip(names[column] ?? "", LONGEST_LABEL), cell].filter(Boolean).join(": ");
  return body.map((cells) =>
    cells.flatMap((cell, column) => (cell ? labelled(cell, column) : [])).join("; "),
  );
}

function isCommands({ info, content }: Node): boolean {
  const { length } = linesOf(content);
  return length === 1 || (SHELL.test(info) && length <= MOST_COMMANDS);
}

function linesOf(code: string): string[] {
  return code.replaceAll("\\\n", " ").split("\n").map(oneLine).filter(Boolean);
}

function asCode(line: string): string {
  return line.includes("`") ? `\`\` ${line} \`\`` : `\`${line}\``;
}

/** "2. 🔧 **Build:**" becomes "Build". */
function asLabel(heading: string): string {
  const plain = oneLine(heading.replace(/\*\*|__|\p{Extended_Pictographic}\uFE0F?/gu, ""));
  return plain.replace(/^\d+[.)] |[:：]$/g, "");
}

function fieldsOf(source: string): Record<string, string> {
  const comments = Array.from(source.matchAll(/<!--([^<>]*)-->/g), ([, inside = ""]) => inside.split("|"));
  const pairs = comments.flat().map((field) => /^(\w+): ?(.*)/.exec(oneLine(field)) ?? []);
  return Object.fromEntries(
    pairs.flatMap(([, key, value = ""]) => (key ? [[key.toLowerCase(), value]] : [])),
  );
}

function problemWith(text: string): string | undefined {
  if (BLANK_FIELD.test(text) || BLANK_LABEL.test(text)) return "not filled in";
  if (/^(?:@\S*[./]\S+ ?)+$|^\[[^\]]*\]\((?!https?:)[^)]*\)$/.test(text))
    return "only points to another file";
  return undefined;
}
