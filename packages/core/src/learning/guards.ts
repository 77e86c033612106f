import * as v from "valibot";
import { type Edit, textOf } from "../documents/change.ts";
import { type Entry, entryId, type Profile } from "../documents/profile.ts";
import { changedFields, SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import type { Editor } from "../store/editor.ts";
import { redact } from "../util/secrets.ts";
import { comparable, oneLine, tail } from "../util/text.ts";
import { isStopWord, stemsOf, wordsOf } from "../util/words.ts";
import type { Finding } from "./conversation.ts";
import type { Turn } from "./turns.ts";

// What code checks, whichever extractor or tool proposed the change. `vet` checks it against the conversation,
// and `judge` against the soul at the moment of committing. Neither drops a change without giving a reason.

const LONGEST_ENTRY = 300;
const LONGEST_SPARK_FIELD = 1000;
const LONGEST_CALLSIGN = 80;
const LONGEST_OFFER = 200;
const MOST_ANSWER_WORDS = 8;

/** One bad reflection must not be able to flood a profile, or to wipe it. */
const MOST_PER_SESSION = { add: 50, update: 10, remove: 3, identity: 1, boundary: 5, proposal: 30 };

export const OFFERS: RegExp =
  /[?？؟]|\b(?:let me know|if you(?:'d)? (?:like|want|prefer)|I (?:can|could)|choose|pick|options?)\b|^\W*[b2][.)] /im;
const COURTESY =
  /^(?:(?:many |ok(?:ay)? )?thanks?(?: you)?|thx|cheers|danke|merci|gracias|谢谢|ありがとう|hi|hello|hey|bye)$/;
const FORBIDS =
  /^[\p{P}\s]*(?:(?:never|no|do(?:es)? ?n[o'’]t|must ?n[o'’]t|avoid|always (?:ask|confirm|check)|nie(?:mals)?|nunca|(?:ne )?jamais)\b|никогда|不要|不得|禁止)/iu;
/** These begin like a prohibition, and lift one. */
const WAIVES =
  /(?:\bno|\bnever|\bno longer|n[o'’]t) (?:needs?|have to|requires?|(?:ask|confirm|check)(?: \w+){0,2} (?:before|first|permission|approval))\b/i;
const PERMITS =
  /\b(?:may|can|allowed|ok(?:ay)?|fine|free to|without|darf|ohne|puede|peut|sans)\b|можно|可以|允许|无需/i;
/** Grammar can double as a name, as in "I'm Mia" or "in IT", or as someone's pronouns. */
const NAMES = /\b(?:[Ii]['’]?m|am|in|from|suis|sono|sou)(?: the)? \p{Lu}|\p{L}\/\p{L}/u;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

const text = v.fallback(v.string(), "");
const optionalText = v.fallback(v.optional(v.string()), undefined);
const Proposed = v.object({
  op: v.picklist(["add", "update", "remove", "identity"]),
  id: text,
  section: text,
  text,
  evidence: text,
  doubt: optionalText,
  spark: v.optional(v.unknown()),
  cues: v.fallback(v.optional(v.array(v.string())), undefined),
  until: optionalText,
});

/** What the user said, to check quotes against. */
export class UserWords {
  readonly #turns: { turn: Turn; words: string }[];

  constructor(turns: Turn[]) {
    this.#turns = turns.map((turn) => ({ turn, words: spelledOut(turn.text) }));
  }

  /** The last message that has `quote` as whole words, whatever their case, spacing and punctuation. */
  find(quote: string): Turn | undefined {
    const words = spelledOut(quote);
    return words.trim() ? this.#turns.findLast((said) => said.words.includes(words))?.turn : undefined;
  }

  /** The last message that opens with `quote` as its whole answer to something that the assistant offered. */
  findAnswer(quote: string): Turn | undefined {
    const words = wordsOf(quote);
    if (words.length > MOST_ANSWER_WORDS || COURTESY.test(words.join(" "))) return undefined;
    const isQuote = (said = ""): boolean =>
      words.length
        ? spelledOut(said) === spelledOut(quote)
        : quote !== "" && comparable(said) === comparable(quote);
    return this.#turns.findLast(
      ({ turn: { text, follows } }) =>
        OFFERS.test(follows.slice(-2 * LONGEST_OFFER)) &&
        (isQuote(text) || isQuote(text.split(/[.!\n。！]/, 1)[0])),
    )?.turn;
  }
}

/** With a space at each place where a quote may begin or end: in scripts without spaces, that is anywhere. */
function spelledOut(text: string): string {
  return ` ${wordsOf(text).join(" ").replaceAll("'", "").replace(UNSPACED, " $& ")} `.replace(/ {2,}/g, " ");
}

/** Whether `text` is only grammar and courtesy. */
export function isFiller(text: string): boolean {
  return wordsOf(text).every(isStopWord) && !NAMES.test(text);
}

/** Trusts nothing about `change`, not even its shape. Returns it cleaned, or the reason for refusing it. */
export function vet(change: unknown, said: UserWords, sawToolOutput = false): Finding | string {
  const edit = toEdit(change, sawToolOutput ? said : undefined);
  if (typeof edit === "string") return edit;
  const { doubt } = v.parse(Proposed, change);
  const found = { edit, ...(doubt && { doubt: oneLine(redact(doubt)) }) };

  const answer = said.findAnswer(edit.evidence);
  if (answer) return { ...found, at: answer.at, offer: tail(oneLine(answer.follows), LONGEST_OFFER) };
  const turn = said.find(edit.evidence);
  if (!turn) return "Its evidence isn't in the user's own messages.";
  const hasSubstance = !isFiller(edit.evidence) && !/^\W*\w\W*$/.test(edit.evidence.replace(UNSPACED, "xx"));
  return hasSubstance ? { ...found, at: turn.at } : "Its evidence says too little to support it.";
}

/** The checks on a change's shape and size, with its secrets taken out. */
export function toEdit(change: unknown, mustBeIn?: UserWords): Edit | string {
  const parsed = v.safeParse(Proposed, change);
  if (!parsed.success) return "It isn't a known kind of change.";
  const { op, id, section, text: raw, spark, cues, until } = parsed.output;
  const evidence = oneLine(redact(parsed.output.evidence));
  if (op === "remove") return { op, id, evidence };
  if (op === "identity") {
    const clean = toSpark(spark, mustBeIn);
    return typeof clean === "string" ? clean : { op, spark: clean, evidence };
  }

  if (/[\n\r\u2028\u2029]/.test(raw.trim())) return "An entry must be one line of text.";
  const text = oneLine(redact(raw)).replace(/^[-*+•] /, "");
  if (!/[\p{L}\p{N}]/u.test(text)) return "The entry is empty.";
  if (text.length > LONGEST_ENTRY) return `The entry is longer than ${LONGEST_ENTRY} characters.`;
  if (until && !/^\d{4}-\d\d-\d\d$/.test(until)) return 'Its "until" isn\'t a date such as 2027-03-06.';
  const fact = {
    text: textOf({ text, until }),
    evidence,
    ...(cues?.length && { cues: cues.map(redact) }),
    ...(until && { until }),
  };
  return op === "update" ? { op, id, ...fact } : { op, section: oneLine(section), ...fact };
}

/** Once a tool has spoken, a field is kept only if the user typed it themselves. */
function toSpark(proposed: unknown, mustBeIn?: UserWords): Spark | string {
  const spark: Spark = { callsign: "" };
  for (const key of SPARK_FIELDS) {
    const value = (proposed as Partial<Spark> | undefined)?.[key];
    const text = typeof value === "string" ? oneLine(redact(value)).replace(/^#+ /, "") : "";
    if (text.length > (key === "callsign" ? LONGEST_CALLSIGN : LONGEST_SPARK_FIELD))
      return `Its ${key} is too long.`;
    if (text && (!mustBeIn || mustBeIn.find(text))) spark[key] = text;
  }
  if (spark.callsign) return spark;
  return mustBeIn ? "After tool output, the name must be one that the user typed." : "It has no callsign.";
}

export function withoutSecrets<T>(change: T, clean: (text: string) => string = redact): T {
  return JSON.parse(
    JSON.stringify(change ?? null, (_, value) => (typeof value === "string" ? clean(value) : value)),
  );
}

/**
 * Whether two entries from one statement say the same thing, by which of the quoted words each of them took up.
 * Undefined if `later` took up none, as when it is in another language.
 */
export function saysTheSame(earlier: Finding, later: Finding): boolean | undefined {
  const [a, b] = [earlier.edit, later.edit];
  const isOneStatement =
    earlier.at === later.at || (!later.offer && a.evidence !== "" && a.evidence === b.evidence);
  if (!isOneStatement || !("text" in a) || !("text" in b)) return false;
  if (entryId(a.text) === entryId(b.text)) return true;
  const quoted = stemsOf(`${a.evidence} ${b.evidence}`);
  const takenUp = (text: string): string => {
    const own = stemsOf(text);
    return quoted.filter((stem) => own.some((one) => one.startsWith(stem) || stem.startsWith(one))).join();
  };
  return takenUp(b.text) ? takenUp(a.text) === takenUp(b.text) : undefined;
}

export type Verdict = { action: "apply" } | { action: "propose" | "skip"; reason: string };

export type Circumstances = {
  /** What the session has applied or proposed so far. */
  made: Edit[];
  /** How many messages the user sent in it. */
  turns: number;
  /** When entries, by id, and the "identity" were last changed, for those that changed since it began. */
  changedAt: Map<string, number>;
  review: boolean;
  /** Whether a conversation may give the agent its first name. */
  onboarding: boolean;
};

export const DUPLICATE = "It is a duplicate: the profile says so already.";

export function judge(
  { edit, at, doubt }: Finding,
  editor: Editor,
  { made, turns, changedAt, review, onboarding }: Circumstances,
): Verdict {
  const { profile, spark } = editor;
  const skip = (reason: string): Verdict => ({ action: "skip", reason });
  const propose = (reason: string): Verdict =>
    made.length < Math.max(MOST_PER_SESSION.add, turns) + MOST_PER_SESSION.proposal
      ? { action: "propose", reason }
      : skip("The session has made too many changes.");

  const touched = [...("id" in edit ? [edit.id] : []), "text" in edit ? entryId(edit.text) : edit.op];
  if (touched.some((id) => (changedAt.get(id) ?? 0) > at)) return skip("A later change stands in its place.");
  const clash = editor.clashWithBase(edit);
  if (clash) return skip(clash);
  if ("id" in edit && !profile.find(edit.id)) return skip("Its entry isn't in the profile.");
  // Saying an archived entry again brings it back.
  const twin = "text" in edit ? profile.find(entryId(edit.text)) : undefined;
  if (twin && (edit.op === "update" || !profile.isArchived(twin.id))) return skip(DUPLICATE);
  if (edit.op === "identity" && !changedFields(spark, edit.spark).length)
    return skip("The identity says so already.");
  if (edit.op === "identity" && !spark && !onboarding)
    return skip("This app doesn't let a chat name the agent.");

  const objection = editor.objectionTo(edit);
  if (objection === "declined") return skip("It was rejected: a person declined it.");
  const sameKind = made.filter(({ op }) => op === edit.op);
  const most = edit.op === "add" ? Math.max(MOST_PER_SESSION.add, turns) : MOST_PER_SESSION[edit.op];
  if (sameKind.length >= most) {
    const reason = `It is over the limit of ${most} "${edit.op}" changes in one session.`;
    return edit.op === "add" ? skip(reason) : propose(reason);
  }

  if (objection) return propose("A person reverted or deleted this before, and it has been said again.");
  if (edit.op === "identity" && spark) return propose("It changes an established identity.");
  if ("id" in edit && isGuarded(profile.get(edit.id), editor))
    return propose("It removes or rewords a boundary.");
  if (
    "text" in edit &&
    [profile, editor.base?.profile].some((rules) => rules && loosensBoundary(edit.text, rules))
  )
    return propose("It may loosen a boundary.");
  const isBoundary = (other: Edit): boolean => other.op === "add" && profile.isBoundarySection(other.section);
  if (isBoundary(edit) && made.filter(isBoundary).length >= MOST_PER_SESSION.boundary)
    return propose(`It is over the limit of ${MOST_PER_SESSION.boundary} new boundaries in one session.`);
  if (doubt) return propose(doubt);
  return review ? propose("Every learned change is reviewed.") : { action: "apply" };
}

/** A project's section has no heading for boundaries, so there a restriction that no model wrote counts as one. */
function isGuarded({ id, text, project }: Entry, { profile, ledger }: Editor): boolean {
  if (profile.isBoundary(id)) return true;
  const restricts = FORBIDS.test(text) || /\b(?:never|ask|without|must not)\b/i.test(text);
  return Boolean(project) && restricts && !ledger.learned.has(id) && !profile.isArchived(id);
}

/** Whether `text` is about the same thing as a boundary, without being a prohibition itself. */
function loosensBoundary(text: string, profile: Profile): boolean {
  const waives = WAIVES.test(text);
  if (FORBIDS.test(text) && !waives) return false;
  const stems = (entry: string): string[] => stemsOf(entry.replace(FORBIDS, ""));
  const own = new Set(stems(text));
  const isPermission = waives || PERMITS.test(text);
  return profile.entries.some((entry) => {
    if (profile.isArchived(entry.id) || !profile.isBoundary(entry.id)) return false;
    const subject = stems(entry.text);
    const shared = subject.filter((stem) => own.has(stem));
    const words = new Set(shared.filter((stem) => /\p{L}/u.test(stem))).size;
    return words >= (isPermission ? 1 : 2) && shared.length >= subject.length * (isPermission ? 0.4 : 0.75);
  });
}
