import type { RepoPaths } from "../util/fs.ts";
import { thisProcess } from "../util/owner.ts";
import { clip } from "../util/text.ts";
import { append, type Batch, formatBatch, livePath, type Turn } from "./journal.ts";

/** A reply is only context for what the user says next. */
const LONGEST_REPLY = 8000;
const CONTEXT_TURNS = 6;

/** Writes one session's turns to its journal, each once, however often a framework resends them. */
export class Recorder {
  readonly path: string;
  model: string | undefined;
  sawToolOutput = false;
  readonly #place: RepoPaths;
  readonly #names: Pick<Batch, "session" | "chat">;
  #cursor: { position: number; content: string } | undefined;
  /** Held until the next write, so that a call costs one write and not two. */
  #reply = "";
  /** Lines that couldn't be written yet. */
  #unwritten = "";

  constructor(place: RepoPaths, session: string, chat: string) {
    this.#place = place;
    this.#names = { session, chat };
    this.path = livePath(place, session);
  }

  /** Takes the conversation as a model call carries it. With `newestOnly`, the earlier turns are context. */
  record(turns: Turn[], newestOnly: boolean): void {
    const position = turns.findLastIndex(({ role }) => role === "user");
    let start = this.#firstUnrecorded(turns, position);
    // A retry, or the next step of a tool loop.
    if (start > position) return;

    let known = 0;
    if (newestOnly && !this.#cursor) {
      const newest = turns.findLastIndex(({ role }, index) => role === "assistant" && index < position) + 1;
      start = Math.max(0, newest - CONTEXT_TURNS);
      known = newest - start;
    }
    const fresh = turns
      .slice(start, position + 1)
      .map((turn) => (turn.role === "user" ? turn : { ...turn, content: clip(turn.content, LONGEST_REPLY) }));
    if (this.#reply && fresh[0]?.role === "user") fresh.unshift({ role: "assistant", content: this.#reply });
    this.#reply = "";
    this.#cursor = { position, content: turns[position]?.content ?? "" };
    this.#write({ turns: fresh, known, position });
  }

  reply(text: string): void {
    if (text) this.#reply = clip(this.#reply ? `${this.#reply}\n${text}` : text, LONGEST_REPLY);
  }

  flush(): void {
    const turns: Turn[] = this.#reply ? [{ role: "assistant", content: this.#reply }] : [];
    this.#reply = "";
    if (turns.length || this.#unwritten || this.sawToolOutput) this.#write({ turns });
  }

  #firstUnrecorded(turns: Turn[], position: number): number {
    const cursor = this.#cursor;
    if (!cursor) return 0;
    const isCursor = (turn?: Turn): boolean => turn?.role === "user" && turn.content === cursor.content;
    if (isCursor(turns[cursor.position])) return cursor.position + 1;
    // The app has trimmed or edited its history.
    const moved = turns.findLastIndex((turn, index) => index < position && isCursor(turn));
    if (moved >= 0) return moved + 1;
    // Or it has replaced the history with a summary, which looks like the user's words but is a model's.
    return turns[0]?.role === "user" && turns[1]?.role === "user" ? 1 : 0;
  }

  #write(batch: Pick<Batch, "turns" | "known" | "position">): void {
    const { model, sawToolOutput } = this;
    this.#unwritten += formatBatch({ owner: thisProcess(), ...this.#names, model, sawToolOutput, ...batch });
    append(this.#place, this.path, this.#unwritten);
    this.#unwritten = "";
  }
}
