import { hash } from "node:crypto";
import { digest, similarity, tail } from "../util/text.ts";

// Which words are learned from. A model call contributes only its newest user turn, because each thing that a
// person says is newest once. What is left to decide is whether a turn is a repeat, as in a retry, or an edit.

export type Message = {
  role: "user" | "assistant";
  content: string;
  /** The framework's own id, if it lasts as long as the message does. */
  id?: string;
  /** When it was said, in milliseconds since 1970. The default is when it is recorded. */
  at?: number;
};

/** What is remembered of a user's message once its words are gone. It holds only hashes. */
export type Mark = {
  chat: string;
  /** When it was said. Commits name their message by it. */
  at: number;
  /** How many exchanges came before it. At 0 the call had no history. */
  depth: number;
  /** A hash of the assistant's message just before it. */
  prompt: string;
  /** The last few steps of the chat, ending in this one. A step is "<hash of its place>.<hash of its words>". */
  path: string[];
  /** Whether it withdraws a different message in the same place. */
  replaces?: boolean;
};

export type Turn = Mark & {
  text: string;
  /** The end of what the assistant said just before. */
  follows: string;
  /** "history" was handed over. "resumed" has the start of an answer after it, as in a tool loop. */
  via: "call" | "resumed" | "history";
  hasId?: boolean;
  /** Whether it opens a call that has no history, and another user message follows it. */
  leads?: boolean;
  /** How many characters were cut from its middle. */
  cut?: number;
};

export const LONGEST_MESSAGE = 64_000;
export const LONGEST_REPLY = 2000;
export const CONTEXT_MESSAGES = 6;
const PATH_STEPS = 10;
/** Two openings this alike are one message, edited. */
const ALIKE = 0.6;

/** Blocks that frameworks and editors put in the user's role. */
const INSERTED =
  /<((?:\w{1,20}[-_])?(?:system|reminder|summary|context|environment|instructions|pasted|attachment|memory|recalled|history|document|notification|results|(?:ide|tool|command)[-_])[\w-]{0,30})(?:\s[^<>]{0,500})?>(?:(?!<\1[\s>])[\s\S])*?<\/\1>/gi;
