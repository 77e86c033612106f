import { searchable } from "../util/text.ts";
import { isFiller, OFFERS } from "./guards.ts";
import type { ExtractInput } from "./types.ts";

// A small model words a fact well, but is poor at seeing which sentence holds one. So code sorts the user's
// sentences by their wording. It points the model at the telling ones, and doubts what rests on the wrong ones.
// The wordings are mostly English. A sentence that has none of them is "plain", and is left to the model.

/** An "answer" is a few words in reply to the assistant, and has the `offer` that it answers. */
export type Sentence = { text: string; kind: Kind; offer?: string };
type Kind =
  "rule" | "personal" | "answer" | "plain" | "private" | "pasted" | "imagined" | "others" | "passing";

const DOUBTS: Partial<Record<Kind, string>> = {
  pasted: "It may be from text that the user pasted or quoted.",
  imagined: "It may be from a what-if or a role-play.",
  others: "It may be about someone else.",
  passing: "It may have been meant only for that answer.",
};

/** Pointing at more than this would only repeat the conversation. */
const MOST_POINTED = { mixed: 3, ofOneKind: 6, chars: 250 };
const SHORT_ANSWER_CHARS = 40;

const RULE =
  /\b(?:(?<!as )always|never|ever|from now on|(?:going|moving) forward|in (?:the )?future|no longer|any ?more|for good|as a rule|standard practice|(?:want|need|like) (?:you|us) to|stop|quit|forget|change of plan)\b/i;
