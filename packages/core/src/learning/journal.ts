import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Source } from "../documents/change.ts";
import { ifExists, list, type RepoPaths, readText, remove, stat, within } from "../util/fs.ts";
import { type Lock, tryLock } from "../util/lock.ts";
import type { Owner } from "../util/owner.ts";
import { digest } from "../util/text.ts";
import type { Message } from "./types.ts";

/** A journal is appended to while it is live, reflected on once it is waiting, and parked if that keeps failing. */
export type JournalState = "live" | "waiting" | "parked";

/** A message, with the id that its framework gave it, if any. */
export type Turn = Message & { id?: string };

/** One line of a journal: what one model call added to the conversation. */
export type Batch = Source & {
  owner?: Owner;
  /** Stays the same across the sessions of one chat. */
  chat?: string;
  turns: Turn[];
  /** How many of the turns are only context. */
  known?: number;
  /** The position of the last user turn in the whole chat. */
  position?: number;
  sawToolOutput?: boolean;
  /** Set when a failed attempt has rewritten the journal as one batch. */
  retry?: { failures: number; after: number; vetted?: unknown };
};

export type Failure = { date: string; message: string };

/** A waiting journal, and the lock that keeps other processes from reflecting on it too. */
export type Claim = { path: string; lock: Lock };

const OWNER_ONLY = { file: 0o600, folder: 0o700 };

export function journalFolder({ stateDir }: RepoPaths): string {
  return join(stateDir, "journal");
}

export function livePath(place: RepoPaths, session: string): string {
  return join(journalFolder(place), `${digest(session)}.live`);
}

/** Oldest first. */
export function listJournals(place: RepoPaths, state: JournalState): string[] {
  const folder = journalFolder(place);
  return list(place.fs, folder)
    .filter((name) => name.endsWith(`.${state}`))
    .sort()
    .map((name) => join(folder, name));
}

/** The leading newline keeps a line that a crash tore from spoiling the next. */
export function formatBatch(batch: Batch): string {
  return `\n${JSON.stringify(batch)}`;
}

export function append(place: RepoPaths, path: string, lines: string): void {
  const write = (): void => place.fs.appendFileSync(path, lines, { mode: OWNER_ONLY.file });
  within(place.fs, journalFolder(place), write, OWNER_ONLY.folder);
}

export function readJournal({ fs }: RepoPaths, path: string): Batch[] {
  return readText(fs, path)
    .split("\n")
    .flatMap((line): Batch[] => {
      try {
        return line ? [JSON.parse(line)] : [];
      } catch {
        // Torn by a crash or a full disk.
        return [];
      }
    });
}

export function rewriteJournal({ fs }: RepoPaths, path: string, batches: Batch[]): void {
  const next = `${path}.next`;
  fs.writeFileSync(next, batches.map(formatBatch).join(""), { mode: OWNER_ONLY.file });
  fs.renameSync(next, path);
}

/** Closes a live journal, so that the session's next turn starts another. */
export function seal(place: RepoPaths, live: string): Claim | undefined {
  const stats = stat(place.fs, live);
  if (!stats) return undefined;
  const path = join(journalFolder(place), `${Math.round(stats.mtimeMs)}-${randomUUID().slice(0, 8)}.waiting`);
  const claimed = claim(place, path) as Claim;
  let isSealed = false;
  try {
    isSealed = ifExists(() => place.fs.renameSync(live, path) ?? true) ?? false;
  } finally {
    if (!isSealed) claimed.lock.release();
  }
  return isSealed ? claimed : undefined;
}

export function claim({ fs }: RepoPaths, path: string): Claim | undefined {
  const lock = tryLock(fs, `${path}.lock`);
  return lock && { path, lock };
}

export function eraseFromJournals(place: RepoPaths, mentions: (text: string) => boolean): void {
  const folder = journalFolder(place);
  for (const name of list(place.fs, folder).filter((file) => /\.(live|waiting|parked|next)$/.test(file))) {
    const path = join(folder, name);
    let found = false;
    const erase = (key: string, value: unknown): unknown => {
      if (typeof value !== "string" || !/^(content|text|evidence)$/.test(key) || !mentions(value))
        return value;
      found = true;
      return "";
    };
    const batches: Batch[] = JSON.parse(JSON.stringify(readJournal(place, path), erase));
    if (found || mentions(readText(place.fs, path))) rewriteJournal(place, path, batches);
  }
  if (mentions(lastFailure(place)?.message ?? "")) noteFailure(place, undefined);
}

export function lastFailure({ fs, stateDir }: RepoPaths): Failure | undefined {
  const [date, message] = readText(fs, join(stateDir, "last-failure")).split("\n");
  return date && message ? { date, message } : undefined;
}

export function noteFailure({ fs, stateDir }: RepoPaths, message: string | undefined): void {
  const path = join(stateDir, "last-failure");
  if (message) fs.writeFileSync(path, `${new Date().toISOString()}\n${message}\n`, { mode: OWNER_ONLY.file });
  else if (stat(fs, path)) remove(fs, path);
}
