// How an entry is written as one Markdown list item, and read back.

import { clip, oneLine } from "../util/text.ts";

/** What is known of an entry besides its text. An archived line holds it in a trailing comment. */
export type Details = {
  /** Words that a message about the entry might hold. */
  cues: string[];
  /** When it was learned, as in "2027-01". */
  month?: string;
  /** The section that it was in before it was archived. */
  from?: string;
};

export const LIST_MARKER: RegExp = /^[ \t]*(?:[-*+]|\d+[.)])[ \t\u00A0]*/;

const MOST_CUES = 20;
const LONGEST_CUE = 40;

const OPENS_BLOCK = /^(?:[>\\]|<[a-z!?/]|```|~~~|#+(?:\s|$)|[-+*](?:\s|$)|[-*_ ]+$)/i;
const CODE_SPAN = /(?<!`)(`{1,8})(?!`)[\s\S]*?(?<!`)\1(?!`)/.source;
const CODE_OR_OPENING = new RegExp(`${CODE_SPAN}|<!--`, "g");
const CODE_OR_COMMENT = new RegExp(`${CODE_SPAN}|\\\\<!--| ?<!--[\\s\\S]*?(?:-->|$)`, "g");
const DETAILS =
  / <!-- (?=learned |from |cues: )(?:learned ([\d-]+)(?:; )?)?(?:from ([^;<>]+)(?:; )?)?(?:cues: ([^<>]*))? -->[ \t]*$/;

export function writeItem(marker: string, text: string, details?: Details): string {
  const escaped = escapeComments(text);
  return (
    marker +
    (text.startsWith("<!--") ? escaped : escapeStart(escaped)) +
    (details ? detailsComment(details) : "")
  );
}

export function readItem(source: string): string {
  const marker = LIST_MARKER.exec(source)?.[0] ?? "";
  const lines = source.slice(marker.length).split(/\r\n|\r|\n/);
  const dedent = (line: string): string =>
    line.slice(0, marker.length).trimStart() + line.slice(marker.length);
  const text = lines.map((line, index) => (index ? dedent(line) : line)).join("\n");
  return withoutComments(text)
    .trim()
    .replace(/^(\d*)\\(?=[>\\<`~#+*_.)-])/, "$1");
}

/** Keeps text that starts like a heading, list, quote, fence, rule or HTML block from becoming one. */
function escapeStart(text: string): string {
  return OPENS_BLOCK.test(text) ? `\\${text}` : text.replace(/^(\d+)(\\|[.)](?=\s|$))/, "$1\\$2");
}

/** Keeps a "<!--" that is part of what was said from opening a comment. */
export function escapeComments(text: string): string {
  return text.replace(CODE_OR_OPENING, (match, isCode) => (isCode ? match : `\\${match}`));
}

/** As in Markdown, "<!--" is only text inside code, after a backslash, or mid-line with nothing to close it. */
export function withoutComments(markdown: string): string {
  if (!markdown.includes("<!--")) return markdown;
  return markdown.replace(CODE_OR_COMMENT, (match, isCode, offset: number) => {
    if (isCode) return match;
    if (match === "\\<!--") return "<!--";
    const startsLine = /(^|[\r\n]) *$/.test(markdown.slice(Math.max(0, offset - 5), offset));
    if (!match.endsWith("-->") && !startsLine) return match;
    return match.startsWith(" ") && /\S/.test(markdown.charAt(offset + match.length)) ? " " : "";
  });
}

export function readDetails(source: string): Details {
  const [, month, from, cues] = DETAILS.exec(source) ?? [];
  return {
    cues: cues?.split(/\s*,\s*/).filter(Boolean) ?? [],
    month,
    from: from?.replace(/%([0-7][0-9a-f])/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16))),
  };
}

/** The item with other details in its comment, or with none. Any other comment on it stays. */
export function withDetails(source: string, details?: Details): string {
  return source.replace(DETAILS, "") + (details ? detailsComment(details) : "");
}

function detailsComment({ cues, month, from }: Details): string {
  const section = from?.replace(/[%;<>`]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
  const parts = [
    month && `learned ${month}`,
    section && `from ${section}`,
    cues.length && `cues: ${cues.join(", ")}`,
  ];
  return parts.some(Boolean) ? ` <!-- ${parts.filter(Boolean).join("; ")} -->` : "";
}

/** Cues as they can be stored: few, short, and with nothing that could end a comment or a list of them. */
export function cleanCues(cues: readonly string[] = []): string[] {
  const words = cues.flatMap((cue) => cue.split(",")).map((cue) => oneLine(cue.replace(/[;<>`]/g, " ")));
  return [...new Set(words.filter(Boolean))].slice(0, MOST_CUES).map((cue) => clip(cue, LONGEST_CUE));
}
