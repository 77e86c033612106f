import { estimateTokenCount } from "tokenx";
import type { Message } from "./types.ts";

/** A reply this short, such as "yes, always", may mean nothing without the turn before it. */
const SHORT_REPLY_TOKENS = 10;
const ASSISTANT_CHARS = 300;
/** Pieces of a split message overlap, so that a sentence on the cut is whole in one of them. */
const OVERLAP_CHARS = 200;
/** What a turn costs beyond its text. */
const TURN_TOKENS = 4;

export function tokensIn(messages: Message[]): number {
  return messages.reduce((total, { content }) => total + estimateTokenCount(content) + TURN_TOKENS, 0);
}

/**
 * Keeps the user's turns, and the end of each assistant turn that one of them answers.
 * The rest can't be evidence, and small models mistake it for facts about the user.
 */
export function condense(messages: Message[]): Message[] {
  return messages.flatMap((message, index) => {
    if (message.role === "user") return message;
    const reply = messages[index + 1];
    if (reply?.role !== "user") return [];
    const end = tail(message.content, ASSISTANT_CHARS);
    const isAnswered = /[?？؟]/.test(end) || estimateTokenCount(reply.content) <= SHORT_REPLY_TOKENS;
    return isAnswered ? { ...message, content: end } : [];
  });
}

export function tail(text: string, chars: number): string {
  return text.length <= chars ? text : `…${text.slice(-chars).toWellFormed()}`;
}

/** Cuts turns into consecutive windows of at most `limit` tokens, dropping nothing. */
export function toWindows(messages: Message[], limit: number): Message[][] {
  const windows: Message[][] = [];
  let room = 0;
  for (const turn of messages.flatMap((message) => split(message, limit))) {
    const size = tokensIn([turn]);
    if (size > room) {
      windows.push([]);
      room = limit;
    }
    windows.at(-1)?.push(turn);
    room -= size;
  }
  return windows;
}

function split(message: Message, limit: number): Message[] {
  if (tokensIn([message]) <= limit) return [message];
  const { role, content } = message;
  const middle = Math.floor(content.length / 2);
  const reach = Math.min(OVERLAP_CHARS / 2, Math.floor(middle / 4));
  const halves = [content.slice(0, middle + reach), content.slice(middle - reach)];
  return halves.flatMap((half) => split({ role, content: half.toWellFormed() }, limit));
}
