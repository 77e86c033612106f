import type { Entry } from "../documents/profile.ts";
import { searchable, similarity } from "../util/text.ts";
import { overlap, stemsOf, wordsOf } from "../util/words.ts";

// A small model calls most new facts a conflict, and often rewords or makes up the entry that they conflict with.
// So its claim is only a lead. An entry is replaced when the wording bears that out, and otherwise a person decides.
//
// An entry is read as values in a frame. "Always use Jira for planning" has the value "jira" in the frame "plan",
// so "Prefers Trello for planning" can replace it, and "Use Slack for chat" can't.

/** A model's claim that `text` replaces `closest`. `said` is the user's sentence. */
export type Claim = { closest: string; text: string; said: string; cues: string };

/** Texts this similar are about the same sort of thing. */
const ALIKE = 0.5;
/** A frame this long is specific enough to find its entry without the model's help. */
const LONG_FRAME = 3;

/** A second allergy doesn't end the first. */
const ADDS_UP =
  /\b(?:adds?|imports?|includes?|attach(?:es)?|likes?|loves?|enjoys?|dislikes?|hates?|avoids?|plays?|speaks?|allerg\w*|has an?|owns?)\b/i;
const BESIDE =
  /\b(?:too\W*$|as well|also (?!,)|alongside|next to|staying|visiting|for (?:\w+ ){1,3}(?:days|weeks))/i;
