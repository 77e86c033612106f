import { describe } from "./notices.ts";

const fs = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");

/** Claude Code deletes a transcript after this long, by default. */
const LONGEST_WAIT_MS = 30 * 24 * 3_600_000;

export type Conversation = { session: string; transcript: string; skipsScripted: boolean };

/** A conversation with more in its transcript than has been journalled. */
export type Due = Conversation & { markJournalled(): void };

type Note = Conversation & { journalledBytes?: number };

/** What the hooks leave for the worker, and the worker for the next start. It holds paths, and nobody's words. */
export class Inbox {
  readonly folder: string;

  constructor(dir: string) {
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
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    return names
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
    const { size = 0, mtimeMs: spokenAt = 0 } = statOf(note.transcript) ?? {};
    if (size === (note.journalledBytes ?? 0)) {
      const notedAt = statOf(join(this.folder, name))?.mtimeMs ?? 0;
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
    try {
      return fs.readFileSync(join(this.folder, name), "utf8");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
      throw error;
    }
  }

  #write(name: string, text: string): void {
    // A `.git` must never appear in a folder that core has refused.
    if (fs.existsSync(join(this.folder, ".."))) fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const draft = join(this.folder, `${process.pid}.draft`);
    fs.writeFileSync(draft, text);
    fs.renameSync(draft, join(this.folder, name));
  }

  #remove(name: string): void {
    fs.rmSync(join(this.folder, name), { force: true });
  }
}

function openName({ session }: Conversation): string {
  return `${encodeURIComponent(session)}.open`;
}

function statOf(path: string): { size: number; mtimeMs: number } | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}
