import { formatLedger, type Ledger, parseLedger } from "../documents/ledger.ts";
import { formatMessage, parseMessage } from "../documents/message.ts";
import { entryId, listEntries, removeEntry } from "../documents/profile.ts";
import { oneLine, searchable, similarity, wordMatcher } from "../documents/text.ts";
import type { Revision } from "./log.ts";

/** Subjects are clipped, so a text is recognised by its start. */
const RECOGNISABLE = 60;
/** Shorter evidence, such as "yes", would match unrelated text. */
const DISTINCTIVE = 12;

/** What `forget` removes: the entries that match, their earlier wordings, and the words that supported them. */
export class Erasure {
  readonly wordings: Set<string> = new Set();
  readonly evidence: Set<string> = new Set();
  readonly #ids = new Set<string>();
  readonly #matches: (text: string) => boolean;
  readonly #fragments: string[];

  /** `history` is newest first, and `others` are texts that no commit has added to the profile. */
  constructor(query: string, history: Revision[], others: string[]) {
    this.#matches = wordMatcher(query);
    const include = (text: string): void => {
      this.wordings.add(oneLine(text));
      this.#ids.add(entryId(text));
    };
    others.filter(this.#matches).forEach(include);
    for (const { kind, added, removed } of history) {
      [...added, ...removed].filter(this.#matches).forEach(include);
      const erased = added.filter((text) => this.covers(text));
      // A hand edit doesn't say which entry became which, so only a close likeness counts.
      const wasReworded = (old: string): boolean =>
        erased.some((text) => kind === "update" || similarity(old, text) > 0.6);
      removed.filter(wasReworded).forEach(include);
    }
    for (const { added, removed, evidence } of history) {
      const isSupport = (added.length ? added : removed).some((text) => this.covers(text));
      if (evidence && (isSupport || this.#matches(evidence))) this.evidence.add(evidence);
    }
    this.#fragments = [...this.wordings, ...this.evidence]
      .map((text) => searchable(text.slice(0, RECOGNISABLE)))
      .filter((fragment) => fragment.length >= DISTINCTIVE);
  }

  /** Whether `text` is one of the entries to erase. */
  covers(text: string): boolean {
    return this.#ids.has(entryId(text));
  }

  /** Whether `text` gives away any of what is erased. */
  mentions(text: string): boolean {
    const letters = searchable(text);
    return (
      this.#matches(text) ||
      this.covers(text) ||
      this.#fragments.some((fragment) => letters.includes(fragment))
    );
  }

  fromProfile(profile: string): string {
    let rest = profile;
    // From the end, because a repeated entry's id depends on its position.
    for (const { id, text } of listEntries(profile).reverse()) {
      if (this.covers(text) || this.#matches(text)) rest = removeEntry(rest, id);
    }
    return rest;
  }

  fromLedger({ learned, rejected, proposals }: Ledger): void {
    for (const id of this.#ids) for (const records of [learned, rejected]) records.delete(id);
    for (const [id, { change, was = "" }] of proposals) {
      if (this.mentions(was) || this.mentions("text" in change ? change.text : "")) proposals.delete(id);
      else if (this.mentions(change.evidence)) change.evidence = "";
    }
  }

  fromLedgerText(text: string): string {
    const ledger = parseLedger(text);
    const before = formatLedger(ledger);
    this.fromLedger(ledger);
    const after = formatLedger(ledger);
    return after === before ? text : after;
  }

  fromMessage(message: string, isOurs: boolean): string {
    const note = parseMessage(message, isOurs);
    if (note.kind === "edit" || note.kind === "revert") return this.fromLines(message);
    const hasOldWording = note.was !== undefined && this.covers(note.was);
    const hasQuote = note.evidence !== undefined && this.mentions(note.evidence);
    if (!hasOldWording && !hasQuote) return message;
    const asFirstWording = hasOldWording ? { kind: "learn" as const, was: undefined } : {};
    return formatMessage({ ...note, ...asFirstWording, evidence: hasQuote ? undefined : note.evidence });
  }

  fromLines(text: string): string {
    return text.replace(/.+/g, (line) =>
      this.mentions(line) || this.covers(quotedIn(line)) ? "[erased]" : line,
    );
  }
}

/** The entry in a line such as `Revert "learn: Likes tea"`. */
function quotedIn(line: string): string {
  return line.slice(line.indexOf(": ") + 2);
}
