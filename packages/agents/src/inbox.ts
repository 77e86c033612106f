import fs from "node:fs";
import { join } from "node:path";
import { digest, list, readText, remove, stat, writeAtomic } from "@git-soul/core/util";
import { type Client, parseJson } from "./clients/client.ts";
import type { Place } from "./project.ts";

/** By default, the clients delete a transcript after this long. */
const LONGEST_WAIT_MS = 30 * 24 * 3_600_000;
const MOST_NOTICES = 5;

export type Conversation = Place & { session: string; transcript: string; skipsScripted: boolean };

/** A conversation with more in its transcript than has been journalled. */
export type Due = Conversation & { spokenAt: number; markJournalled(): void };

/** What a running conversation was given: a hash of the prompt, and the version of the files behind it. */
export type Given = Place & { prompt: string; version: string };

/**
 * `notice` is shown once, at the next start. `failure` stands until learning works again, and `learned` is when
 * it last did. `synced` is written at each try, with any error.
 */
type Fact = "notice" | "failure" | "learned" | "synced";

/** What one client's hooks leave for the worker, and the worker for them. It holds paths, and nobody's words. */
export class Inbox {
  readonly client: Client;
  readonly #dir: string;
  readonly #folder: string;

  constructor(dir: string, client: Client) {
    this.client = client;
    this.#dir = dir;
    this.#folder = join(dir, ".git", `soul-${client.id}`);
  }

  hasRepository(): boolean {
    const has = (name: string): boolean => fs.existsSync(join(this.#dir, name));
    return has(".git/HEAD") && ["SOUL.md", "spark.toml", ".git/soul"].some(has);
  }

  /** A killed conversation fires no hook, so each is noted while it runs. */
  noteOpen(conversation: Conversation): void {
    const name = nameOf(conversation.transcript, "open");
    if (!this.#read(name)) this.#write(name, JSON.stringify(conversation));
  }

  dropOpen(transcript: string): void {
    this.#remove(nameOf(transcript, "open"));
  }

  /** Under a new name each time, so that a worker that settles one ending can't drop a later one. */
  noteEnd(conversation: Conversation): void {
    this.#write(`${Date.now()}-${process.pid}.ended`, JSON.stringify(conversation));
    this.dropOpen(conversation.transcript);
  }

  noteGiven(session: string, given: Given | undefined): void {
    if (given) this.#write(nameOf(session, "given"), JSON.stringify(given));
    else this.#remove(nameOf(session, "given"));
  }

  given(session: string): Given | undefined {
    return parseJson(this.#read(nameOf(session, "given")));
  }

  /** It also drops the notes that have nothing more to give. */
  due(): Due[] {
    return list(fs, this.#folder).flatMap((name) => {
      if (name.endsWith(".given") && this.age(name) > LONGEST_WAIT_MS) this.#remove(name);
      return (/\.(open|ended)$/.test(name) && this.#check(name)) || [];
    });
  }

  get(fact: Fact): string {
    return this.#read(fact);
  }

  set(fact: Fact, text: string): void {
    this.#write(fact, text);
  }

  /** Adds errors and messages to what the next start will show. */
  notify(notices: unknown[]): void {
    const lines = new Set([this.get("notice"), describe(notices)].flatMap((text) => text.split("\n")));
    if (notices.length) this.set("notice", [...lines].filter(Boolean).slice(-MOST_NOTICES).join("\n"));
  }

  /** In milliseconds. What was never written is very old. */
  age(name: string): number {
    return Date.now() - (stat(fs, join(this.#folder, name))?.mtimeMs ?? 0);
  }

  #check(name: string): Due | undefined {
    const note = parseJson<Conversation & { journalledBytes?: number }>(this.#read(name));
    // Another worker has settled it, or a power cut has emptied it.
    if (!note) return undefined;
    const isOpen = name.endsWith(".open");
    // An empty conversation has no transcript.
    const { size = 0, mtimeMs: spokenAt = 0 } = stat(fs, note.transcript) ?? {};
    if (size === (note.journalledBytes ?? 0)) {
      if (!isOpen || this.age(name) > LONGEST_WAIT_MS) this.#remove(name);
      return undefined;
    }
    // An open conversation may be running in another terminal, so its note stays, unless it has ended since.
    const markJournalled = (): void =>
      isOpen && size && this.#read(name)
        ? this.#write(name, JSON.stringify({ ...note, journalledBytes: size }))
        : this.#remove(name);
    return { ...note, spokenAt, markJournalled };
  }

  #read(name: string): string {
    return readText(fs, join(this.#folder, name));
  }

  #write(name: string, text: string): void {
    // A `.git` must never appear in a folder that core has refused.
    if (!this.hasRepository())
      throw new Error(`${this.#dir} has no repository of its own, so it can't learn.`);
    writeAtomic(fs, join(this.#folder, name), text, { mode: 0o600 });
  }

  #remove(name: string): void {
    remove(fs, join(this.#folder, name));
  }
}

function nameOf(key: string, kind: string): string {
  return `${digest(key)}.${kind}`;
}

/** Errors and messages as lines for the user's terminal, each once. */
export function describe(notices: unknown[]): string {
  const lines = notices.map((notice) => {
    const message = notice instanceof Error ? notice.message : String(notice);
    return `git-soul: ${message.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " ")}`;
  });
  return [...new Set(lines)].join("\n");
}
