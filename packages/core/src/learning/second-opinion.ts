import { list, object, quote } from "./extractor-prompt.ts";
import type { Question } from "./types.ts";

// Wording can't show that "Vive en Oslo" outdates "Lives in Porto". A capable model can tell, and a small one
// only guesses, so the question also holds pairs whose answers are known. One wrong answer voids the rest.

export type Pair = { old: string; text: string };

const KNOWN: (Pair & { isOutdated: boolean })[] = [
  { old: "Speaks Dutch", text: "Speaks Greek", isOutdated: false },
  { old: "Has one child", text: "Has two children", isOutdated: true },
  { old: "Sister lives in Oslo", text: "Lives in Bergen", isOutdated: false },
  { old: "Is job hunting", text: "Was hired", isOutdated: true },
  { old: "Plays chess", text: "Plays golf", isOutdated: false },
];

const INSTRUCTIONS =
  'For each pair of notes on one person, say whether the new note makes the old one out of date. Reply in JSON, as {"outdated":[one boolean for each pair]}.';
const SCHEMA = object({ outdated: list({ type: "boolean" }) });

/** The pairs whose old entry is out of date. None is, if the model can't show that it can tell. */
export async function confirmOutdated<T extends Pair>(
  pairs: T[],
  ask: (question: Question) => Promise<unknown>,
): Promise<T[]> {
  if (!pairs.length) return [];
  const all = [...KNOWN, ...pairs];
  const prompt = all.map(({ old, text }) => `{"old":${quote(old)},"new":${quote(text)}}`).join("\n");
  // After a failure the removals wait as proposals, so nothing is lost.
  const reply = await ask({ system: INSTRUCTIONS, prompt, schema: SCHEMA }).catch(() => "");
  const written = typeof reply === "string" ? reply : JSON.stringify(reply ?? "");
  const booleans = written.match(/\[[\s,]*(?:(?:true|false)[\s,]*)+\]/g)?.at(-1) ?? "";
  const answers = booleans.match(/true|false/g)?.map((answer) => answer === "true") ?? [];
  const canTell =
    answers.length === all.length && KNOWN.every(({ isOutdated }, index) => answers[index] === isOutdated);
  return canTell ? pairs.filter((_, index) => answers[KNOWN.length + index]) : [];
}
