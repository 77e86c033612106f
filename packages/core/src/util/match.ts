// Finds a phrase in a text as a reader would, whatever its case, accents, spacing or Markdown.

/** Accents on Latin and Greek letters, and the optional vowel signs of Hebrew and Arabic. */
const ACCENT = "\\u0300-\\u036f\\u05b0-\\u05bd\\u05c1\\u05c2\\u064b-\\u0652";
const ACCENTS = new RegExp(`[${ACCENT}]`, "g");
const LETTER_WITH_ACCENTS = new RegExp(`[^${ACCENT}][${ACCENT}]*`, "g");
/** What Unicode doesn't take apart. A Turkish İ is an i with a second dot once it is in lower case. */
const SPELLINGS: Record<string, string> = {
  ς: "σ",
  "i\u0307": "i",
  æ: "ae",
  œ: "oe",
  ø: "o\u0338",
  ł: "l\u0338",
  đ: "d\u0338",
};
const SPELLED = new RegExp(Object.keys(SPELLINGS).join("|"), "g");
const MARKUP = /[*_~`"'‘’‚‛“”„‟«»‹›「」『』[\]]/g;
const LINK_TARGET_OR_TAG = /(?<=\])\([^()\s]*\)|<\/?[a-z]+>/g;
/** Whatever parts two words, other than one plain space. */
const GAP = /(?! [^\s\p{Cc}‐–-])[\s\p{Cc}‐–-]+/gu;
/** The scripts that put spaces between words. In the others a phrase can start and end anywhere. */
const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}\p{sc=Georgian}\d]/u;

type Reading = { plain: string; accented: string };

/**
 * Tests for any of `phrases` as whole words, or their plural: "tea" finds "teas" but not "team", and "C" doesn't
 * find "C++". A letter with no accent equals the same with any, but two different accents differ.
 */
export function wordMatcher(...phrases: string[]): (text: string) => boolean {
  const sought = phrases
    .flatMap((phrase) => readings(phrase.replace(/[.。!]\s*$/, "")))
    .filter(({ plain }) => plain);
  return (text) => sought.length > 0 && readings(text).some((read) => sought.some((one) => has(read, one)));
}

/** With its markup taken out, and with spaces in its place: "O'Brien" has both "OBrien" and "Brien". */
function readings(text: string): Reading[] {
  const folded = fold(text);
  const spaced = folded.replace(MARKUP, " ");
  const hasMarkup = spaced !== folded || folded.includes("<");
  const variants = hasMarkup
    ? [folded.replace(LINK_TARGET_OR_TAG, "").replace(MARKUP, ""), spaced]
    : [folded];
  return variants.map((variant) => {
    const accented = variant.replace(GAP, " ").trim();
    return { accented, plain: accented.replace(ACCENTS, "") };
  });
}

/** One spelling for each letter. By way of upper case, ß becomes ss, and the Turkish ı becomes i. */
function fold(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/[\p{sc=Latin}\p{sc=Greek}ё]+/gu, (letters) => letters.normalize("NFD"))
    .replace(SPELLED, (letter) => SPELLINGS[letter] as string);
}

function has(text: Reading, phrase: Reading): boolean {
  const { plain } = phrase;
  for (let at = text.plain.indexOf(plain); at >= 0; at = text.plain.indexOf(plain, at + 1)) {
    const [before, after] = [text.plain.slice(Math.max(at - 2, 0), at), text.plain.slice(at + plain.length)];
    const plural = /\p{L}{3}$|[sxz]$/u.test(plain) ? pluralEnding(plain, after) : "";
    const endsHere = !joins(plain, after) || !joins(plain + plural, after.slice(plural.length));
    if (!joins(before, plain) && endsHere && accentsAgree(text, phrase, at)) return true;
  }
  return false;
}

function pluralEnding(word: string, after: string): string {
  return (/([sxzo]|[cs]h)$/.test(word) ? /^e?s/ : /^s/).exec(after)?.[0] ?? "";
}

/** Whether the end of `left` and the start of `right` are one word, one name such as C++, or one number. */
function joins(left: string, right: string): boolean {
  const [last, next] = [left.slice(-1), right.slice(0, 1)];
  if (SPACED.test(last) && SPACED.test(next)) return true;
  if (/[a-z]/.test(last) && /^(\+\+|[#♯])(?![a-z])/.test(right)) return true;
  const seam = `${left.slice(-2)}\n${right.slice(0, 2)}`;
  return /\+\n\+|\d\n[.,]\d|\d[.,]\n\d/.test(seam);
}

function accentsAgree(text: Reading, phrase: Reading, at: number): boolean {
  if (text.accented === text.plain || phrase.accented === phrase.plain) return true;
  const found = text.accented.match(LETTER_WITH_ACCENTS)?.slice(at) ?? [];
  return (phrase.accented.match(LETTER_WITH_ACCENTS) ?? []).every((letter, n) => {
    const other = found[n] ?? "";
    return letter.startsWith(other) || other.startsWith(letter);
  });
}
