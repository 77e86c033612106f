import { statesRule, termsOf, Vocabulary } from "./terms.ts";

export interface Searchable {
  readonly text: string;
  /** Words that a message about the text would hold. */
  readonly cues?: readonly string[] | undefined;
}

export interface SearchOptions<Item> {
  limit: number;
  filter?: ((item: Item) => boolean) | undefined;
}

/** BM25's k1: how soon repeating a term stops helping. Entries are all short, so length plays no part. */
const SATURATION = 1.2;
/** What a term counts for when it is only akin to one in the query. */
const AKIN = 0.4;
/** The best few matches lend the query the terms that they share, at a small weight. */
const FEEDBACK = { items: 5, terms: 15, weight: 0.2 };
/** What is left of a term's weight each time a result has it, so that one topic can't take every place. */
const FADE = 0.9;
/** A rule that is missed spoils the answer, while a missed episode only makes it less personal. */
const RULE_BOOST = 1.25;

interface Indexed<Item> {
  readonly item: Item;
  /** How often it has each term. */
  readonly counts: Map<string, number>;
  readonly boost: number;
  /** Its score in the search that is running. */
  score: number;
}

/** Keyword search over text and cues, ranked by BM25. */
export class SearchIndex<Item extends Searchable> {
  readonly #all: Indexed<Item>[];
  readonly #byTerm = new Map<string, Indexed<Item>[]>();
  readonly #vocabulary: Vocabulary;

  constructor(items: readonly Item[]) {
    const known = new Map<string, string>();
    this.#all = items.map((item) => {
      const counts = new Map<string, number>();
      for (const term of termsOf(`${item.text} ${item.cues?.join(" ") ?? ""}`, known)) add(counts, term, 1);
      const indexed = { item, counts, boost: statesRule(item.text) ? RULE_BOOST : 1, score: 0 };
      for (const term of counts.keys())
        this.#byTerm.get(term)?.push(indexed) ?? this.#byTerm.set(term, [indexed]);
      return indexed;
    });
    this.#vocabulary = new Vocabulary(this.#byTerm.keys());
  }

  /** The items that bear on `query`, best first. The query may be a whole conversation. */
  search(query: string, { limit, filter = () => true }: SearchOptions<Item>): Item[] {
    for (const indexed of this.#all) indexed.score = 0;
    const weights = new Map<string, number>();
    const weigh = (term: string, change: number): void => {
      add(weights, term, change);
      this.#addToScores(term, change);
    };

    const terms = new Set(termsOf(query));
    for (const term of terms) weigh(term, 1);
    for (const term of terms)
      for (const akin of this.#vocabulary.akinTo(term)) if (!weights.has(akin)) weigh(akin, AKIN);

    // What follows only puts these in order.
    const matches = this.#all.filter(({ item, score }) => score > 0 && filter(item));
    for (const [term, share] of this.#sharedByBest(matches, weights)) weigh(term, share * FEEDBACK.weight);

    const found: Item[] = [];
    while (found.length < limit && matches.length > 0) {
      const { item, counts } = takeBest(matches);
      found.push(item);
      for (const term of counts.keys()) {
        const weight = weights.get(term);
        if (weight) weigh(term, weight * (FADE - 1));
      }
    }
    return found;
  }

  #addToScores(term: string, weight: number): void {
    const worth = weight * this.#rarity(term);
    for (const indexed of this.#byTerm.get(term) ?? []) {
      const count = indexed.counts.get(term) as number;
      indexed.score += (indexed.boost * worth * count) / (count + SATURATION);
    }
  }

  /** The root of BM25's, so that having several of the query's terms beats having one rare one. */
  #rarity(term: string): number {
    const having = this.#byTerm.get(term)?.length ?? 0;
    return Math.log(1 + (this.#all.length - having + 0.5) / (having + 0.5)) ** 0.5;
  }

  /** The most telling new terms of the best matches, each with the share of them that has it. */
  #sharedByBest(matches: Indexed<Item>[], inQuery: Map<string, number>): [string, number][] {
    const rest = [...matches];
    const best = matches.slice(0, FEEDBACK.items).map(() => takeBest(rest));
    const total = best.reduce((sum, { score }) => sum + score, 0);
    const shares = new Map<string, number>();
    for (const { counts, score } of best)
      for (const term of counts.keys()) if (!inQuery.has(term)) add(shares, term, score / total);
    const worth = ([term, share]: [string, number]): number => share * this.#rarity(term);
    return [...shares].sort((a, b) => worth(b) - worth(a)).slice(0, FEEDBACK.terms);
  }
}

function add(totals: Map<string, number>, key: string, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** Removes and returns the one with the highest score. Of equals it takes the last, which is the newest. */
function takeBest<Scored extends { score: number }>(list: Scored[]): Scored {
  const best = list.reduce((a, b) => (b.score >= a.score ? b : a));
  list.splice(list.indexOf(best), 1);
  return best;
}
