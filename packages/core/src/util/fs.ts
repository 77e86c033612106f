import nodeFs from "node:fs";
import { join, resolve } from "node:path";
import { hasCode } from "./errors.ts";

export type Fs = typeof nodeFs;

/** `node:fs`, or a whole implementation of it such as memfs. */
export type FileSystem = Record<
  "readFileSync" | "writeFileSync" | "linkSync" | "renameSync" | "statSync" | "fsync",
  (...args: never[]) => unknown
>;

/** Where a repository lives. `stateDir` is our private folder inside `.git`. */
export type RepoPaths = { fs: Fs; dir: string; gitdir: string; stateDir: string };

export function repoPaths(directory: string, fs: FileSystem = nodeFs): RepoPaths {
  const dir = resolve(directory);
  return { fs: fs as Fs, dir, gitdir: join(dir, ".git"), stateDir: join(dir, ".git", "soul") };
}

export function isOnDisk({ fs }: RepoPaths): boolean {
  return fs.statSync === nodeFs.statSync;
}

/** Undefined only for "no such file". A failure of permissions or I/O is never taken for absence. */
export function ifExists<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

export function stat(fs: Fs, path: string): nodeFs.Stats | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}

export function read(fs: Fs, path: string): Buffer | undefined {
  return ifExists(() => fs.readFileSync(path));
}

export function readText(fs: Fs, path: string): string {
  return read(fs, path)?.toString() ?? "";
}

export function list(fs: Fs, path: string): string[] {
  return ifExists(() => fs.readdirSync(path)) ?? [];
}

export function remove(fs: Fs, path: string): void {
  ifExists(() => fs.unlinkSync(path));
}

/** Runs `action`, creating `folder` if it turns out to be missing. `git gc` removes empty ones at any time. */
export function within<T>(fs: Fs, folder: string, action: () => T, mode = 0o777): T {
  for (let tries = 0; ; tries++) {
    try {
      return action();
    } catch (error) {
      if (!hasCode(error, "ENOENT") || tries === 3) throw error;
      fs.mkdirSync(folder, { recursive: true, mode });
    }
  }
}

export function sameBytes(a?: Buffer, b?: Buffer): boolean {
  return a && b ? a.equals(b) : a === b;
}

/** Makes files or folders durable. They are flushed together, so the disk can batch the work. */
export async function flush(fs: Fs, paths: Iterable<string>): Promise<void> {
  const pending = [...new Set(paths)];
  while (pending.length) {
    const results = await Promise.allSettled(pending.splice(0, 32).map((path) => flushOne(fs, path)));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}

async function flushOne(fs: Fs, path: string): Promise<void> {
  // Windows flushes only files, and only those open for writing.
  const isWindows = process.platform === "win32";
  if (isWindows && stat(fs, path)?.isDirectory()) return;
  const descriptor = ifExists(() => fs.openSync(path, isWindows ? "r+" : "r"));
  if (descriptor === undefined) return;
  try {
    await new Promise<void>((done, fail) => fs.fsync(descriptor, (error) => (error ? fail(error) : done())));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The shape that isomorphic-git wants. Synchronous calls are several times faster on files this small. */
export function forGit(fs: Fs): { promises: Record<GitCall, (...args: unknown[]) => Promise<unknown>> } {
  const calls = GIT_CALLS.map((name) => [
    name,
    // Each of its calls probes `readFile()` with no path, and building that error costs as much as reading an object.
    async (...args: unknown[]) => (args.length ? Reflect.apply(fs[`${name}Sync`], fs, args) : undefined),
  ]);
  return { promises: Object.fromEntries(calls) };
}

const GIT_CALLS = [
  "readFile",
  "writeFile",
  "unlink",
  "readdir",
  "mkdir",
  "rmdir",
  "stat",
  "lstat",
  "readlink",
  "symlink",
] as const;
type GitCall = (typeof GIT_CALLS)[number];
