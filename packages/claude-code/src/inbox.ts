import fs from "node:fs";
import { join } from "node:path";
import { isSoul, list, readText, remove, repoPaths, stat, writeAtomic } from "@git-soul/core/internal";
import { describe } from "./notices.ts";

/** Claude Code deletes a transcript after this long, by default. */
const LONGEST_WAIT_MS = 30 * 24 * 3_600_000;

export type Conversation = { session: string; transcript: string; skipsScripted: boolean };

/** A conversation with more in its transcript than has been journalled. */
export type Due = Conversation & { markJournalled(): void };

type Note = Conversation & { journalledBytes?: number };

/** What the hooks leave for the worker, and the worker for the next start. It holds paths, and nobody's words. */
export class Inbox {
  readonly folder: string;
  readonly #dir: string;

  constructor(dir: string) {
    this.#dir = dir;
    this.folder = join(dir, ".git", "soul-claude-code");
  }

  /** A killed conversation fires no hook, so each is noted as it starts. */
  noteStart(conversation: Conversation): void {
    this.#write(openName(conversation), JSON.stringify(conversation));
  }

  /** Under a new name each time, so that a worker that settles one ending can't drop a later one. */
  noteEnd(conversation: Conversation): void {
    this.#write(`${Date.now()}-${process.pid}.ended`, JSON.stringify(conversation));
    this.#remove(openName(conversation));
  }

  /** In the order that they were last spoken in, so that corrections come after what they correct. */
  due(): Due[] {
    return list(fs, this.folder)
      .filter((name) => /\.(open|ended)$/.test(name))
      .flatMap((name) => this.#check(name) ?? [])
      .sort((a, b) => a.spokenAt - b.spokenAt);
  }

  /** Keeps errors and messages for the next start, and returns false if it can't. */
  leaveNotice(notices: unknown[]): boolean {
    try {
      this.#write("notice", describe(notices));
      return true;
    } catch {
      return false;
    }
  }

  takeNotice(): string {
    const message = this.#read("notice");
    if (message) this.#remove("notice");
    return message;
  }

  #check(name: string): (Due & { spokenAt: number }) | undefined {
    const text = this.#read(name);
    // Another worker has settled it, or a power cut has emptied it.
    if (!text.endsWith("}")) return undefined;
    const note: Note = JSON.parse(text);
    const isOpen = name.endsWith(".open");
    // An empty conversation has no transcript.
    const { size = 0, mtimeMs: spokenAt = 0 } = stat(fs, note.transcript) ?? {};
    if (size === (note.journalledBytes ?? 0)) {
      const notedAt = stat(fs, join(this.folder, name))?.mtimeMs ?? 0;
      if (!isOpen || Date.now() - notedAt > LONGEST_WAIT_MS) this.#remove(name);
      return undefined;
    }
    // An open conversation may be running in another terminal, so its note stays.
    const markJournalled = (): void =>
      isOpen && size
        ? this.#write(name, JSON.stringify({ ...note, journalledBytes: size }))
        : this.#remove(name);
    return { ...note, spokenAt, markJournalled };
  }

  #read(name: string): string {
    return readText(fs, join(this.folder, name));
  }

  #write(name: string, text: string): void {
    // A `.git` must never appear in a folder that core has refused.
    if (!isSoul(repoPaths(this.#dir))) throw new Error(`There is no soul in ${this.#dir}.`);
    writeAtomic(fs, join(this.folder, name), text, { mode: 0o600 });
  }

  #remove(name: string): void {
    remove(fs, join(this.folder, name));
  }
}

function openName({ session }: Conversation): string {
  return `${encodeURIComponent(session)}.open`;
}
