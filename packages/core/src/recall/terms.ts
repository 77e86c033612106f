// Turns text into the terms that search compares. Nobody says which language a text is in, so each rule
// here is either harmless in the others or tied to a script.
import { stemmer } from "stemmer";
import { isStopWord, wordsOf } from "../util/words.ts";

/** Words that ask for something without saying what it is about. */
const FILLER = new Set(
  `advice best check consider cool find fine get give good got great help idea ideas interesting kind kinds know
  like look looking lot make many maybe need nice now one ones perfect popular really recommend recommendation
  recommendations show sort sounds suggest suggestion suggestions tell thing things think tips today top try type
  types use want way ways
  beste besten brauche empfehlen empfiehlst gib gibt gut gute guten gutes heute im möchte sag super vorschlagen
  上 下 中 人 今天 会 做 到 去 建议 应该 帮 想 推荐 来 没 用 知道 要 说 还 里 需要
  いい おすすめ こと たい ほしい もの 今日 教
  싶어 싶어요 알려 오늘 있어 있어요 좋은 주세요 줘 추천`.split(/\s+/),
);

/** Korean joins particles and endings to a word. */
const KOREAN_ENDINGS =
  /(?<=\p{sc=Hangul}|\w)(?:에서|에게|한테|으로|까지|부터|이랑|입니다|합니다|예요|에요|해줘|주세요|[은는이가을를에의도와과로만랑들요다]|[하해한할함했]){1,4}$/u;

/** In capitals, these aren't the stop words that they are spelled like. */
const ACRONYMS = /\b(?:ER|IT|US|WHO|LA)\b/g;

/** A term for each word that says what the text is about. `known` saves finding a word's term twice. */
export function termsOf(text: string, known: Map<string, string> = new Map()): string[] {
  const terms = wordsOf(text).map(
    (word) => known.get(word) ?? (known.set(word, termOf(word)).get(word) as string),
  );
  return [...terms.filter(Boolean), ...(text.match(ACRONYMS) ?? [])];
}

/** The same for most forms of a word, as for "peanuts" and "peanut". It is empty for a word that has no topic. */
function termOf(word: string): string {
  const bare = word
    .replace(/'s$|^\p{L}{1,2}'/gu, "")
    .replace(KOREAN_ENDINGS, "")
    .replace(/(?<=\p{sc=Han})\p{sc=Hiragana}+$|^\p{sc=Hiragana}$/u, "");
  if (isStopWord(word) || FILLER.has(word) || FILLER.has(bare)) return "";
  const unaccented = bare.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
  return stemmer(unaccented.replaceAll("ß", "ss").normalize());
}

/** Finds the terms that are akin to one: other forms that the stemmer missed, and compounds and their parts. */
export class Vocabulary {
  readonly #byEdge = new Map<string, string[]>();

  add(term: string): void {
    for (const edge of edgesOf(term)) this.#byEdge.get(edge)?.push(term) ?? this.#byEdge.set(edge, [term]);
  }

  akinTo(term: string): string[] {
    return edgesOf(term)
      .flatMap((edge) => this.#byEdge.get(edge) ?? [])
      .filter((other) => other !== term && areAkin(term, other));
  }
}

/** A term's start and end, each as long as the shortest that means something in its script. */
function edgesOf(term: string): string[] {
  if (/^\d/.test(term)) return [];
  const [start, end] = /^\p{sc=Han}/u.test(term)
    ? [1, 1]
    : /^[\p{sc=Hangul}\p{sc=Katakana}]/u.test(term)
      ? [2, 2]
      : [4, 5];
  return term.length < start ? [] : [`${term.slice(0, start)}-`, `-${term.slice(-end)}`];
}

function areAkin(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  return longer.startsWith(shorter.slice(0, Math.ceil(shorter.length * 0.75))) || longer.endsWith(shorter);
}
