import { basename, join } from "node:path";
import type { Edit } from "../documents/change.ts";
import { type RepoPaths, readText, stat } from "../util/fs.ts";
import { digest } from "../util/text.ts";
import type { Conversation } from "./conversation.ts";
import { type Message, stepOf, type Turn, turnsFrom } from "./turns.ts";

// Reads what version 0.1 left: journals that could hold whole resent histories, and a file of hashes, "seen",
// of the messages that it had learned from.

type Batch = {
  session?: string;
  chat?: string;
  model?: string;
  sawToolOutput?: boolean;
  turns?: Message[];
  /** How many of the turns were only context. */
  known?: number;
  /** Of the last user turn, in the whole chat. */
  position?: number;
  retry?: { vetted?: { edits: Edit[] } };
};

export function readFormat1(
  { fs, stateDir }: RepoPaths,
  path: string,
  batches: Iterable<object>,
): Conversation {
  // A journal's own hashes follow its name.
  const [earlier = ""] = readText(fs, join(stateDir, "seen")).split(basename(path));
  const seen = new Set(earlier.split(/\s/));
  const written = Number(/^\d{13}/.exec(basename(path))?.[0] ?? Math.round(stat(fs, path)?.mtimeMs ?? 0));
  const conversation: Conversation = { session: "", isNamed: false, turns: [], context: [], saved: [] };

  for (const batch of batches as Iterable<Batch>) {
    const { session = "", chat, turns: messages = [], known = 0, position = 0, retry } = batch;
    conversation.session = session;
    conversation.model = batch.model ?? conversation.model;
    conversation.sawToolOutput ||= batch.sawToolOutput;
    conversation.findings ??= retry?.vetted?.edits.map((edit) => ({ edit, at: written }));

    const newest = messages.findLastIndex(({ role }) => role === "user");
    for (const [index, { role, content, id }] of messages.entries()) {
      if (role !== "user" || index < known) continue;
      const byText = digest(id ?? `${chat}\n${content}`);
      const mark = index === newest && !id ? digest(`${position} ${byText}`) : byText;
      if (!retry && (position > 0 || id) && seen.has(mark)) continue;
      seen.add(byText).add(mark);
      const exchange = messages.slice(
        messages[index - 1]?.role === "assistant" ? index - 1 : index,
        index + 1,
      );
      conversation.turns.push(...turnsFrom(exchange, 0, { chat: digest(session), clock: () => 0 }));
    }
  }
  // Only the time of the last write is known.
  const { turns } = conversation;
  return {
    ...conversation,
    turns: turns.map((turn, index) => ({ ...turn, at: written - turns.length + index + 1 })),
  };
}

/** For a chat that is handed over again after the upgrade. */
export function wasSeenByFormat1({ fs, stateDir }: RepoPaths, session: string): (turn: Turn) => boolean {
  const seen = new Set(readText(fs, join(stateDir, "seen")).split(/\s/));
  return (turn) => seen.has(turn.hasId ? stepOf(turn).slice(-12) : digest(`${session}\n${turn.text}`));
}
