import { hash } from "node:crypto";
import { wordMatcher } from "./match.ts";

// Joiners (U+200C, U+200D) stay: Persian and emoji need them. So do the tag characters of a flag.
const SPACING = /[\s\p{Cc}\u202A-\u202E\u2066-\u2069]+/gu;
const HIDDEN_TAGS = /(?<![\u{1F3F4}\u{E0000}-\u{E007F}])[\u{E0000}-\u{E007F}]+/gu;
const QUOTES = /["'`‘’‚‛“”„‟«»‹›「」『』]/g;

/** Makes text safe as one line of a file, a commit message or a terminal. */
export function oneLine(text: string): string {
  return text.toWellFormed().replace(HIDDEN_TAGS, "").replace(SPACING, " ").trim();
}

/** Equal for texts that differ only in case, spacing, quote style or the final full stop. */
export function comparable(text: string): string {
  return oneLine(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(QUOTES, "")
    .replace(/[.。!]$/, "")
    .trim();
}

/** Like `comparable` with no spaces at all, for finding one text inside another in any script. */
export function searchable(text: string): string {
  return comparable(text).replaceAll(" ", "").replaceAll("ς", "σ");
}

/** The entries that `query` means: the one with that id or text, or those with its words, or with its letters. */
export function matchEntries<T extends { id?: string; text: string }>(
  entries: readonly T[],
  query: string,
): T[] {
  const byId = entries.filter(({ id }) => id === query);
  if (byId.length) return byId;
  const [exact, letters] = [comparable(query), searchable(query)];
  const strictestFirst = [
    (text: string) => comparable(text) === exact,
    wordMatcher(query),
    (text: string) => searchable(text).includes(letters),
  ];
  for (const test of letters ? strictestFirst : []) {
    const matches = entries.filter(({ text }) => test(text));
    if (matches.length) return matches;
  }
  return [];
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Quotes `word` for a shell, if it needs it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A git command for a message, in backticks. It names its folder, since people paste it inside their project. */
export function gitCommand(dir: string, args: string): string {
  return `\`git -C ${shellWord(dir)} ${args}\``;
}

export function digest(text: string): string {
  return hash("sha1", text).slice(0, 12);
}

/** The share of letter pairs that two texts have in common, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const [left, right] = [letterPairs(a), letterPairs(b)];
  const shared = [...left].filter((pair) => right.has(pair)).length;
  return (2 * shared) / (left.size + right.size || 1);
}

function letterPairs(text: string): Set<string> {
  const start = text.slice(0, 300).toLowerCase();
  return new Set(Array.from(start.slice(1), (_, index) => start.slice(index, index + 2)));
}

export function lineEnding(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

export function tail(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(1 - length).toWellFormed()}`;
}
