// A secret is known by its shape, as a vendor's token or a card number is, or by the name that it is given.
// No pattern here can scan far and then fail, so the time grows in step with the text.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { isStopWord } from "./words.ts";

export const REDACTED = "[redacted]";

type Range = readonly [start: number, end: number];

/** Replaces each secret in `text`. Redacting the result again changes nothing. */
export function redact(text: string): string {
  const once = redactOnce(text);
  // Taking a long secret out can bring another's name and value close enough to be seen.
  return once === text ? text : redactOnce(once);
}

/** Like `redact`, and also takes out the secrets of `texts` where they are repeated with nothing to mark them. */
export function redactorFor(texts: string[]): (text: string) => string {
  const found = texts.flatMap((text) => findSecrets(text).map((range) => text.slice(...range)));
  // A plain word or a short number may well mean something else in another place.
  const known = new Set(found.filter((secret) => secret.length >= 6 && looksLikePassword(secret)));
  return (text) => [...known].reduce((rest, secret) => rest.replaceAll(secret, REDACTED), redact(text));
}

function findSecrets(text: string): Range[] {
  return [...findWithSecretlint(text), ...findByShape(text), ...findByName(text)];
}

function redactOnce(text: string): string {
  const secrets = findSecrets(text);
  let result = "";
  let position = 0;
  for (const [start, end] of secrets.sort((a, b) => a[0] - b[0])) {
    if (start >= position) result += text.slice(position, start) + REDACTED;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

/** Patterns look only so far, and a secret may go on beyond that. */
function endOfToken(text: string, from: number): number {
  return from + (/^[\w+/=-]*/.exec(text.slice(from))?.[0].length ?? 0);
}

type Scanner = { create(context: object, options: object): { file?(source: object): unknown } };

// A "secretlint-disable" comment in the text must not switch the scan off, so the filter rule is left out.
const scanners = rules.filter(({ meta }) => !meta.id.endsWith("filter-comments")) as unknown as Scanner[];

function findWithSecretlint(content: string): Range[] {
  const found: Range[] = [];
  // The rules are called directly, because secretlint's runner keeps a profile of every scan for good.
  const context = {
    createTranslator: () => () => "",
    report: ({ range: [start, end] }: { range: Range }) => found.push([start, endOfToken(content, end)]),
  };
  for (const scanner of scanners)
    scanner.create(context, {}).file?.({ content, ext: "", filePath: "message" });
  return found;
}

/** Where a pattern has a group, that is the secret. Where it has a test, the secret must pass it. */
const SHAPES: [RegExp, ((secret: string) => boolean)?][] = [
  // What is redacted already counts too, so that a secret which overlaps it takes it whole.
  [/\[redacted\]/dg],
  [/\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/dg],
  [/\bAIza[\w-]{30,}/dg],
  [/\b(?:sk|rk)[-_](?=[\w-]{0,200}(?:\d|[a-z][A-Z]))[\w-]{20,}/dg],
  [
    /\b(?:gh[pousr]_|github_pat_|glpat-|hf_|npm_|pypi-|gsk_|xai-|pplx-|whsec_|dop_v1_|hvs\.|ya29\.|GOCSPX-|xox[a-z]-)(?=[\w.-]{0,200}[\dA-Z])[\w.-]{20,}/dg,
  ],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg],
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{0,30}-----|$)/dg],
  [/\bBearer\s{1,9}([\w.~+/=-]{20,})/dgi, isLiteral],
  [/\bBasic\s{1,9}([a-z\d+/]{6,}={0,2})/dgi, isEncodedLogin],
  [/\bAuthorization["']?: ?["']?(?:[a-z]{3,9} )?([\w.~+/=:-]{8,})/dgi, looksRandom],
  [/\bCookie: ?([\w.-]{1,60}=[^\n"']{8,})/dgi],
  [/(?:[?&]sig|Signature)=([\w%+/=-]{20,})/dg],
  // A password in a URL, and on the command lines of curl, mysql and sshpass.
  [/:\/\/[^\s:/@]{0,99}:([^\s/]{1,200})@/dg, isLiteral],
  [/\bcurl\b.{0,200}? (?:-u|--user)[ =]?["']?[^\s:]{1,99}:([^\s"']+)/dg, isLiteral],
  [/\b(?:mysql\w{0,5}\b.{0,200}? -p|sshpass -p ?)["']?([^\s"']+)/dg, isLiteral],
  [/\b(?:(?:docker|podman|az) login\b.{0,200}? -p|redis-cli\b.{0,200}? -a) ["']?([^\s"']+)/dg, isLiteral],
  [/\/api\/webhooks\/\d{9,20}\/([\w-]{20,})/dg],
  // "My login is bob / hunter2."
  [/\b(?:login|credentials|creds)\b[^\n/]{0,60} \/ (\S{5,99}[^\s.,])/dgi, isPassword],
  // "Use hunter2 as the password."
  [
    /(?<!\S)["'`“]?([^\s"'`“”]{6,99})["'`”]? (?:is|as) (?:my|our|the) (?:\w{1,20} )?password(?! [a-z]{4})/dgi,
    isPassword,
  ],
  // As a lookahead, so that a card is still found straight after the digits of a phone number.
  [
    /(?<!\d[.,]?|[a-z_/#-]|(?:(?<!pa|val)id|order|tracking|imei|invoice)\b[^\d\n]{0,12})(?=(\d{13,19}|\d{4}[\s.-]{1,3}(?:\d{6}[\s.-]{1,3}\d{4,5}|\d{4}(?:[\s.-]{1,3}\d{4}){2}))(?![\da-z_]))/dgi,
    isCardNumber,
  ],
  [/\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/dg, isIban],
  [/\b(?:SSN|social security)\b[^\d\n]{0,20}(\d{3}[ -]?\d\d[ -]?\d{4})\b/dgi],
];

function findByShape(text: string): Range[] {
  return SHAPES.flatMap(([pattern, isSecret = () => true]) =>
    Array.from(text.matchAll(pattern), ({ indices }) => (indices?.[1] ?? indices?.[0]) as Range).filter(
      (range) => isSecret(text.slice(...range)),
    ),
  );
}

function isPassword(value: string): boolean {
  return looksLikePassword(value) && isLiteral(value);
}

function isEncodedLogin(base64: string): boolean {
  return /^[^\p{C}\uFFFD:]{2,}:[^\p{C}\uFFFD]*$/u.test(Buffer.from(base64, "base64").toString());
}

/** The prefix and length of a card network, and Luhn's check digit. */
function isCardNumber(written: string): boolean {
  const digits = written.replace(/\D/g, "");
  const sum = [...digits].reverse().reduce((total, digit, index) => {
    const value = Number(digit) * (index % 2 ? 2 : 1);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return (
    sum % 10 === 0 &&
    /^(?:3[47]\d{13}|3[068]\d{12}|(?:2[2-7]|35|4\d|5\d|6\d)\d{14}|(?:4\d|62)\d{17})$/.test(digits)
  );
}

function isIban(written: string): boolean {
  const iban = written.replaceAll(" ", "");
  const digits = (iban.slice(4) + iban.slice(0, 4)).replace(
    /\D/g,
    (letter) => `${Number.parseInt(letter, 36)}`,
  );
  return iban.length >= 15 && BigInt(digits) % 97n === 1n;
}

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

/** What a secret may be called. The kind decides how much its value must look like a secret. */
const NAMES = {
  phrase: "pass.?phrase (?:seed|recovery).phrase mnemonic",
  password: `(?<!1)passwor[dt] passwd passcode (?<![a-z])(?:pwd?|psk) (?<=_|db|smtp)pass (?<!(?:first|second|third|final|last|one)\\s)\\bpass(?=["']?\\s?[:=]) credentials
    kennwort mot.de.passe contraseña senha wachtwoord lösenord hasło şifre(?:m|si)? parola пароль κωδικός
    كلمة.(?:المرور|السر) סיסמה पासवर्ड mật.khẩu รหัสผ่าน 密[码碼] 口令 パスワード 비밀.?번호 비번 암호`,
  pin: `(?<![a-z_]|\\b(?:i|we|always|never|please)\\s)(?:pin|cvv|cvc|otp)(?:.(?:code|number))? geheimzahl пин-код 暗証番号
    (?:security|door|gate|alarm|access|backup|recovery|verification|2fa).code`,
  key: `secret(?:.?key)?(?:_base)? (?:api|access|private|account|auth|encryption|license|master).?(?:key|token)
    密[钥鑰] APIキー API.?키`,
  maybeKey: `token токен 令牌 トークン 토큰 schlüssel ключ
    (?<!(?:public|publishable|primary|foreign|sort|partition|cache|idempotency|object|(?:gpg|pgp)(?:.signing)?|hot|mon|tur).?)key`,
};

type Kind = keyof typeof NAMES;

const KINDS = Object.keys(NAMES) as Kind[];
const NAME = new RegExp(
  KINDS.map((kind) => `(?<${kind}>${anyOf(NAMES[kind])})(?!(?<=[a-z])[a-z])`).join("|"),
  "giu",
);

const CJK = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}，：；！？（）";
const MARKUP = `[*_"'\`\\]]{0,3}`;
/** "…for the staging database", between a name and its value. It doesn't cross the end of a sentence or a line. */
const PURPOSE = `(?:\\s${anyOf(`for of to on at in i we that für von vom zum zur de du des pour para del da do di per voor
  от для к do dla`)}\\s(?:[^\\s,;]{0,40}[^\\s,;.!?] ){0,6}?[^\\s,;]{0,40}?[^\\s,;.!?]|\\s?\\([^()\\n]{1,40}\\))`;
const SIGN = `[ \\t]{0,40}(?:=>|:=|[:：=|>→]|\\s[-–—]\\s)`;
const VERB = `(?:'s|\\s${anyOf(`is are was be to ist lautet war auf est es é è jest это هي है là`)}(?:\\s${anyOf(`now still
  just set.to changed.to jetzt`)})?(?=[\\s:])|\\s?(?:就?是|改[成为為]|[设設]置?[成为為]|[为為はをが]|[은는이가를]|คือ))[:：、]?`;
const QUOTED = `["'\`“„‘«「『]\\s?(?<quoted>[^\\s"'\`“”’»」』][^\\n"\`“”»」』]{0,199}?)\\s?["'\`“”’»」』](?![a-z\\d[])`;
const BARE = `["'\`“]?(?<bare>[^\\s"'\`“”${CJK}][^\\s"\`“”${CJK}]{0,149}|[${CJK}]{1,8}[!-~]{3,99}(?![!-~${CJK}]))`;

/** The ways to lead from a name to its value, each tried where the name ends. */
const LINKS = [
  `(?:_(?!file|path|dir|id|name|url|len|min|max|type|limit)[a-z\\d]{1,12})?${MARKUP}(?<sign>${SIGN})`,
  `${MARKUP}${PURPOSE}${MARKUP}(?<sign>${SIGN})`,
  `${MARKUP}(?<verb>${VERB})`,
  `${MARKUP}${PURPOSE}${MARKUP}(?<verb>${VERB})`,
  `${MARKUP}(?=\\s|(?<=[${CJK}]))`,
  // After an aside, as in "…on prod, by the way, is", the value must look like a secret.
  `(?:[,?]|\\s(?:for|on|of|wi-?fi)\\b)[^\\n.]{0,60}?${VERB}`,
].map(
  (link) =>
    new RegExp(
      `${link}(?:[*_]{1,3}(?=\\s))?\\s{0,40}(?:\`{3}\\w{0,9}\\s+|\\*{1,3}(?!\\*))?(?:${QUOTED}|${BARE})`,
      "diuy",
    ),
);

/** A value that follows a secret's name, and how it was given. */
interface Named {
  kind: Kind;
  value: string;
  /** As in `NAME=value` or `name: "value"`, where even a plain word is meant as the value. */
  assigned: boolean;
  /** After "is" or a colon, and with nothing after it in the sentence. */
  stated: boolean;
}

function findByName(text: string): Range[] {
  const found: Range[] = [];
  for (const name of text.matchAll(NAME)) {
    const [lastStart, lastEnd] = found.at(-1) ?? [0, 0];
    if (name.index >= lastStart && name.index < lastEnd) continue;
    const kind = KINDS.find((one) => name.groups?.[one]) as Kind;
    for (const link of LINKS) {
      link.lastIndex = name.index + name[0].length;
      const { groups, indices } = link.exec(text) ?? {};
      if (!groups) continue;
      const { sign, verb, quoted, bare = "" } = groups;
      const start = indices?.groups?.[quoted ? "quoted" : "bare"]?.[0] as number;
      const words = kind === "phrase" && (sign || verb) ? wordsOfPhrase(text, start) : undefined;
      const value = quoted ?? words ?? withoutPunctuation(bare);
      const end = start + value.length;
      const linked = Boolean(sign || verb) && !/ to$/i.test(verb ?? "");
      const assigned = sign === "=" || (linked && (quoted ?? words) !== undefined);
      const stated =
        linked &&
        /^[*`]*(?:[.,;!]?[ \t]*(?:[\r\n]|$)|[.,;!]\s|[，。]| (?:and|but|btw)\b)/.test(
          text.slice(end, end + 9),
        );
      if (!isSecret({ kind, value, assigned, stated })) continue;
      found.push([start, endOfToken(text, end)]);
      break;
    }
  }
  return found;
}

/** A passphrase is several words. Grammar among them makes them a remark about one. */
function wordsOfPhrase(text: string, start: number): string | undefined {
  const words = /^\p{L}+(?: \p{L}+)*/u.exec(text.slice(start, start + 300))?.[0].split(" ") ?? [];
  return words.length >= 3 && !words.slice(0, 3).some(isStopWord) ? words.join(" ") : undefined;
}

/** Leaves out what ends the sentence, the Markdown or the tag that a value is in. */
function withoutPunctuation(value: string): string {
  const [first = ""] = value.split(/<\/|[;&](?=\w{2,30}=)/, 1);
  return first.replace(/[.,;:?)*'|}]{1,9}$/, "");
}

function isSecret({ kind, value, assigned, stated }: Named): boolean {
  if (value.length < 3 || !isLiteral(value)) return false;
  if (kind === "pin") return /^\d[\d -]{2,}[#!]?$/.test(value);
  if (kind === "maybeKey") return looksRandom(value) && (assigned || value.length >= 12);
  if (kind === "key")
    return /^[\d,._]{1,9}[km]?$/i.test(value)
      ? false
      : looksRandom(value) || (assigned && !DESCRIPTION.test(value));
  return (
    looksLikePassword(value) ||
    ((assigned || stated) && !DESCRIPTION.test(value) && !isStopWord(value.toLowerCase()))
  );
}

/** Says where a secret is, or stands in for it. */
const REFERENCES = [
  /^\$(?:[{(]|env:|(?:[A-Z][A-Z\d_]*|[a-z][a-zA-Z_]*)$)|^%\w+%$|^\{[{\w]|^<[^>]*>?$|^\[redacted\]$/,
  /^[A-Z]+(?:_[A-Z]+\d?)+$|^(?:[*xX•.…]+|your[_-].*)$/,
  // Code, such as `process.env.TOKEN`, `getToken(` or `env["TOKEN"]`.
  /^[a-zA-Z_]+(?:\??\.[a-zA-Z_]+)+!?$|^[a-zA-Z_.]+[([](?:$|['a-zA-Z_]+\W*$)/,
  // Paths, URLs, file names and email addresses.
  /^(?:~|\.\.?|\$\w+|%\w+%)[\\/]|^[A-Z]:\\|^\/[a-zA-Z][a-z.]*\/[\w./-]*$|^\.?[a-z_-]+(?:\/[a-z_.-]+\d{0,5})+$|^\w+:\/\/|^arn:/,
  /^[\w./-]*\.(?:pem|key|pub|p12|json|txt|env|ya?ml|toml|kdbx|gpg)$|^id_[a-z]+\d*$|^[a-z\d._+-]+@[a-z-]+(?:\.[a-z]{2,7})+$/,
];

function isLiteral(value: string): boolean {
  return !REFERENCES.some((pattern) => pattern.test(value));
}

/** What people say about a password, and what code puts in its place. */
const DESCRIPTION = new RegExp(
  `^${anyOf(`true false null none nil undefined str string text empty blank optional mandatory long short weak strong
    simple easy hard complex random unique same different old new bad good fine wrong right correct incorrect valid
    invalid safe secure insecure secret private unknown unset set reset lost gone stolen forgotten hidden elsewhere
    include omit same-origin necessary temporary case-sensitive [a-z-]{3,}(?:ed|ing|[ai]ble|less) 1password bitwarden keepass(?:xc)? lastpass
    keychain vault bcrypt argon2(?:id)? scrypt pbkdf2 sha-?\\d+ base64 \\d+[+-]?(?:bits?|char[a-z]*|digits?)
    \\d{4}-\\d\\d-\\d\\d falsch sicher lang kurz abgelaufen faux incorrecta? segura`)}$`,
  "i",
);

/** Unlike a word, it has a digit, a symbol or a capital inside it. */
function looksLikePassword(value: string): boolean {
  return (
    value.length >= 4 &&
    /\d|[!@#$%^&*+=~_]\S|^\S+[@#$%^&*+=~]|\p{Ll}\p{Lu}.*\p{Ll}\p{Lu}/u.test(value) &&
    !DESCRIPTION.test(value)
  );
}

/** Unlike "blue-500", "gpt-4o", "#1a2b3c" or "userId", it has a long run of mixed characters. */
function looksRandom(value: string): boolean {
  const isMixed = (part: string): boolean =>
    (part.length >= 6 && /\d/.test(part) && /\p{L}/u.test(part)) ||
    /\d{10}|\p{L}{20}|(?:\p{Ll}\p{Lu}.{0,3}){4}/u.test(part);
  return !/^#[\da-f]{3,8}$/i.test(value) && value.split(/[-_.:/ ]/).some(isMixed);
}