const REPLACES = /\b(?:instead|rather than|switch\w*|replac\w+|no longer|any ?more)\b/i;
const FINISHED = /\b(?:passed|finished|completed|done|over|finally|graduated)\b/i;
const CHANGED =
  /\b(?:not|now(?! on)|only|actually|new|first (?:day|week)|moved|changed?|stop\w*|quit)\b|n['’]t\b/i;
/** The words after these are what the user has given up. */
const GIVEN_UP =
  /\b(?:instead of|rather than|no longer|not|off|quit|sold|stopped|dropped|ditched|gave up|done with|(?:switched|moved) from)\s+((?:[\w'-]+ ?){1,3})/gi;

/** After the first word: a name, a number, an identifier or a word in quotes. An acronym such as "IDE" is none. */
const VALUE = /(?<=\s)(?!\p{Lu}{2,4}s?\b)(?:\S*[\p{Lu}\p{N}_@]\S*|['"`]\S+['"`])/gu;
const IDENTIFIER = /[_@]|\s['"`]/;
const SYNONYMS: [RegExp, string][] = [
  [/\b(?:begin|prefix)\w*/gi, "start"],
  [/\bsuffix\w*/gi, "end"],
  [/\b(?:moved to|based in)\b/gi, "lives in"],
  [/\bworks? (?:at|for)\b/gi, "employer"],
  [/\b(?:always|use[sd]?|using|user|prefer\w*|primar\w+|main|default|wants?|now|currently)\b/gi, ""],
];

/** The entry that the claim is about, and whether it is safe to replace. */
export function outdatedBy(claim: Claim, entries: Entry[]): { entry: Entry; isSure: boolean } | undefined {
  const { closest, text } = claim;
  const only = (test: (old: string, claim: Claim) => boolean): Entry | undefined => {
    const [entry, another] = entries.filter((one) => test(one.text, claim));
    return another ? undefined : entry;
  };
  const copied = copiedEntry(entries, closest);
  const trusted =
    copied && !hasRival(entries, copied, text) && isRelated(copied.text, claim) ? copied : undefined;
  const sure = trusted ?? only(hasNewValue) ?? only(isGivenUp) ?? only(isRewordedWithNewValue);
  const entry = sure ?? copied ?? likeliestEntry(entries, closest) ?? likeliestEntry(entries, text);
  return entry && { entry, isSure: Boolean(sure) };
}

/** Whether the two are about the same thing, and don't look like a pair that can both hold. */
function isRelated(old: string, { text, said, cues }: Claim): boolean {
  const opening = (words: string): string => wordsOf(words).slice(0, 2).join(" ");
  const isAlike = similarity(old, text) >= ALIKE || overlap(old, `${text} ${said} ${cues}`) >= ALIKE;
  const named = valuesOf(old).join(" ") || old;
  if (REPLACES.test(said) || (CHANGED.test(said) && overlap(named, said) > 0))
    return isAlike || opening(old) === opening(text);
  const verbOf = (line: string): string | undefined => ADDS_UP.exec(line)?.[0].toLowerCase().slice(0, 3);
  const withoutNumbers = (line: string): string => searchable(line).replace(/\d/g, "");
  if (verbOf(old) && verbOf(old) === verbOf(text)) return withoutNumbers(old) === withoutNumbers(text);
  // Such as "Start file names with 'a_'" and "End file names with '_z'".
  const areTwoRules = valuesOf(old).length && valuesOf(text).length && !fitsFrame(old, text);
  if (areTwoRules && (IDENTIFIER.test(old) || !(CHANGED.test(said) || FINISHED.test(said)))) return false;
  return isAlike || (CHANGED.test(said) && opening(old) === opening(text));
}

/** Whether the new text is the old one with another value. */
function hasNewValue(old: string, claim: Claim): boolean {
  const { closest, text } = claim;
  if (!losesValue(old, claim) || !fitsFrame(old, text)) return false;
  return frameOf(old).length >= LONG_FRAME || fitsFrame(old, closest);
}

/** Whether the user said so, as in "we're off unittest". */
function isGivenUp(old: string, { closest, said }: Claim): boolean {
  const givenUp = Array.from(said.matchAll(GIVEN_UP), ([, words]) => words).join(" ");
  return overlap(old, closest) >= ALIKE && overlap(valuesOf(old).join(" ") || old, givenUp) >= ALIKE;
}

/** Whether the model put the old value into the new text's frame, and the user spoke of a change. */
function isRewordedWithNewValue(old: string, claim: Claim): boolean {
  const { closest, text, said } = claim;
  const values = valuesOf(old).join(" ");
  const isChange = REPLACES.test(said) || CHANGED.test(said) || overlap(values, said) === 1;
  return isChange && overlap(values, closest) === 1 && losesValue(old, claim) && fitsFrame(closest, text);
}

function losesValue(old: string, { text, said }: Claim): boolean {
  const kept = wordsOf(text);
  const isSwapped = valuesOf(text).length > 0 && valuesOf(old).some((value) => !kept.includes(value));
  return isSwapped && !ADDS_UP.test(old) && !BESIDE.test(said);
}

/** Whether `text` has the frame of `old`. More words before its value would make it a rule about something else. */
function fitsFrame(old: string, text: string): boolean {
  const frame = frameOf(old);
  const own = frameOf(text);
  if (!frame.length || frame.some((stem) => !own.includes(stem))) return false;
  // A tool's purpose can be put in many ways.
  if (frame.length < LONG_FRAME && /^(?:use|prefer)s? .+ (?:for|as) /i.test(old)) return true;
  const lead = frame.length < LONG_FRAME ? text.split(",", 1)[0] : text.split(VALUE, 1)[0];
  return frameOf(lead ?? "").every((stem) => frame.includes(stem));
}

const valuesOf = (text: string): string[] => (text.match(VALUE) ?? []).flatMap(wordsOf);

function frameOf(text: string): string[] {
  return stemsOf(SYNONYMS.reduce((words, [from, to]) => words.replace(from, to), text.replace(VALUE, "")));
}

/**
 * The entry that a model meant by `copy`, which may be cut short but not reworded. Entries can differ by one
 * letter, so a near match is only a guess, and a wrong guess overwrites a true entry.
 */
export function copiedEntry(entries: Entry[], copy: string): Entry | undefined {
  const part = searchable(copy);
  const whole = entries.find(({ text }) => searchable(text) === part);
  if (whole || !part) return whole;
  const [only, another] = entries.filter(({ text }) => searchable(text).includes(part));
  return only && !another && part.length * 2 >= searchable(only.text).length ? only : undefined;
}

export function likeliestEntry(entries: Entry[], paraphrase: string): Entry | undefined {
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
