import { searchable } from "../util/text.ts";
import type { Message } from "./types.ts";

const words = new Intl.Segmenter(undefined, { granularity: "word" });

/**
 * Models drop or change a word as they quote. This gives the longest part of `quote` that the user really
 * wrote, if that is at least half of it.
 */
export function exactQuote(quote: string, messages: Message[]): string | undefined {
  const said = messages.filter(({ role }) => role === "user").map(({ content }) => searchable(content));
  const pieces = Array.from(words.segment(quote), ({ segment }) => segment);
  let longest = "";
  let start = 0;
  for (let end = 1; end <= pieces.length; end++) {
    const run = pieces.slice(start, end).join("").trim();
    const letters = searchable(run);
    if (said.some((message) => message.includes(letters))) longest = run;
    else start++;
  }
  return longest.length * 2 >= quote.length ? longest : undefined;
}
