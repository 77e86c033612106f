import type { Change } from "../documents/change.ts";
import { type Entry, entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import { wordMatcher } from "../util/match.ts";
import { searchable } from "../util/text.ts";
import { overlap } from "../util/words.ts";
import { isFromExamples, question } from "./extractor-prompt.ts";
import { type Identity, type Item, type Reply, readReply } from "./extractor-reply.ts";
import { isFiller, OFFERS } from "./guards.ts";
import { copiedEntry, likeliestEntry, outdatedBy } from "./outdated.ts";
import { confirmOutdated, type Pair } from "./second-opinion.ts";
import {
  acceptanceOf,
  doubtAbout,
  holdsNothing,
  isBareRequest,
  isTelling,
  isUnremarkable,
  mayBePrivate,
  mostTelling,
  quotedBy,
  type Sentence,
  sentencesOf,
} from "./sentences.ts";
import type { Message } from "./turns.ts";
import type { Extract, ExtractInput, Question } from "./types.ts";

const WITHDRAWS = /^no longer\b|\b(?:forget|wipe|erase)\b/i;
const OF_THE_MOMENT =
  /^(?:asks?|requests?) (?:for|if|about|how|what)\b|\b(?:fails|crashes|encountered)\b|\?$/i;

type Proposed = Change & { doubt?: string };
/** What one item of the reply comes to. If a second opinion confirms `unsure`, its update takes their place. */
type Reading = { changes: Proposed[]; unsure?: Pair & { update: Change } };

/** The default extractor, over any way of asking a model. */
export function extractWith(ask: (question: Question) => Promise<unknown>): Extract {
  return async (input) => {
    const sentences = sentencesOf(input);
    if (holdsNothing(sentences)) return [];
    const reply = readReply(await ask(question(input, mostTelling(sentences))));
    const identity = toIdentity(reply.identity.at(-1), input);
    // A small model may rightly count nothing, and list something all the same.
    if (reply.count === 0 && sentences.some(mayBePrivate)) return identity;

    const { readings, entries } = readItems(reply, sentences, input);
    const confirmed = await confirmOutdated(
      readings.flatMap(({ unsure }) => unsure ?? []),
      ask,
    );
    const ranked = input.crowded ? reply.expendable.flatMap((copy) => copiedEntry(entries, copy) ?? []) : [];
    return [
      ...identity,
      ...readings.flatMap(({ changes, unsure }) =>
        unsure && confirmed.includes(unsure) ? unsure.update : changes,
      ),
      ...ranked.map(({ id }) => ({ op: "expendable" as const, id })),
    ];
  };
}

/** Reads each item against the entries as the earlier ones leave them, since it may correct or take back one of those. */
function readItems(
  reply: Reply,
  sentences: Sentence[],
  input: ExtractInput,
): { readings: Reading[]; entries: Entry[] } {
  const readings: Reading[] = [];
  let { entries } = input;
  for (const item of reply.changes) {
    const evidence = exactQuote(item.evidence, input.messages) ?? acceptanceOf(item.evidence, sentences);
    const quoted = quotedBy(evidence ?? "", sentences);
    // Even a proposal would put its words in the repository.
    const wouldRepeat = item.text || !isBareRequest(item.evidence);
    if (wouldRepeat && quoted.some(({ kind }) => kind === "private")) continue;

    const said = quoted.map(({ text }) => text).join(" ");
    const reading = toChanges({ ...item, evidence: evidence ?? item.evidence }, said, entries);
    const doubt = doubtAbout(quoted) ?? doubtAboutItem(item, quoted, reply.count, { ...input, entries });
    readings.push(doubt ? { changes: reading.changes.map((change) => ({ ...change, doubt })) } : reading);
    if (evidence && !doubt) entries = reading.changes.reduce(withChange, entries);
  }
  return { readings, entries };
}

function withChange(entries: Entry[], change: Proposed): Entry[] {
  if (change.doubt) return entries;
  const kept = entries.filter(({ id }) => !("id" in change) || id !== change.id);
  return "text" in change ? [...kept, { id: entryId(change.text), section: "", text: change.text }] : kept;
}

/** The slips that small models make. */
function doubtAboutItem(
  { text, closest }: Item,
  quoted: Sentence[],
  count: unknown,
  input: ExtractInput,
): string | undefined {
  if (isAssistants(text, input)) return "It may be what the assistant said, and not the user.";
  if (isFromExamples(text, input)) return "It may come from the examples that the model was shown.";
  if (OF_THE_MOMENT.test(text) && !quoted.some(({ kind }) => kind === "rule"))
    return "It reads as the task at hand.";
  if (count === 0 && !quoted.some(isTelling)) return "The model also said that there was nothing to keep.";
  if (input.rejected.some((rejected) => overlap(rejected, text) === 1))
    return "A person deleted something like this before.";
  if (!quoted.length || !quoted.every(isUnremarkable)) return undefined;
  if (!text && !quoted.some((said) => overlap(closest, said.text)))
    return "The user's words don't seem to be about it.";
  if (text && closest && !copiedEntry(input.entries, closest))
    return "The model made up a line of the profile, and the user's words don't read as a rule or a fact.";
  return undefined;
}

function toChanges(
  { op, evidence, text, closest, conflict, section, cues }: Item,
  said: string,
  entries: Entry[],
): Reading {
  const copied = copiedEntry(entries, closest);
  // Small models also call it a removal when they have a new fact.
  const isNewFact = text && !copiedEntry(entries, text) && !WITHDRAWS.test(`${text}\n${said}`);
  if (op === "remove" && !isNewFact) {
    const likely = copied ?? copiedEntry(entries, text) ?? likeliestEntry(entries, closest || text);
    const doubt = likely && !copied && "The model may have meant another entry.";
    return { changes: [{ op, id: likely?.id ?? closest, evidence, ...(doubt && { doubt }) }] };
  }
  const fact = { text, evidence, ...(cues && { cues: cues.split(/[\s,，、;]+/).filter(Boolean) }) };
  // The guards refuse an unknown op, and say so.
  const addition = {
    op: (op === "remove" ? "add" : op) as "add",
    section: section || DEFAULT_SECTION,
    ...fact,
  };
  const added = { changes: [addition] };
  // A model that didn't copy an entry hasn't compared the two, so its "no conflict" says nothing.
  if (addition.op !== "add" || !text || (!conflict && (copied || !closest))) return added;

  const outdated = outdatedBy({ closest, text, said, cues }, entries);
  if (!outdated || outdated.entry.id === entryId(text)) return added;
  const update = { op: "update" as const, id: outdated.entry.id, ...fact };
  if (outdated.isSure) return { changes: [update] };
  if (!conflict) return added;
  // The new fact isn't in doubt, so only the loss of the old one waits.
  const removal = {
    op: "remove" as const,
    id: update.id,
    evidence,
    doubt: `It may be outdated by "${text}".`,
  };
  return { changes: [addition, removal], unsure: copied && { old: copied.text, text, update } };
}

/** Whether `text` has words of the assistant's and none of the user's, other than by accepting an offer. */
function isAssistants(text: string, { context, messages }: ExtractInput): boolean {
  const read = messages.slice(0, messages.findLastIndex(({ role }) => role === "user") + 1);
  const sources = [...context, ...read].filter(({ content }) => overlap(text, content) > 0);
  return sources.length > 0 && sources.every(({ role, content }) => role !== "user" && !OFFERS.test(content));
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

function toIdentity(identity: Identity | undefined, { spark, context, messages }: ExtractInput): Change[] {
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
