import { entryId, Profile } from "../documents/profile.ts";
import { searchable, similarity, wordMatcher } from "../util/text.ts";
import { linesOf } from "./archive.ts";

/** A commit, a proposal or a record, as far as it names entries. */
export type Mention = { kind?: string; added: string[]; removed: string[]; evidence?: string };

export const ERASED = "[erased]";

/** Subjects are clipped, so a text is recognised by its start. */
const RECOGNISABLE = 60;
/** Anything shorter, such as "yes, please do", could be said of something else. */
const DISTINCTIVE_BYTES = 12;
/** A hand edit doesn't say which entry became which, so only a close likeness counts. */
const ALIKE = 0.6;

/** Decides what goes: the entries that match, their earlier wordings, and the words that supported them. */
export class Erasure {
  readonly wordings: Set<string> = new Set();
  readonly evidence: Set<string> = new Set();
  /** Whether a text has the query, as whole words. */
  readonly matches: (text: string) => boolean;
  readonly #ids = new Set<string>();
  /** What gives an erased text away without having the query in it. */
  readonly #phrases: string[];
  /** The lines that the two files will still have. They are the person's to edit, so they stay in history too. */
  readonly #standing: Set<string>;

  /** `history` is oldest first. */
  constructor(query: string, history: Mention[], now: { profile: string; spark: string }) {
    const hasWords = wordMatcher(query);
    // Matching ignores apostrophes, which would hide "Brien" inside "O'Brien".
    this.matches = (text) => hasWords(text) || hasWords(text.replace(/['’]/g, " "));
    const live = Profile.parse(now.profile).entries.map(({ text }) => text);
    const named = [...new Set([...history.flatMap(({ added, removed }) => [...added, ...removed]), ...live])];
    for (const text of named) if (this.matches(text)) this.#include(text);
    this.#includeEarlierWordings(history, new Set(live.map(entryId)));

    for (const { added, removed, evidence } of history) {
      const supported = added.length ? added : removed;
      if (evidence && supported.some((text) => this.covers(text))) this.evidence.add(evidence);
    }
    // "Lives in Berlin" may go while "Her sister lives in Berlin" stays.
    const survivors = named.flatMap((text) => (this.covers(text) ? [] : searchable(text))).join("\n");
    this.#phrases = [...this.wordings, ...this.evidence]
      .map((text) => text.slice(0, RECOGNISABLE))
      .filter((start) => !this.matches(start))
      .map(searchable)
      .filter((phrase) => Buffer.byteLength(phrase) >= DISTINCTIVE_BYTES && !survivors.includes(phrase));
    for (const { evidence } of history) if (evidence && this.reveals(evidence)) this.evidence.add(evidence);
    this.#standing = new Set(linesOf(`${this.withoutEntries(now.profile)}\n${now.spark}`));
  }

  /** Whether `text` is one of the entries to erase. */
  covers(text: string): boolean {
    return this.coversId(entryId(text));
  }

  coversId(id: string): boolean {
    return this.#ids.has(id);
  }

  /** Whether `text` gives away any of what is erased. */
  reveals(text: string): boolean {
    if (this.matches(text) || this.covers(text)) return true;
    const letters = searchable(text);
    return this.#phrases.some((phrase) => letters.includes(phrase));
  }

  /** Whether a line of an old version of a file has to go. */
  isStaleLine(line: string): boolean {
    return !this.#standing.has(line) && !/^(created|modified): /.test(line) && this.reveals(line);
  }

  withoutEntries(source: string): string {
    const profile = Profile.parse(source);
    // From the end, because a repeated entry's id depends on its position.
    return profile.entries
      .filter(({ id, text }) => this.coversId(id) || (id.includes("-") && this.covers(text)))
      .reduceRight((rest, { id }) => rest.remove(id), profile).text;
  }

  #include(text: string): void {
    this.wordings.add(text);
    this.#ids.add(entryId(text));
  }

  /** A wording that is back in the profile, after a revert for one, is an entry in its own right. */
  #includeEarlierWordings(history: Mention[], live: Set<string>): void {
    for (const { kind, added, removed } of history.toReversed()) {
      const isOneForOne =
        (kind === "update" || kind === "revert") && added.length === 1 && removed.length === 1;
      for (const text of removed.length ? added.filter((entry) => this.covers(entry)) : []) {
        const closest = removed.reduce((a, b) => (similarity(b, text) > similarity(a, text) ? b : a));
        const isRewording = isOneForOne || similarity(closest, text) > ALIKE;
        if (isRewording && !live.has(entryId(closest))) this.#include(closest);
      }
    }
  }
}
