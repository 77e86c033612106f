import { readDate, today } from "../documents/dates.ts";
import { LIST_MARKER, readDetails, withDetails } from "../documents/list-item.ts";
import { entryId, LAST_DAY, type Profile } from "../documents/profile.ts";
import { newProfile } from "../documents/sections.ts";
import { wordMatcher } from "../util/match.ts";
import { similarity } from "../util/text.ts";

/** What a commit or a ledger record says about entries. `quotes` are the words from a conversation behind it. */
export type Mention = { kind?: string; added: string[]; removed: string[]; quotes: string[] };

/** What the person asked for: some words or an entry's id, their pick of what those found, or everything. */
export type Request = { query: string } | { picked: Set<string>; spared: Set<string> } | "everything";

export const ERASED = "[erased]";

/** Subjects are clipped, so a long text is also recognised by its start. */
const RECOGNISABLE = 60;
/** A shorter quote, such as "yes, please", could have been said of anything. */
const DISTINCTIVE_BYTES = 12;
/** A hand edit doesn't say which entry became which, so only a close likeness counts. */
const ALIKE = 0.6;
/** The kinds of commit in which one wording takes the place of another. */
const ONE_FOR_ONE = ["update", "reword", "revert", "withdraw"];
/** What stands before the text in a line such as `Revert "learn: Likes tea"`. */
const LABEL = /^(?:(?:Revert|Reapply) ")*(?:[A-Za-z]+: )?/;

/** Decides what goes: the entries that match, their earlier wordings, and the words that supported them. */
export class Erasure {
  readonly isTotal: boolean;
  readonly wordings: Set<string> = new Set();
  readonly evidence: Set<string> = new Set();
  /** For an earlier wording or a quote, the entry that it goes with. */
  readonly #goesWith = new Map<string, string>();
  readonly #ids = new Set<string>();
  readonly #idOf = memoize(entryId);
  readonly #spared: Set<string>;
  readonly #matches: (text: string) => boolean;
  /** Finds an erased text inside another, which needn't have the query. */
  readonly #quotesErased: (text: string) => boolean;
  readonly #linesOfWordings: Set<string>;
  /** The lines that the two files will still have. They are the person's to edit, so they stay in history too. */
  readonly #standing: Set<string>;

  /** `history` is oldest first. */
  constructor(request: Request, history: Mention[], now: { profile: Profile; spark: string }) {
    const live = now.profile.entries.map(({ text }) => text);
    const entries = [
      ...new Set([...history.flatMap(({ added, removed }) => [...added, ...removed]), ...live]),
    ];
    const quotes = [...new Set(history.flatMap((mention) => mention.quotes))];
    this.isTotal = request === "everything";
    this.#spared = request !== "everything" && "spared" in request ? request.spared : new Set();
    this.#matches = memoize(matcherFor(request, entries, quotes));

    for (const text of entries.filter(this.#matches)) this.#include(text);
    this.#includeEarlierWordings(history, now.profile);
    this.#includeEvidence(history);
    this.#quotesErased = memoize(this.#matcherOfErased(entries.filter((text) => !this.covers(text))));
    for (const quote of quotes) if (this.reveals(quote)) this.evidence.add(quote);

    this.#linesOfWordings = new Set([...this.wordings].flatMap(linesOf).map(withoutMarker));
    this.#standing = new Set(linesOf(`${this.fromProfile(now.profile)}\n${now.spark}`));
  }

  /** Whether `text` is one of the entries to erase. */
  covers(text: string): boolean {
    return this.coversId(this.#idOf(text));
  }

  coversId(id: string): boolean {
    return this.isTotal || this.#ids.has(id);
  }

  /** Whether `text` gives away any of what is erased. */
  readonly reveals = (text: string): boolean =>
    this.#matches(text) ||
    (!this.#spared.has(text) && (this.#ids.has(this.#idOf(text)) || this.#quotesErased(text)));

  isStanding(line: string): boolean {
    return this.#standing.has(line) || /^(created|modified): /.test(line);
  }

  /** Whether a line of an old version of a file has to go. */
  isStaleLine(line: string): boolean {
    const text = withoutMarker(withDetails(line));
    return !this.isStanding(line) && text !== "" && (this.#linesOfWordings.has(text) || this.reveals(text));
  }

  /** A surviving entry may have cues that give the text away: one alone, or a run of them that spells a phrase. */
  tellingCues(cues: string[]): string[] {
    const all = cues.filter((cue) => !this.reveals(cue)).join(" ");
    return [...cues, all].filter((text) => text && this.reveals(text));
  }

  withoutTellingCues(cues: string[]): string[] {
    const rest = cues.filter((cue) => !this.reveals(cue));
    return rest.length && this.reveals(rest.join(" ")) ? [] : rest;
  }

  /** The text of `profile` without the erased entries and the telling cues. */
  fromProfile(profile: Profile): string {
    // Headings and prose tell of the person too, such as the names of their projects.
    if (this.isTotal) return newProfile(readDate(profile.text, "created") ?? today());
    const erased = profile.entries.flatMap(({ id, text }) => (this.covers(text) ? id : []));
    return (erased.length ? profile.remove(...erased) : profile).text.replace(/ <!-- .*/g, (comment) => {
      const details = readDetails(comment);
      const cues = this.withoutTellingCues(details.cues);
      return cues.length < details.cues.length ? withDetails(comment, { ...details, cues }) : comment;
    });
  }

  /** The entry that `text` is an earlier wording of, or evidence for, by however many steps. Else `text`. */
  entryBehind(text: string): string {
    const later = this.#goesWith.get(text);
    return later === undefined ? text : this.entryBehind(later);
  }

  #include(text: string): void {
    this.wordings.add(text);
    this.#ids.add(this.#idOf(text));
  }

  #link(text: string, entry: string): void {
    if (!this.#goesWith.has(text) && this.entryBehind(entry) !== text)
      this.#goesWith.set(text, this.entryBehind(entry));
  }

  /** A wording that is back in the profile, after a revert for one, is an entry in its own right. */
  #includeEarlierWordings(history: Mention[], now: Profile): void {
    for (const { kind, added, removed } of this.isTotal ? [] : history.toReversed()) {
      const isOneForOne = ONE_FOR_ONE.includes(kind ?? "") && added.length === 1 && removed.length === 1;
      for (const text of removed.length ? added.filter((entry) => this.covers(entry)) : []) {
        const closest = removed.reduce((a, b) => (similarity(b, text) > similarity(a, text) ? b : a));
        const isRewording = isOneForOne || similarity(closest, text) > ALIKE;
        if (!isRewording || now.find(this.#idOf(closest)) || this.#spared.has(closest)) continue;
        this.#include(closest);
        this.#link(closest, text);
      }
    }
  }

  #includeEvidence(history: Mention[]): void {
    for (const { added, removed, quotes } of history) {
      const entry = (added.length ? added : removed).find((text) => this.covers(text));
      if (entry === undefined) continue;
      for (const quote of quotes) {
        this.evidence.add(quote);
        if (!this.wordings.has(quote)) this.#link(quote, entry);
      }
    }
  }

  /** Leaves out what a surviving entry says too: "Lives in Berlin" may go while "Her sister lives in Berlin" stays. */
  #matcherOfErased(survivors: string[]): (text: string) => boolean {
    const distinctive = [...this.evidence].filter((quote) => Buffer.byteLength(quote) >= DISTINCTIVE_BYTES);
    const phrases = [...new Set([...this.wordings, ...distinctive].flatMap((text) => [text, startOf(text)]))];
    const alike = survivors.filter(wordMatcher(...phrases));
    return wordMatcher(...phrases.filter((phrase) => !alike.length || !alike.some(wordMatcher(phrase))));
  }
}

function matcherFor(request: Request, entries: string[], quotes: string[]): (text: string) => boolean {
  const oneOf = (texts: Set<string>) => (text: string) => texts.has(text);
  if (request === "everything") return oneOf(new Set([...entries, ...quotes]));
  if ("picked" in request) return oneOf(request.picked);
  // The id of a repeated entry ends in its position.
  const id = /^([0-9a-f]{12})(-\d+)?$/.exec(request.query.trim())?.[1];
  const named = id ? entries.filter((text) => entryId(text) === id) : [];
  return named.length ? oneOf(new Set(named)) : wordMatcher(request.query);
}

/** What a subject may have of a text: its first words, without a last day. */
function startOf(wording: string): string {
  const text = wording.replace(LAST_DAY, "");
  if (text.length <= RECOGNISABLE) return text;
  return text.slice(0, RECOGNISABLE).replace(/(?<=.{30})\s\S*$|[\uD800-\uDBFF]$/s, "");
}

export function linesOf(text: string): string[] {
  return text.match(/[^\r\n]+/g) ?? [];
}

export function withoutMarker(line: string): string {
  return line.replace(LIST_MARKER, "").trim();
}

export function withoutLabel(line: string): string {
  return line.replace(LABEL, "");
}

/** Thousands of versions share nearly all their text, so each piece is judged once. */
export function memoize<T>(judge: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (!known.has(text)) known.set(text, judge(text));
    return known.get(text) as T;
  };
}
