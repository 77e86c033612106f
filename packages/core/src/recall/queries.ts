// What to search for, given a conversation.
import { termsOf } from "./terms.ts";

export type Said = { role: string; content: string };

/** A message with no more terms than this may lean on what came before it. */
const FOLLOW_UP_TERMS = 2;
/** How far back a run of follow-ups looks for its topic. */
const MOST_MESSAGES = 12;
/** Of a long paste, only this many characters at each end are read. The request is usually at one of them. */
const END_CHARS = 2000;

const PLEASANTRIES = new RegExp(
  [
    "\\b(?:hi|hello|hey|hiya|howdy|yo|greetings|thanks?|thx|cheers|bye|goodbye|appreciated?|(?:good )?night(?=\\W*$))\\b",
    "\\bgood (?:morning|afternoon|evening|night|day)|^\\W*(?:morning|evening)(?=[,.!]|$)|\\bwhat['’]?s (?:up|new)\\??",
    "\\bhow(?: are| have|['’]s| is) (?:you|things|it going|your day)(?: been| doing| going)?(?: today| this \\w+)?\\s*(?:\\?|$)",
    "\\b(?:nice|good) to (?:meet|see) you|\\b(?:see|talk to) you(?: later| soon| tomorrow)?(?=\\W*$)|\\bhave a (?:good|great|nice) \\w+",
    "\\b(?:hallo|moin|servus|danke(?: ?schön)?|vielen dank|tschüss|guten? (?:morgen|tag|abend|nacht)|wie geht(?:['’]?s| es)(?: dir| ihnen)?\\s*(?:\\?|$))",
    "\\b(?:bonjour|bonsoir|salut|merci|hola|gracias|buen[oa]s (?:días|tardes|noches)|bom dia|obrigad[oa]|ciao|grazie)|привет|спасибо",
    "[你您]好[吗嗎]?？?|(?:早上|下午|晚上)好|[早晚]安|谢谢|謝謝|多谢|再见|最近怎么样？?",
    "こんにちは|こんばんは|(?:おはよう|ありがとう)(?:ございま(?:す|した))?|おやすみ(?:なさい)?|お?元気(?:ですか)?？|お疲れ(?:様|さま)(?:です|でした)?|よろしく(?:お願いします)?",
    "안녕(?:하세요|하십니까)?\\??|좋은 아침\\S*|감사\\S*|고마워\\S*|고맙\\S*|반가워\\S*|반갑\\S*|잘 지내\\S*",
  ].join("|"),
  "gi",
);

/** Words that point back at something that was said. */
const POINTERS =
  /\b(?:first|second|third|last|former|latter|next|other|another|more|yes|(?:erst|zweit|dritt|letzt|ander)e[nrs]?|mehr)\b|第[一二三]个?|[一二三1-3](?:つ目|番目)|[첫두세] ?번째/gi;

/** The newest user turn and, if that is a short follow-up, what it follows. There are none for a mere greeting. */
export function queriesFor(messages: readonly Said[]): string[] {
  const end = messages.findLastIndex(({ role }) => role === "user") + 1;
  const start = messages.findLastIndex(({ role }, index) => index < end && role !== "user") + 1;
  const said = ends(
    messages
      .slice(start, end)
      .map(({ content }) => content)
      .join("\n"),
  );
  const request = said.replace(PLEASANTRIES, " ");
  const terms = termCount(request);
  if (terms > FOLLOW_UP_TERMS) return [request];

  const isGreeting = request !== said && !/[?？]/.test(request) && request.search(POINTERS) < 0;
  if (isGreeting && terms === 0) return [];
  const before = messages.slice(Math.max(0, start - MOST_MESSAGES), start).reverse();
  const asked = before
    .filter(({ role }) => role === "user")
    .map(({ content }) => ends(content).replace(PLEASANTRIES, " "));
  const topic = asked.findIndex((text) => termCount(text) > FOLLOW_UP_TERMS);
  const earlier = [
    asked.slice(0, topic < 0 ? undefined : topic + 1).join("\n"),
    ends(before[0]?.content ?? ""),
  ];
  return start === 0 ? [request] : [request.replace(POINTERS, " "), ...earlier];
}

function termCount(text: string): number {
  return termsOf(text.replace(POINTERS, " ")).length;
}

function ends(text: string): string {
  return text.length > 2 * END_CHARS ? `${text.slice(0, END_CHARS)}\n${text.slice(-END_CHARS)}` : text;
}
