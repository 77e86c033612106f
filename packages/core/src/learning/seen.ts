import { basename, join } from "node:path";
import { type RepoPaths, readText, stat } from "../util/fs.ts";
import { digest } from "../util/text.ts";
import type { Batch, Turn } from "./journal.ts";
import type { Message } from "./types.ts";

const MOST_BYTES = 512 * 1024;
const CONTEXT_TURNS = 6;

/**
 * Splits a journal into new turns and context. Chat apps resend their history, and transcripts are resumed
 * and forked, so each user turn is marked, by hash, as belonging to the first journal that brought it.
 * The caller holds the write lock.
 */
export function takeNewTurns(
  place: RepoPaths,
  journal: string,
  batches: Batch[],
): { messages: Message[]; context: Message[] } {
  const path = join(place.stateDir, "seen");
  const name = basename(journal);
  const hasHistory = batches.some(({ turns, position }) => position || turns.some(({ id }) => id));
  // Only earlier journals count, so that a second attempt at this one comes out the same.
  const [earlier = ""] = hasHistory ? readText(place.fs, path).split(name) : [];
  const marked = new Set<string>();
  const seen = new Set(earlier.split(/\s/));

  const messages: Turn[] = [];
  let context: Turn[] = [];
  for (const batch of batches) {
    const { turns, known = 0, position = 0, retry } = batch;
    const last = turns.findLastIndex(({ role }) => role === "user");
    const marks = (turn: Turn, index: number): string[] => {
      if (turn.role !== "user" || retry) return [];
      if (turn.id) return [digest(turn.id)];
      const byText = digest(`${batch.chat}\n${turn.content}`);
      // What the user has just said is new even if they said it before, unless the whole request is a repeat.
      return index === last ? [digest(`${position} ${byText}`), byText] : [byText];
    };
    const isSeen = (turn: Turn, index: number): boolean => {
      const [mark] = marks(turn, index);
      return (
        mark !== undefined && (position > 0 || turn.id !== undefined) && (seen.has(mark) || marked.has(mark))
      );
    };
    const start = Math.max(known, turns.findLastIndex(isSeen) + 1);
    for (const [index, turn] of turns.entries()) {
      if (index < start) continue;
      for (const mark of marks(turn, index)) marked.add(mark);
      // The reply to a turn that is already learned from is context too.
      if (start > 0 && !messages.length && turn.role === "assistant") continue;
      if (!messages.length) context = turns.slice(0, index);
      messages.push(turn);
    }
  }
  if (marked.size) appendMarks(place, path, `\n${name} ${[...marked].join(" ")}`);
  const plain = (turns: Turn[]): Message[] =>
    turns.flatMap(({ role, content }) => (content ? { role, content } : []));
  return { messages: plain(messages), context: plain(context.slice(-CONTEXT_TURNS)) };
}

function appendMarks({ fs }: RepoPaths, path: string, line: string): void {
  if ((stat(fs, path)?.size ?? 0) > MOST_BYTES) {
    fs.writeFileSync(`${path}.next`, readText(fs, path).slice(-MOST_BYTES / 2), { mode: 0o600 });
    fs.renameSync(`${path}.next`, path);
  }
  fs.appendFileSync(path, line, { mode: 0o600 });
}
