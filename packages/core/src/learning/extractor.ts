import { jsonrepair } from "jsonrepair";
import * as v from "valibot";
import type { Change } from "../documents/change.ts";
import { type Entry, entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import { wordMatcher } from "../util/match.ts";
import { searchable, similarity } from "../util/text.ts";
import { isStopWord, wordsOf } from "../util/words.ts";
import { question } from "./extractor-prompt.ts";
import { isFiller, OFFERS } from "./guards.ts";
import type { Message } from "./turns.ts";
import { type Extract, type ExtractInput, type Question, UnusableReply } from "./types.ts";

/** Texts this similar are about the same sort of thing. */
const ALIKE = 0.5;
const MOST_TRIES = 5;
const STEM_CHARS = 4;

/** The list of changes without the object around it. */
const BARE_LIST = /^(?:```\w*\s+)?(\[\s*(?:\{\s*"(?!changes)[\s\S]*)?\])(?:\s+```)?$/;

const OFF_THE_RECORD =
  /off the record|between us|\b(?:do ?n[o'’]t|never) (?:save|store|keep|record|remember)/i;
/** One plain clause in English. Whatever else a user writes goes to the model. */
const QUESTION = /^\s*(?:(?:and|but|so) )?(?:what|who|when|where|why|how|which)\b[\w '’-]{1,120}\?\s*$/i;
const PERSONAL =
  /\b(?:i|im|ive|me|my|mine|myself|we|us|ours?|you|your|u|always|never|again|not|instead|(?:how|what) about)\b/i;

// Not every provider enforces the schema, so a field that is missing or of another type gets a harmless default.
const text = v.fallback(v.pipe(v.string(), v.trim()), "");
const Item = v.object({
  op: v.pipe(text, v.toLowerCase()),
  evidence: text,
  text,
  /** The entry most like `text`, copied out. Small models copy reliably, but pick numbers at random. */
  closest: text,
  /** Whether that entry can no longer hold. */
  conflict: v.fallback(v.boolean(), false),
  section: text,
  cues: text,
});
const Identity = v.object({ evidence: text, ...v.entriesFromList(SPARK_FIELDS, text) });
const Reply = v.object({
  count: v.optional(v.unknown()),
  changes: v.array(v.fallback(Item, v.parse(Item, {}))),
  identity: v.fallback(v.array(Identity), []),
  expendable: v.fallback(v.array(text), []),
});

type Item = v.InferOutput<typeof Item>;
type Proposed = Change & { doubt?: string };

/** The default extractor, over any way of asking a model. */
export function extractWith(ask: (question: Question) => Promise<unknown>): Extract {
  return async (input) => {
    if (holdsNothing(input)) return [];
    const reply = readReply(await ask(question(input)));
    const changes: Proposed[] = toIdentity(reply.identity.at(-1), input);
    // A small model may rightly count nothing, and list something all the same.
    const isUncounted = reply.count === 0;
    // Even a proposal would put it in the repository.
    if (isUncounted && input.messages.some(({ content }) => OFF_THE_RECORD.test(content))) return changes;
    // A later item may correct or take back an earlier one.
    let { entries } = input;
    for (const item of reply.changes) {
      const evidence = exactQuote(item.evidence, input.messages);
      for (const change of toChanges({ ...item, evidence: evidence ?? item.evidence }, entries)) {
        if ("text" in change && isAssistants(change.text, input))
          change.doubt = "It may be what the assistant said, and not the user.";
        if (isUncounted) change.doubt ??= "The model also said that there was nothing to keep.";
        changes.push(change);
        if (!evidence || change.doubt) continue;
        if ("id" in change) entries = entries.filter(({ id }) => id !== change.id);
        if ("text" in change)
          entries = [...entries, { id: entryId(change.text), section: "", text: change.text }];
      }
    }
    const ranked = input.crowded ? reply.expendable.flatMap((copy) => copiedEntry(entries, copy) ?? []) : [];
    return [...changes, ...ranked.map(({ id }) => ({ op: "expendable" as const, id }))];
  };
}

function readReply(answer: unknown): v.InferOutput<typeof Reply> {
  for (const candidate of typeof answer === "string" ? jsonIn(answer) : [answer]) {
    const parsed = v.safeParse(Reply, candidate);
    if (parsed.success) return parsed.output;
  }
  if (typeof answer === "string" && !answer.trim()) throw new Error("The model's reply is empty.");
  throw new UnusableReply('The model\'s reply has no "changes" list.');
}

/** What may be the reply, in a text that can have reasoning before it, a fence around it and remarks after it. */
function* jsonIn(text: string): Generator<unknown> {
  const answer = text
    .replace(/^[\s\S]*<\/(?:think|thinking|reasoning)>|<think>[\s\S]*/, "")
    .trim()
    .replace(BARE_LIST, '{"changes":$1}');
  const positions = (pattern: RegExp): number[] => Array.from(answer.matchAll(pattern), ({ index }) => index);
  const ends = Array.from(
    answer.matchAll(/\](?:[^{}[\]]|\{[^{}[\]]*\})*\}/g),
    (match) => match.index + match[0].length,
  );
  // From the last, since a model that reasons without tags may write drafts first.
  for (const key of positions(/changes["']?\s*:\s*\[/g)
    .reverse()
    .slice(0, MOST_TRIES)) {
    const starts = positions(/\{/g).filter((index) => index < key);
    // The list must have been closed: a reply that was cut off isn't to be repaired into a shorter one.
    for (const start of starts.reverse().slice(0, MOST_TRIES)) {
      for (const end of ends
        .filter((index) => index > key)
        .reverse()
        .slice(0, MOST_TRIES)) {
        try {
          yield* [JSON.parse(jsonrepair(answer.slice(start, end)))].flat();
        } catch {
          // One of the braces was part of a remark.
        }
      }
    }
  }
}

/** Whether the user only greeted, thanked or asked for general knowledge, so that no model need read it. */
function holdsNothing({ context, messages }: ExtractInput): boolean {
  return messages.every(({ role, content }, index) => {
    if (role !== "user") return true;
    const before = messages[index - 1] ?? context.at(-1);
    if (before?.role === "assistant" && OFFERS.test(before.content)) return false;
    return content
      .split(/(?<=[.!?])\s|\n/)
      .every((sentence) => isFiller(sentence) || (QUESTION.test(sentence) && !PERSONAL.test(sentence)));
  });
}

function toChanges(
  { op, evidence, text, closest, conflict, section, cues }: Item,
  entries: Entry[],
): Proposed[] {
  const copied = copiedEntry(entries, closest);
  if (op === "remove") {
    const likely = copied ?? copiedEntry(entries, text) ?? likeliestEntry(entries, closest || text);
    const doubt = likely && !copied && "The model may have meant another entry.";
    return [{ op, id: likely?.id ?? closest, evidence, ...(doubt && { doubt }) }];
  }
  const fact = { text, evidence, ...(cues && { cues: cues.split(/[\s,，、;]+/).filter(Boolean) }) };
  // The guards refuse an unknown op, and say so.
  const addition = { op: op as "add", section: section || DEFAULT_SECTION, ...fact };
  if (op !== "add" || !conflict || entryId(closest) === entryId(text)) return [addition];

  const target = copied ?? likeliestEntry(entries, closest) ?? likeliestEntry(entries, text);
  if (!target || target.id === entryId(text)) return [addition];
  if (copied && !hasRival(entries, target, text) && isRelated(target.text, text, `${evidence} ${cues}`))
    return [{ op: "update", id: target.id, ...fact }];
  // The new fact isn't in doubt, so only the loss of the old one waits.
  return [addition, { op: "remove", id: target.id, evidence, doubt: `It may be outdated by "${text}".` }];
}

/** Whether `text` could be about the same thing as `old`: they read alike, or half of its words come up. */
function isRelated(old: string, text: string, grounds: string): boolean {
  const opening = (words: string): string => wordsOf(words).slice(0, 2).join(" ");
  return (
    opening(old) === opening(text) ||
    similarity(old, text) >= ALIKE ||
    overlap(old, `${text} ${grounds}`) >= ALIKE
  );
}

/** Whether `text` has words of the assistant's and none of the user's, other than by accepting an offer. */
function isAssistants(text: string, { context, messages }: ExtractInput): boolean {
  const read = messages.slice(0, messages.findLastIndex(({ role }) => role === "user") + 1);
  const sources = [...context, ...read].filter(({ content }) => overlap(text, content) > 0);
  return sources.length > 0 && sources.every(({ role, content }) => role !== "user" && !OFFERS.test(content));
}

/** The share of `text`'s words that `other` has. Only their starts are compared, which does for other forms of a word. */
function overlap(text: string, other: string): number {
  const stems = (words: string): string[] =>
    wordsOf(words).flatMap((word) => (isStopWord(word) ? [] : word.slice(0, STEM_CHARS)));
  const [own, others] = [stems(text), new Set(stems(other))];
  return own.filter((stem) => others.has(stem)).length / (own.length || 1);
}

/**
 * The entry that a model meant by `copy`, which may be cut short but not reworded. Entries can differ by one
 * letter, so a near match is only a guess, and a wrong guess overwrites a true entry.
 */
function copiedEntry(entries: Entry[], copy: string): Entry | undefined {
  const part = searchable(copy);
  const whole = entries.find(({ text }) => searchable(text) === part);
  if (whole || !part) return whole;
  const [only, another] = entries.filter(({ text }) => searchable(text).includes(part));
  return only && !another && part.length * 2 >= searchable(only.text).length ? only : undefined;
}

function likeliestEntry(entries: Entry[], paraphrase: string): Entry | undefined {
  const scored = entries.map((entry) => ({ entry, score: similarity(entry.text, paraphrase) }));
  return scored.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score)[0]?.entry;
}

/**
 * Among entries that look alike, small models often name the wrong one. An entry that holds all of the new text
 * is no rival: "Sister lives in Oslo" isn't what "Lives in Oslo" corrects.
 */
function hasRival(entries: Entry[], target: Entry, text: string): boolean {
  const bar = Math.max(ALIKE, similarity(target.text, text));
  return entries.some(
    (entry) => similarity(entry.text, text) > bar && !searchable(entry.text).includes(searchable(text)),
  );
}

/**
 * Models drop or change a word as they quote. This gives the longest part of `quote` that the user really
 * wrote, if that is at least half of it. "Yes" stands for the whole of an answer such as "Yes please".
 */
function exactQuote(quote: string, messages: Message[]): string | undefined {
  const said = messages.filter(({ role }) => role === "user").map(({ content }) => content);
  const answer = said.findLast((text) => isFiller(text) && searchable(text).startsWith(searchable(quote)));
  if (answer && quote) return answer;

  const spellings = said.map(searchable);
  const pieces = Array.from(
    new Intl.Segmenter("en", { granularity: "word" }).segment(quote),
    ({ segment }) => segment,
  );
  let longest = "";
  let start = 0;
  for (let end = 1; end <= pieces.length; end++) {
    const run = pieces.slice(start, end).join("").trim();
    if (spellings.some((message) => message.includes(searchable(run)))) longest = run;
    else start++;
  }
  return longest && longest.length * 2 >= quote.length ? longest : undefined;
}

function toIdentity(
  identity: v.InferOutput<typeof Identity> | undefined,
  { spark, context, messages }: ExtractInput,
): Change[] {
  if (!identity?.callsign || identity.callsign === spark?.callsign) return [];
  const isNamed = wordMatcher(identity.callsign);
  if (![...context, ...messages].some(({ content }) => isNamed(content))) return [];
  const given = SPARK_FIELDS.filter((field) => identity[field]).map((field) => [field, identity[field]]);
  return [
    {
      op: "identity",
      spark: { ...spark, ...Object.fromEntries(given) } as Spark,
      evidence: identity.evidence,
    },
  ];
}