const SUMMARY =
  /(?<!(?:me|write|make) a )\b(?:summary|recap) of (?:\w+ ){0,2}(?:conversation|chat|discussion|session|messages|above|what we)|(?:conversation|chat|context|history) summary|(?:summary|conversation) (?:so far|to date)|(?:was|were|been) summari[sz]ed|continued from a previous|^\W*(?:summary\W*(?:[\n:]|the user)|the user(?:'s)? \w|zusammenfassung de|résumé de la conv|resumen de la conv|.{0,6}(?:对话摘要|会話の要約))/i;

export const stepOf = ({ path }: Mark): string => path.at(-1) ?? "";
const placeOf = (step: string): string => step.slice(0, step.indexOf("."));
const wordsOf = (step = ""): string => step.slice(step.indexOf(".") + 1);
const short = (text: string): string => hash("sha1", text, "base64url").slice(0, 6);

/** Where the newest run of user messages begins, or -1. */
export function newestStart(messages: Message[]): number {
  let start = messages.findLastIndex(({ role }) => role === "user");
  while (messages[start - 1]?.role === "user") start--;
  return start;
}

/** The messages before `start`, as background for a reflection. */
export function contextBefore(messages: Message[], start: number): Message[] {
  return messages
    .slice(Math.max(0, start - CONTEXT_MESSAGES), start)
    .map(({ role, content }) => ({ role, content: tail(content, LONGEST_REPLY) }));
}

/**
 * The user's messages from `start` on. `previous` is the last turn that was recorded: if this call carries on
 * from it, its path is reused, so that a long history isn't hashed again on every call.
 */
export function turnsFrom(
  messages: Message[],
  start: number,
  { chat, clock, previous }: { chat: string; clock: () => number; previous?: Turn },
): Turn[] {
  const carriesOn = previous && previous.text === messages[userBefore(messages, start)]?.content;
  let from = start;
  for (let steps = carriesOn ? 0 : PATH_STEPS; steps > 0; steps--)
    from = Math.max(0, userBefore(messages, from));
  const via = messages.at(-1)?.role === "user" ? "call" : "resumed";

  const turns: Turn[] = [];
  let path = carriesOn ? previous.path : [];
  let words = carriesOn ? wordsOf(stepOf(previous)) : hashOf(messages[userBefore(messages, from)]);
  for (let index = 0, depth = -1; index < messages.length; index++) {
    const message = messages[index] as Message;
    const before = index ? messages[index - 1] : undefined;
    if (message.role !== "user") continue;
    if (before?.role !== "user") depth++;
    if (index < from) continue;
    const follows = tail(replyBefore(messages, index), LONGEST_REPLY);
    const prompt = short(follows);
    const place = short(`${depth} ${words} ${prompt}`);
    words = hashOf(message);
    path = [...path.slice(1 - PATH_STEPS), `${place}.${words}`];
    if (index < start) continue;

    const turn: Turn = {
      chat,
      at: message.at ?? clock(),
      depth,
      prompt,
      path,
      follows,
      via,
      ...typed(message),
    };
    if (message.id) turn.hasId = true;
    if (index === 0 && messages[1]?.role === "user") turn.leads = true;
    if (isSummary(messages, index)) turn.text = "";
    turns.push(turn);
  }
  return turns;
}

/** The index of the last user message before `index`, or -1. */
function userBefore(messages: Message[], index: number): number {
  let found = index - 1;
  while (found >= 0 && messages[found]?.role !== "user") found--;
  return found;
}

/** A summary opens a history, or stands before the user's own message. Elsewhere it must be labelled as one. */
function isSummary(messages: Message[], index: number): boolean {
  const { content } = messages[index] as Message;
  const isInPlace = index === 0 ? messages.length > 1 : messages[index + 1]?.role === "user";
  const start = isInPlace ? content.slice(0, 200) : /^[^\n:]{0,60}(?=:)/.exec(content)?.[0];
  return start !== undefined && SUMMARY.test(start);
}

/** An answer can end in steps with no text, as after a tool call. */
function replyBefore(messages: Message[], index: number): string {
  const before = index ? messages[index - 1] : undefined;
  return before?.role === "assistant" ? before.content || replyBefore(messages, index - 1) : "";
}

function hashOf(message: Message | undefined): string {
  if (!message) return "";
  return message.id ? digest(message.id) : short(withoutInserted(message.content));
}

function withoutInserted(content: string): string {
  return content.includes("</") ? content.replace(INSERTED, "").trim() : content;
}

/** What a person asks about a long paste is at its start or its end. */
function typed({ content }: Message): Pick<Turn, "text" | "cut"> {
  const text = withoutInserted(content);
  if (text.length <= LONGEST_MESSAGE) return { text };
  const half = LONGEST_MESSAGE / 2;
  return {
    text: `${text.slice(0, half)}\n…\n${text.slice(-half)}`.toWellFormed(),
    cut: text.length - 2 * half,
  };
}

/** A chat that was handed over is the truth: a journalled turn that isn't in it is dropped. */
export function handOver(journalled: Turn[], history: Turn[], isNamed: boolean): Turn[] {
  // From the end, since the journalled turns are the chat's newest.
  const matches = matchInOrder(history.toReversed(), journalled.toReversed());
  const [matched, steps] = [new Set(matches.values()), new Set(history.map(stepOf))];
  // A session with no name may serve many chats.
  const isElsewhere = (turn: Turn): boolean => !isNamed && !turn.path.some((step) => steps.has(step));
  return [
    ...journalled.filter((turn) => matched.has(turn) || isElsewhere(turn)),
    ...unmatched(history, matches),
  ];
}

/** Picks the turns that are new, given the marks of those that were learned from, and flags the edits. */
export function newTurns(turns: Turn[], marks: Mark[], isNamed: boolean): Turn[] {
  const withdrawn = withdrawals(marks);
  const standing = marks.filter((mark) => !withdrawn.has(mark));
  const anywhere = new Map(standing.map((mark) => [stepOf(mark), mark]));
  let chat: (Mark | Turn)[] = standing.filter((mark) => mark.chat === turns[0]?.chat);

  const history = turns.filter(({ via }) => via === "history");
  const matches = matchInOrder(history, chat);
  for (const turn of history) {
    const twin = !isNamed || turn.hasId ? anywhere.get(stepOf(turn)) : undefined;
    if (twin && !matches.has(turn)) matches.set(turn, twin);
  }
  const unseen = unmatched(history, matches);
  const resendsHistory = [...chat, ...turns].some(({ depth }) => depth > 0);

  const fresh: Turn[] = [];
  for (const turn of [...turns.filter(({ via }) => via !== "history"), ...unseen].sort(byTime)) {
    const slides = isSlidingWindow(turn, chat);
    if (turn.via !== "history" && !slides && isRepeat(turn, chat, anywhere, isNamed)) continue;
    const isEdit = turn.depth > 0 ? !slides : resendsHistory && rewordsOpening(turn, chat);
    // Even with nothing to replace here, another machine may hold a different message in this place.
    const replaces = isNamed && (turn.replaces || isEdit);
    const text = isNamed && isCompaction(turn, chat) ? "" : turn.text;
    const admitted = { ...turn, text, replaces };
    if (replaces) chat = chat.filter((mark) => !isReplacedBy(mark, turn));
    chat.push(admitted);
    anywhere.set(stepOf(admitted), admitted);
    fresh.push(admitted);
  }
  return fresh;
}

function isRepeat(turn: Turn, chat: Mark[], anywhere: Map<string, Mark>, isNamed: boolean): boolean {
  const step = stepOf(turn);
  if (turn.depth > 0 || turn.via === "resumed")
    return isNamed ? chat.some((mark) => stepOf(mark) === step) : anywhere.has(step);
  // With no history to tell by, the same words after other words are a new statement.
  const continuesIt = (mark: Mark): boolean => mark === chat.at(-1) || (isNamed && mark.depth > 0);
  return chat.some((mark) => continuesIt(mark) && mark.path.includes(step));
}

/** Where replies repeat, a trimmed history can look just like an earlier one. Then the last turn decides. */
function isSlidingWindow(turn: Turn, chat: Mark[]): boolean {
  const last = chat.at(-1);
  if (!last || turn.depth === 0 || turn.depth < last.depth || stepOf(last) === stepOf(turn)) return false;
  const place = placeOf(stepOf(turn));
  return (
    follows(turn, last) && chat.some((mark) => mark.prompt === turn.prompt && placeOf(stepOf(mark)) !== place)
  );
}

/** A call with no history may be a side task or a new subject, so it is an edit only if it looks like one. */
function rewordsOpening(turn: Turn, chat: (Mark | Turn)[]): boolean {
  return chat.some(
    (mark) =>
      mark.depth === 0 &&
      "text" in mark &&
      isReplacedBy(mark, turn) &&
      similarity(mark.text, turn.text) > ALIKE,
  );
}

/** A chat that has lost its history, and gained a message before the user's own, has been summarised. */
function isCompaction(turn: Turn, chat: Mark[]): boolean {
  const last = chat.at(-1);
  return Boolean(turn.leads && last && last.depth > 0 && last.prompt !== short(""));
}

/** Whether `mark` is, or came after, a different message in the place of `edit`. */
function isReplacedBy(mark: Mark, edit: Mark): boolean {
  const step = stepOf(edit);
  return mark.path.some((other) => other !== step && placeOf(other) === placeOf(step));
}

/** Maps each mark that an edit has withdrawn to that edit. */
export function withdrawals(marks: Mark[]): Map<Mark, Mark> {
  const withdrawn = new Map<Mark, Mark>();
  const chats = new Map<string, { marks: Mark[]; steps: Map<string, Set<string>> }>();
  for (const edit of marks.toSorted(byTime)) {
    const chat = chats.get(edit.chat) ?? { marks: [], steps: new Map<string, Set<string>>() };
    chats.set(edit.chat, chat);
    const inItsPlace = (edit.replaces && chat.steps.get(placeOf(stepOf(edit)))) || [];
    // A path is short, so what came much later is reached through what came between.
    const gone = new Set(inItsPlace);
    gone.delete(stepOf(edit));
    for (const mark of gone.size ? chat.marks : []) {
      if (withdrawn.has(mark) || !mark.path.some((step) => gone.has(step))) continue;
      withdrawn.set(mark, edit);
      gone.add(stepOf(mark));
    }
    chat.marks.push(edit);
    for (const step of edit.path)
      chat.steps.set(placeOf(step), (chat.steps.get(placeOf(step)) ?? new Set()).add(step));
  }
  return withdrawn;
}

/** Pairs a history with the marks of its messages. By their words, since a call may have had a trimmed history. */
function matchInOrder<Known extends Mark>(history: Turn[], known: Known[]): Map<Turn, Known> {
  const matches = new Map<Turn, Known>();
  const steps = new Set(history.map(stepOf));
  let next = 0;
  for (const turn of history) {
    const step = stepOf(turn);
    const isIt = (mark: Known, index: number): boolean =>
      index >= next &&
      (stepOf(mark) === step || (wordsOf(stepOf(mark)) === wordsOf(step) && !steps.has(stepOf(mark))));
    const found = known.findIndex(isIt);
    if (found < 0) continue;
    matches.set(turn, known[found] as Known);
    next = found + 1;
  }
  return matches;
}

/** The messages of a history that aren't known. Each was said before the known ones that follow it. */
function unmatched(history: Turn[], matches: Map<Turn, Mark>): Turn[] {
  let limit = Number.POSITIVE_INFINITY;
  return history
    .toReversed()
    .flatMap((turn) => {
      limit = Math.min(matches.get(turn)?.at ?? turn.at, limit - 1);
      return matches.has(turn) ? [] : { ...turn, at: limit };
    })
    .reverse();
}

/** Whether `turn` came straight after `before`, in the same chat. */
export function follows(turn: Turn, before: Mark | undefined): boolean {
  return (
    before !== undefined && turn.path.length > 1 && wordsOf(turn.path.at(-2)) === wordsOf(stepOf(before))
  );
}

function byTime(a: Mark, b: Mark): number {
  return a.at - b.at;
}

export function formatMark({ chat, at, depth, prompt, replaces, path }: Mark): string {
  return [chat, at, depth, prompt, replaces ? "replaces" : "adds", ...path].join(" ");
}

/** Oldest first, and each once, though this machine and the ledger may both have it. */
export function parseMarks(lines: Iterable<string>): Mark[] {
  const marks = new Map<string, Mark>();
  for (const line of lines) {
    const [chat = "", at, depth, prompt = "", kind, ...path] = line.split(" ");
    const mark = { chat, at: Number(at), depth: Number(depth), prompt, replaces: kind === "replaces", path };
    if (path.length && mark.at >= 0) marks.set(`${chat} ${at} ${stepOf(mark)}`, mark);
  }
  return [...marks.values()].sort(byTime);
}
