import { statesRule } from "../util/words.ts";
import { termsOf, Vocabulary } from "./terms.ts";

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
/** Varying the results costs a pass over the matches for each, so those past this many are only sorted. */
const MOST_VARIED = 20;
/** A rule that is missed spoils the answer, while a missed episode only makes it less personal. */
const RULE_BOOST = 1.25;

interface Indexed<Item> {
  item: Item;
  readonly terms: Term<Item>[];
  readonly boost: number;
  /** Its score in the search that is running. */
  score: number;
}

/** The items that have one term, and how often each has it. */
interface Term<Item> {
  readonly items: Indexed<Item>[];
  readonly counts: number[];
}

/** Keyword search over text and cues, ranked by BM25. */
export class SearchIndex<Item extends Searchable> {
  /** In the order of the items. */
  #byWording = new Map<string, Indexed<Item>>();
  readonly #terms = new Map<string, Term<Item>>();
  readonly #vocabulary = new Vocabulary();

  constructor(items: readonly Item[] = []) {
    this.update(items);
  }

  /** Makes `items` the ones that are searched. Splitting text into terms is the slow part, so only new wordings are split. */
  update(items: readonly Item[]): void {
    const old = this.#byWording;
    const known = new Map<string, string>();
    this.#byWording = new Map();
    for (const [position, item] of items.entries()) {
      const wording = `${item.text}\n${item.cues?.join(" ") ?? ""}`;
      const key = this.#byWording.has(wording) ? `${position}\0${wording}` : wording;
      const indexed = old.get(key) ?? this.#add(item, termsOf(wording, known));
      indexed.item = item;
      this.#byWording.set(key, indexed);
      old.delete(key);
    }
    for (const gone of old.values()) {
      for (const { items, counts } of gone.terms) {
        const index = items.indexOf(gone);
        items.splice(index, 1);
        counts.splice(index, 1);
      }
    }
  }

  /** The items that bear on `query`, best first. The query may be a whole conversation. */
  search(query: string, { limit, filter = () => true }: SearchOptions<Item>): Item[] {
    const all = [...this.#byWording.values()];
    for (const indexed of all) indexed.score = 0;
    const weights = new Map<Term<Item>, number>();
    const weigh = (term: Term<Item>, change: number): void => {
      add(weights, term, change);
      this.#addToScores(term, change);
    };

    const asked = [...new Set(termsOf(query))];
    const akin = asked.flatMap((name) => this.#vocabulary.akinTo(name)).sort();
    for (const [index, name] of [...asked, ...akin].entries()) {
      const term = this.#terms.get(name);
      if (term && !weights.has(term)) weigh(term, index < asked.length ? 1 : AKIN);
    }

    // What follows only puts these in order.
    const matches = all.filter(({ item, score }) => score > 0 && filter(item));
    for (const [term, share] of this.#sharedByBest(matches, weights)) weigh(term, share * FEEDBACK.weight);

    const found: Item[] = [];
    while (found.length < Math.min(limit, MOST_VARIED) && matches.length > 0) {
      const { item, terms } = takeBest(matches);
      found.push(item);
      for (const term of terms) {
        const weight = weights.get(term);
        if (weight) weigh(term, weight * (FADE - 1));
      }
    }
    const rest = limit > found.length ? matches.reverse().sort((a, b) => b.score - a.score) : [];
    return [...found, ...rest.map(({ item }) => item)].slice(0, limit);
  }

  #add(item: Item, names: string[]): Indexed<Item> {
    const boost = statesRule(item.text) ? RULE_BOOST : 1;
    const indexed: Indexed<Item> = { item, terms: [], boost, score: 0 };
    for (const name of names) {
      const term = this.#terms.get(name) ?? this.#addTerm(name);
      if (term.items.at(-1) === indexed) term.counts.push((term.counts.pop() as number) + 1);
      else {
        term.items.push(indexed);
        term.counts.push(1);
        indexed.terms.push(term);
      }
    }
    return indexed;
  }

  #addTerm(name: string): Term<Item> {
    const term = { items: [], counts: [] };
    this.#terms.set(name, term);
    this.#vocabulary.add(name);
    return term;
  }

  #addToScores(term: Term<Item>, weight: number): void {
    const worth = weight * this.#rarity(term);
    term.items.forEach((indexed, index) => {
      const count = term.counts[index] as number;
      indexed.score += (indexed.boost * worth * count) / (count + SATURATION);
    });
  }

  #rarity({ items }: Term<Item>): number {
    return Math.log(1 + (this.#byWording.size - items.length + 0.5) / (items.length + 0.5));
  }

  /** The most telling new terms of the best matches, each with the share of them that has it. */
  #sharedByBest(matches: Indexed<Item>[], inQuery: Map<Term<Item>, number>): [Term<Item>, number][] {
    const rest = [...matches];
    const best = matches.slice(0, FEEDBACK.items).map(() => takeBest(rest));
    const total = best.reduce((sum, { score }) => sum + score, 0);
    const shares = new Map<Term<Item>, number>();
    for (const { terms, score } of best)
      for (const term of terms) if (!inQuery.has(term)) add(shares, term, score / total);
    const worth = ([term, share]: [Term<Item>, number]): number => share * this.#rarity(term);
    return [...shares].sort((a, b) => worth(b) - worth(a)).slice(0, FEEDBACK.terms);
  }
}

function add<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** Removes and returns the one with the highest score. Of equals it takes the last, which is the newest. */
function takeBest<Scored extends { score: number }>(list: Scored[]): Scored {
  const best = list.reduce((a, b) => (b.score >= a.score ? b : a));
  list.splice(list.indexOf(best), 1);
  return best;
}
