import { stemmer } from "stemmer";
import { isStopWord, wordsOf } from "../util/words.ts";

export interface Searchable {
  readonly text: string;
  /** Words that a message about the text would hold. */
  readonly cues?: readonly string[] | undefined;
}

export interface SearchOptions<Item> {
  limit: number;
  filter?: ((item: Item) => boolean) | undefined;
}

// BM25's two constants: how soon repeating a word stops helping, and how much a long entry is marked down.
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** Keyword search over text and cues, ranked by BM25. */
export class SearchIndex<Item extends Searchable> {
  readonly #items: readonly Item[];
  /** For each term, how often each item has it. */
  readonly #counts = new Map<string, Map<number, number>>();
  readonly #lengths: number[] = [];
  readonly #meanLength: number;

  constructor(items: readonly Item[]) {
    this.#items = items;
    for (const [position, { text, cues = [] }] of items.entries()) {
      const terms = termsOf(`${text} ${cues.join(" ")}`);
      this.#lengths.push(terms.length);
      for (const term of terms) {
        const counts = this.#counts.get(term) ?? new Map<number, number>();
        this.#counts.set(term, counts.set(position, (counts.get(position) ?? 0) + 1));
      }
    }
    this.#meanLength = this.#lengths.reduce((sum, length) => sum + length, 0) / items.length;
  }

  /** The items that share a term with `query`, best first. The query may be a whole conversation. */
  search(query: string, { limit, filter = () => true }: SearchOptions<Item>): Item[] {
    const scores = new Map<number, number>();
    for (const term of new Set(termsOf(query))) {
      const counts = this.#counts.get(term);
      if (!counts) continue;
      const rarity = Math.log(1 + (this.#items.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [position, count] of counts) {
        const length = (this.#lengths[position] ?? 0) / this.#meanLength;
        const strength = count / (count + SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * length));
        scores.set(position, (scores.get(position) ?? 0) + rarity * strength);
      }
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .map(([position]) => this.#items[position] as Item)
      .filter(filter)
      .slice(0, limit);
  }
}

function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !isStopWord(word))
    .map((word) => stemmer(word.replace(/'s$/, "")));
}
