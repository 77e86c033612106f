import { lineEnding } from "../util/text.ts";
import type { Outline } from "./sections.ts";

/** Both files are edited and merged as a list of blocks, which keeps every byte that a change doesn't concern. */
export type Document = { lead: string; blocks: Block[]; tail: string; eol: string };

export type Block = {
  kind: "entry" | "heading" | "prose" | "field" | "comment";
  /** Identifies the block across versions of the file. */
  key: string;
  /** What the block says, without its markup. */
  text: string;
  source: string;
  /** The headings that it stands under, or in TOML its table. */
  outline: Outline;
  /** Set by the merge on an entry that was moved here from another section. */
  isMoved?: boolean;
  before?: Neighbour;
  after?: Neighbour;
};

/** The kind of block that stood next to this one, and the blank space between them. */
type Neighbour = { kind: Block["kind"]; gap: string };

/** A block's starting offset, and how to read it once its end is known. */
export type Start = { offset: number; read: (source: string) => Omit<Block, "source"> };

/** Cuts `text` so that each block runs up to the blank lines before the next. */
export function cut(text: string, starts: Start[]): Document {
  const blocks: Block[] = [];
  const repeats = new Map<string, number>();
  let end = 0;
  for (const [index, { offset, read }] of starts.entries()) {
    const source = withoutBlankLines(text.slice(offset, starts[index + 1]?.offset));
    const { kind, key, text: meaning, outline } = read(source);
    const repeat = repeats.get(key) ?? 0;
    repeats.set(key, repeat + 1);
    const block: Block = {
      kind,
      key: repeat ? `${repeat}:${key}` : key,
      text: meaning,
      source,
      outline,
    };
    const previous = blocks.at(-1);
    if (previous) {
      const gap = text.slice(end, offset);
      block.before = { kind: previous.kind, gap };
      previous.after = { kind, gap };
    }
    blocks.push(block);
    end = offset + source.length;
  }
  const lead = text.slice(0, starts[0]?.offset);
  return { lead, blocks, tail: blocks.length ? text.slice(end) : "", eol: lineEnding(text) };
}

function withoutBlankLines(source: string): string {
  let end = source.length;
  for (let at = end - 1; at >= 0 && " \t\r\n".includes(source.charAt(at)); at--) {
    if (source[at] === "\r" || source[at] === "\n") end = at;
  }
  return source.slice(0, end);
}

export function render({ lead, blocks, tail, eol }: Document): string {
  const body = blocks.map((block, index) => {
    const previous = blocks[index - 1];
    return previous ? gapBetween(previous, block, eol) + block.source : block.source;
  });
  return lead + body.join("") + tail;
}

/** Blocks keep the spacing that they had beside a block of the same kind. New neighbours get the usual one. */
function gapBetween(previous: Block, block: Block, eol: string): string {
  if (block.before?.kind === previous.kind) return block.before.gap;
  if (block.kind === "field" || block.kind === "comment") return eol;
  if (block.kind === "entry") {
    // Markdown reads "2. x" straight after a paragraph as more of the paragraph.
    const wouldJoin = previous.kind === "prose" && /^ *\d/.test(block.source);
    if (previous.after?.kind === "entry" && !wouldJoin) return previous.after.gap;
    if (previous.kind === "entry") return previous.before?.kind === "entry" ? previous.before.gap : eol;
  }
  const gap = block.before?.gap ?? eol;
  return /^(\r\n|\r|\n)$/.test(gap) ? gap + eol : gap;
}
