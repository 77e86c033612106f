import { randomUUID } from "node:crypto";
import nodeFs from "node:fs";
import { dirname, join, resolve } from "node:path";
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
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

export function stat(fs: Fs, path: string): nodeFs.Stats | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}

/** Like `stat`, but of a link itself. */
export function lstat(fs: Fs, path: string): nodeFs.Stats | undefined {
  return fs.lstatSync(path, { throwIfNoEntry: false });
}

export function read(fs: Fs, path: string): Buffer | undefined {
  return ifExists(() => whenNotInUse(() => fs.readFileSync(path)));
}

export function readText(fs: Fs, path: string): string {
  return read(fs, path)?.toString() ?? "";
}

export function list(fs: Fs, path: string): string[] {
  return ifExists(() => fs.readdirSync(path)) ?? [];
}

export function remove(fs: Fs, path: string): void {
  ifExists(() => whenNotInUse(() => fs.unlinkSync(path)));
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

export type WriteOptions = {
  /** The permissions. The default is those of the file that is replaced. */
  mode?: number;
  /** Where to write first, on the same disk. A crash can leave this file. The default is beside `path`. */
  draft?: string;
};

/** Replaces a file in one step, so that a reader finds the old content or the new. Creates missing folders. */
export function writeAtomic(
  fs: Fs,
  path: string,
  content: string | Buffer,
  options: WriteOptions = {},
): void {
  const draft = writeDraft(fs, path, content, options);
  try {
    within(fs, dirname(path), () => rename(fs, draft, path));
  } catch (error) {
    remove(fs, draft);
    throw error;
  }
}

/** Like `writeAtomic`, and the new content also survives a power cut. */
export async function writeDurably(
  fs: Fs,
  path: string,
  content: string | Buffer,
  options: WriteOptions = {},
): Promise<void> {
  const draft = writeDraft(fs, path, content, options);
  try {
    await flush(fs, [draft]);
    within(fs, dirname(path), () => rename(fs, draft, path));
  } catch (error) {
    remove(fs, draft);
    throw error;
  }
  await flush(fs, [dirname(path)]);
}

function writeDraft(fs: Fs, path: string, content: string | Buffer, options: WriteOptions): string {
  const { draft = `${path}.${randomUUID().slice(0, 8)}.next`, mode = stat(fs, path)?.mode } = options;
  try {
    within(fs, dirname(draft), () => fs.writeFileSync(draft, content, { mode: mode ?? 0o666 }));
  } catch (error) {
    // A full disk would otherwise keep half a file.
    if (fs.existsSync(draft)) remove(fs, draft);
    throw error;
  }
  return draft;
}

/** Gives a file a second name, which must be free. Where that can't be, as on exFAT, it makes a copy. */
export function link(fs: Fs, from: string, to: string): void {
  linkOr(fs, from, to, () => fs.writeFileSync(to, fs.readFileSync(from), { flag: "wx" }));
}

/** Like `link`, for a name that nobody else uses. A copy is never left half made, and keeps the file's times. */
export function backUp(fs: Fs, from: string, to: string): void {
  linkOr(fs, from, to, () => {
    const { atime, mtime, mode } = fs.statSync(from);
    writeAtomic(fs, to, fs.readFileSync(from), { mode });
    fs.utimesSync(to, atime, mtime);
  });
}

function linkOr(fs: Fs, from: string, to: string, copy: () => void): void {
  try {
    fs.linkSync(from, to);
  } catch (error) {
    // Each system has its own way to say that it won't make hard links.
    if (
      !hasCode(
        error,
        "EPERM",
        "EACCES",
        "ENOTSUP",
        "EOPNOTSUPP",
        "ENOSYS",
        "EXDEV",
        "EMLINK",
        "EINVAL",
        "EISDIR",
      )
    )
      throw error;
    whenNotInUse(copy);
  }
}

/** Use this for every rename. Windows refuses one while another process has either file open. */
export function rename(fs: Fs, from: string, to: string): void {
  whenNotInUse(() => fs.renameSync(from, to));
}

/** On Windows, a reader or a virus scanner blocks a file for moments at a time. Waits up to two seconds. */
function whenNotInUse<T>(action: () => T): T {
  for (let waited = 0, pause = 1; ; waited += pause, pause = Math.min(pause * 2, 20)) {
    try {
      return action();
    } catch (error) {
      const isInUse = process.platform === "win32" && hasCode(error, "EPERM", "EACCES", "EBUSY");
      if (!isInUse || waited > 2000) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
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
