import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, SoulError } from "./errors.ts";
import { type Fs, link, type RepoPaths, read, readText, remove, stat, within } from "./fs.ts";
import { isAlive, type Owner, thisProcess } from "./owner.ts";

export type Lock = { path: string; isHeld(): boolean; release(): void };

type Holder = Owner & { token: string };

/** Opens every lock of ours, and is what a person sees who looks into a leftover `index.lock`. */
const NOTICE = "Locked by git-soul. If no agent is running, `git soul status` clears this safely.\n";

/** A holder in another container can't be seen, so it keeps its lock by touching it. */
const LEASE_MS = 20_000;
const held = new Set<string>();

/** Takes the lock if it is free or its holder is dead. */
export function tryLock(fs: Fs, path: string): Lock | undefined {
  if (stat(fs, path) && !breakIfAbandoned(fs, path)) return undefined;
  const token = randomUUID();
  const record = NOTICE + JSON.stringify({ ...thisProcess(), token });
  if (!createWhole(fs, path, `${path}.${token}.new`, record)) return undefined;
  held.add(token);

  const isHeld = (): boolean => readText(fs, path) === record;
  const release = (): void => {
    held.delete(token);
    if (isHeld()) remove(fs, path);
    clearInterval(heartbeat);
  };
  // Nobody else may break the lock of a live process, so a release that failed is tried until it works.
  const beat = (): void => (held.has(token) ? fs.utimesSync(path, new Date(), new Date()) : release());
  const heartbeat = setInterval(() => tryTo(beat), LEASE_MS / 4).unref();
  return { path, isHeld, release };
}

/** A hard link appears with its content, so there is never a lock with no owner in it. A copy is empty for a moment. */
function createWhole(fs: Fs, path: string, draft: string, content: string): boolean {
  try {
    within(fs, dirname(path), () => fs.writeFileSync(draft, content));
    link(fs, draft, path);
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  } finally {
    tryTo(() => remove(fs, draft));
  }
}

function tryTo(tidy: () => void): void {
  try {
    tidy();
  } catch {
    // The next beat, or the next sweep for leftovers, does it instead.
  }
}

/** Waits for the lock for as long as it keeps changing hands. */
export async function takeLock(fs: Fs, path: string): Promise<Lock> {
  let holder: Holder | undefined;
  let since = performance.now();
  for (;;) {
    const lock = tryLock(fs, path);
    if (lock) return lock;
    const current = holderOf(readText(fs, path));
    if (current?.token !== holder?.token) [holder, since] = [current, performance.now()];
    if (performance.now() - since > LEASE_MS * 1.5) {
      throw new SoulError(
        "BUSY",
        `Process ${holder?.pid} is holding ${path}. Try again when it has finished. If it isn't an agent, delete that file.`,
      );
    }
    await sleep(2 + Math.random() * 20);
  }
}

export function isOurLock(fs: Fs, path: string): boolean {
  return stat(fs, path) !== undefined && readText(fs, path).startsWith(NOTICE);
}

/** Removes one of git's locks, unless it is git that holds it. The caller holds the write lock. */
export function releaseGitLock({ fs, gitdir }: RepoPaths, name: string): void {
  const path = join(gitdir, `${name}.lock`);
  if (isOurLock(fs, path)) remove(fs, path);
}

export function isAbandoned(fs: Fs, path: string): boolean {
  const record = read(fs, path)?.toString();
  if (record === undefined) return false;
  const holder = holderOf(record);
  if (holder?.instance === thisProcess().instance) return !held.has(holder.token);
  const alive = isAlive(holder);
  return alive === undefined ? Date.now() - (stat(fs, path)?.mtimeMs ?? Date.now()) > LEASE_MS : !alive;
}

/** Under a second lock, so that of two processes that see it dead, the slower can't remove its successor. */
function breakIfAbandoned(fs: Fs, path: string): boolean {
  const record = readText(fs, path);
  const breaker = isAbandoned(fs, path) ? tryLock(fs, `${path}.break`) : undefined;
  if (!breaker) return false;
  try {
    if (readText(fs, path) === record && isAbandoned(fs, path)) remove(fs, path);
    return true;
  } finally {
    breaker.release();
  }
}

function holderOf(record: string): Holder | undefined {
  // A power cut, or a copy under way, can leave the record empty or cut short.
  return record.startsWith(NOTICE) && record.endsWith("}")
    ? JSON.parse(record.slice(NOTICE.length))
    : undefined;
}