/** With these, a sentence announces a rule or praises one, without stating it. */
const VAGUE = /\b(?:specific|a few|a couple|some|certain|focus on|hesitate|these|them|this)\b/i;
/** A value in quotes, as in "begin file names with 'test_'". */
const LITERAL = /\b(?:with|as|use|add the) ['"`‘“][^\s'"`‘“]+['"`’”](?!\w)/;
/** The first person, except where it is only the manners of a conversation, as in "I think" or "I'm glad". */
const PERSONAL =
  /\b(?:i|im|my|our|we|call me|j'ai|je|mon|mes|notre|ich|meine?|soy|tengo|mi|sou|tenho|meu|minha)\b(?!'ll|'d| (?:want|need|think|can(?!')\b|should|don't (?:think|und)|read|hope|see|mean)|(?:'m| am) (?:glad|here|sure|conf|look|try|wond))|我|私/i;
const NEWS = /\b(?:first (?:day|week)|new job|switched|moved|sold|bought|passed|finished)\b/i;
const ACCEPTS = /^\W*(?:yes|yeah|yep|sure|ok(?:ay)?|please|sounds good|go ahead)\b/i;
const ENGLISH = /\b(?:the|an?|is|was|to|and|of|it|this|that|you)\b/i;

const OTHERS = /^\W*(?:my|a|our) (?:neighbou?r|colleague|co-?worker|friend|client)\b(?!.*\b(?:i|we)\b)/i;
const WHAT_IF =
  /^\W*(?:suppose|imagine)\b|\b(?:hypothetical(?:ly)?|let'?s say|what if|if i (?:were|was|had|ever(?=.*\bwould\b)))\b/i;
const ROLE_PLAY = /\b(?:pretend|role-?play|let'?s play|in character|rehearse)\b/i;
const IMPERSONAL_QUESTION =
  /^(?!.*\b(?:i|me|my|we|our)\b)\W*(?:wh[a-z]+|how|can|could|would|will|should|is|are|do|does|if)\b.*\?["”]?$/i;
const THIS_ANSWER =
  /\b(?:(?:previous|last|your) (?:answer|response|reply|message)|this (?:time|one)|make it)\b/i;

const OFF_THE_RECORD =
  /off the record|^\W*(?:just )?between us|\b(?:do ?n[o'’]t|never) (?:save|store|keep|record|remember) (?:any of )?(?:this|that|it)(?: please)?\s*(?:\p{P}|$)/iu;
/** This can also be a rule, as in "never store passwords". */
const DONT_KEEP = /between us|\b(?:do ?n[o'’]t|never) (?:save|store|keep|record|remember)/i;

/** Words such as "Summarise this mail:", after which the text is someone else's. */
const HANDS_OVER =
  /\b(?:summar|sum up|tl;?dr|translate|review|proofread|reply to|explain|what does|(?<!\bI )(?:says?|said|wrote)\b)[^\n:?]{0,80}(?::(?=\s*[\n'"‘“])|\bthis\b[^\n:?]{0,40}\?(?=\s*\n)|(?=\n\n#))/i;
/** Pasted text ends at its closing mark, or else at a paragraph that plainly returns to the user. */
const PASTED = /^\s*(?:```[\s\S]*?```|['"‘“][\s\S]*['"’”]|[\s\S]*?(?=\n\n(?:also|btw|by the way|oh)\b|$))/i;

/** One plain clause in English. Whatever else a user writes goes to the model. */
const TRIVIA = /^\s*(?:(?:and|but|so) )?(?:what|who|when|where|why|how|which)\b[\w '’-]{1,120}\?\s*$/i;
const NOT_TRIVIA =
  /\b(?:i|im|ive|me|my|mine|myself|we|us|ours?|you|your|u|always|never|again|not|instead|(?:how|what) about)\b/i;

/** The user's sentences, in order. */
export function sentencesOf({ context, messages }: ExtractInput): Sentence[] {
  return messages.flatMap(({ role, content }, index): Sentence[] => {
    if (role !== "user") return [];
    const before = messages[index - 1] ?? context.at(-1);
    const offer = before?.role === "assistant" && split(before.content).findLast((text) => OFFERS.test(text));
    const isShort = isFiller(content) || (content.length <= SHORT_ANSWER_CHARS && ACCEPTS.test(content));
    if (offer && isShort && !OFF_THE_RECORD.test(content)) return [{ text: content, kind: "answer", offer }];

    const lead = HANDS_OVER.exec(content);
    if (!lead) return sorted(content);
    const start = lead.index + lead[0].length;
    const [pasted = ""] = PASTED.exec(content.slice(start)) ?? [];
    return [
      ...sorted(content.slice(0, start)),
      { text: pasted, kind: "pasted" },
      ...sorted(content.slice(start + pasted.length)),
    ];
  });
}

function split(message: string): string[] {
  return message.split(/(?<=[.!?])\s+|(?<=[。！？])|\n/).filter((text) => text.trim());
}

function sorted(message: string): Sentence[] {
  const texts = split(message);
  const playStarts = texts.findIndex((text) => ROLE_PLAY.test(text));
  // "Don't save that." is about the sentence before it, or the one after if it comes first.
  const withheld = texts.flatMap((text, index) => (isBareRequest(text) ? Math.abs(index - 1) : []));
  return texts.map((text, index) => {
    if (OFF_THE_RECORD.test(text) || withheld.includes(index)) return { text, kind: "private" };
    return { text, kind: playStarts >= 0 && index >= playStarts ? "imagined" : kindOf(text) };
  });
}

function kindOf(text: string): Kind {
  if (WHAT_IF.test(text)) return "imagined";
  if (OTHERS.test(text)) return "others";
  if (RULE.test(text) && !VAGUE.test(text)) return "rule";
  if (RULE.test(text) && !LITERAL.test(text)) return "plain";
  if (THIS_ANSWER.test(text) || IMPERSONAL_QUESTION.test(text)) return "passing";
  // "How do I…?" tells nothing, but a clause before it may.
  const statement = /[?？]$/.test(text)
    ? text
        .split(/[,，、]/)
        .slice(0, -1)
        .join()
    : text;
  if (LITERAL.test(statement)) return "rule";
  return PERSONAL.test(statement) || NEWS.test(statement) ? "personal" : "plain";
}

/** Whether `text` asks that something isn't kept, and says nothing else. */
export function isBareRequest(text: string): boolean {
  return OFF_THE_RECORD.test(text) && isFiller(text.replace(OFF_THE_RECORD, ""));
}

export function mayBePrivate({ text, kind }: Sentence): boolean {
  return kind === "private" || DONT_KEEP.test(text);
}

export function isTelling({ kind }: Sentence): boolean {
  return kind === "rule" || kind === "personal" || kind === "answer";
}

/** Whether a sentence is in English, and has none of the usual wordings of a rule or a fact. */
export function isUnremarkable(sentence: Sentence): boolean {
  return !isTelling(sentence) && ENGLISH.test(sentence.text);
}

/** Whether the user only greeted, thanked or asked for general knowledge, so that no model need read it. */
export function holdsNothing(sentences: Sentence[]): boolean {
  const isTrivia = (text: string): boolean => TRIVIA.test(text) && !NOT_TRIVIA.test(text);
  return sentences.every(({ text, kind }) => kind !== "answer" && (isFiller(text) || isTrivia(text)));
}

/** The few sentences that most likely hold a rule or a fact. Among many, the personal ones are mostly chatter. */
export function mostTelling(sentences: Sentence[]): string[] {
  const telling = sentences.flatMap(({ text, kind, offer = "" }) => {
    if (RULE.test(offer) && ACCEPTS.test(text)) return { text: `${offer} ${text}`, kind: "rule" };
    return kind === "rule" || kind === "personal" ? { text, kind } : [];
  });
  const short = telling.filter(({ text }) => text.length <= MOST_POINTED.chars);
  const rules = short.filter(({ kind }) => kind === "rule");
  const chosen = short.length > MOST_POINTED.mixed && rules.length ? rules : short;
  return chosen.length <= MOST_POINTED.ofOneKind ? chosen.map(({ text }) => text) : [];
}

/** The sentences that a quote is part of, or that are part of it. */
export function quotedBy(quote: string, sentences: Sentence[]): Sentence[] {
  return sentences.filter(({ text }) => isEitherInOther(quote, text));
}

/** The user's "yes", if `quote` is of the offer that it accepts. */
export function acceptanceOf(quote: string, sentences: Sentence[]): string | undefined {
  return sentences.findLast(({ text, offer = "" }) => isEitherInOther(quote, offer) && ACCEPTS.test(text))
    ?.text;
}

function isEitherInOther(...texts: [string, string]): boolean {
  const [a, b] = texts.map(searchable);
  return Boolean(a && b && (a.includes(b) || b.includes(a)));
}

/** Why a change that rests on these sentences should wait for a person, if they give cause. */
export function doubtAbout(sentences: Sentence[]): string | undefined {
  if (sentences.some(({ kind }) => kind === "pasted")) return DOUBTS.pasted;
  const doubts = sentences.map(({ kind }) => DOUBTS[kind]);
  return doubts.every(Boolean) ? doubts[0] : undefined;
}
