import type { Change } from "../documents/change.ts";
import { type Entry, entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import { wordMatcher } from "../util/match.ts";
import { searchable } from "../util/text.ts";
import { overlap } from "../util/words.ts";
import { isFromExamples, question } from "./extractor-prompt.ts";
import { type Identity, type Item, readReply } from "./extractor-reply.ts";
import { isFiller, OFFERS } from "./guards.ts";
import { copiedEntry, likeliestEntry, outdatedBy } from "./outdated.ts";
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

const WITHDRAWS = /^no longer\b|\bforget\b/i;
const OF_THE_MOMENT =
  /^(?:asks?|requests?) (?:for|if|about|how|what)\b|\b(?:fails|crashes|encountered)\b|\?$/i;

type Proposed = Change & { doubt?: string };

/** The default extractor, over any way of asking a model. */
export function extractWith(ask: (question: Question) => Promise<unknown>): Extract {
  return async (input) => {
    const sentences = sentencesOf(input);
    if (holdsNothing(sentences)) return [];
    const reply = readReply(await ask(question(input, mostTelling(sentences))));
    const changes: Proposed[] = toIdentity(reply.identity.at(-1), input);
    // A small model may rightly count nothing, and list something all the same.
    if (reply.count === 0 && sentences.some(mayBePrivate)) return changes;
    // A later item may correct or take back an earlier one.
    let { entries } = input;
    for (const item of reply.changes) {
      const evidence = exactQuote(item.evidence, input.messages) ?? acceptanceOf(item.evidence, sentences);
      const quoted = quotedBy(evidence ?? "", sentences);
      // Even a proposal would put its words in the repository.
      if ((item.text || !isBareRequest(item.evidence)) && quoted.some(({ kind }) => kind === "private"))
        continue;
      const said = quoted.map(({ text }) => text).join(" ");
      const doubt = doubtAbout(quoted) ?? doubtAboutItem(item, quoted, reply.count, { ...input, entries });
      for (const made of toChanges({ ...item, evidence: evidence ?? item.evidence }, said, entries)) {
        const change = doubt ? { ...made, doubt } : made;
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
): Proposed[] {
  const copied = copiedEntry(entries, closest);
  // Small models also call it a removal when they have a new fact.
  const isNewFact = text && !copiedEntry(entries, text) && !WITHDRAWS.test(`${text}\n${said}`);
  if (op === "remove" && !isNewFact) {
    const likely = copied ?? copiedEntry(entries, text) ?? likeliestEntry(entries, closest || text);
    const doubt = likely && !copied && "The model may have meant another entry.";
    return [{ op, id: likely?.id ?? closest, evidence, ...(doubt && { doubt }) }];
  }
  const fact = { text, evidence, ...(cues && { cues: cues.split(/[\s,，、;]+/).filter(Boolean) }) };
  // The guards refuse an unknown op, and say so.
  const addition = {
    op: (op === "remove" ? "add" : op) as "add",
    section: section || DEFAULT_SECTION,
    ...fact,
  };
  // A model that didn't copy an entry hasn't compared the two, so its "no conflict" says nothing.
  if (addition.op !== "add" || !text || (!conflict && (copied || !closest))) return [addition];

  const outdated = outdatedBy({ closest, text, said, cues }, entries);
  if (!outdated || outdated.entry.id === entryId(text)) return [addition];
  const { id } = outdated.entry;
  if (outdated.isSure) return [{ op: "update", id, ...fact }];
  if (!conflict) return [addition];
  // The new fact isn't in doubt, so only the loss of the old one waits.
  return [addition, { op: "remove", id, evidence, doubt: `It may be outdated by "${text}".` }];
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
