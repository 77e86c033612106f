import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CommitObject } from "isomorphic-git";
import { checkLayout } from "../gitdir/layout.ts";
import { readWorkingFile } from "../gitdir/links.ts";
import { isRefusal, returnToOwner, whyUnwritable } from "../gitdir/permissions.ts";
import { excludeFromProject, replaceFile, writeSettings } from "../gitdir/settings.ts";
import { messageOf, SoulError, type Warn } from "../util/errors.ts";
import { type Fs, type RepoPaths, remove, stat } from "../util/fs.ts";
import { type Lock, takeLock } from "../util/lock.ts";
import { Busy, lockedByGit, whyBusy } from "./busy.ts";
import { type Head, readHead } from "./history.ts";
import { recover, removeUnfinishedLocks } from "./intent.ts";
import { findLeaf, type Leaf, Objects, type Person, readFileAt, withLeaf } from "./objects.ts";
import { Packer } from "./packer.ts";
import { lockIndex, publish } from "./publish.ts";

/** A repository whose write lock is held. A function that needs the lock takes one of these, or a `Draft`. */
export type Transaction = { readonly repo: Repository; readonly lock: Lock };

/** New content, an existing blob, or undefined to delete the file. */
export type Files = Record<string, Buffer | string | Leaf | undefined>;

/** How long a write waits for one obstacle to clear, and for a run of different ones. */
const BUSY_TIMEOUT_MS = 3000;
const LONGEST_WAIT_MS = 60_000;

const NO_LOCK: Lock = { path: "", isHeld: () => false, release() {} };

/** By folder, the last in line for the write lock, so that writers in one process needn't poll for it. */
const queues = new WeakMap<Fs, Map<string, Promise<unknown>>>();

/** A git repository that is written only in transactions. */
export class Repository implements RepoPaths {
  readonly fs: Fs;
  readonly dir: string;
  readonly gitdir: string;
  readonly stateDir: string;
  readonly objects: Objects;
  readonly packer: Packer;
  readonly warn: Warn;
  /** The files that git should merge with our driver. */
  readonly #merged: readonly string[];
  readonly #writes = new WriteQueue();

  constructor(place: RepoPaths, merged: readonly string[], warn: Warn) {
    this.fs = place.fs;
    this.dir = place.dir;
    this.gitdir = place.gitdir;
    this.stateDir = place.stateDir;
    this.warn = warn;
    this.#merged = merged;
    this.objects = new Objects(place);
    this.packer = new Packer(this);
  }

  /** Creates or repairs the repository, and registers the merge driver. */
  setUp(): Promise<void> {
    return this.exclusively(async () => {
      removeUnfinishedLocks(this, this.stateDir);
      await this.#writeSettings();
    });
  }

  /**
   * Runs `plan` on a draft of the branch, and publishes all of its commits or none.
   * If a person gets there first, `plan` runs again on what they left.
   */
  transact<T>(plan: (draft: Draft) => Promise<T>): Promise<T> {
    let head: Head = {};
    const attempt = (isRetry: boolean): Promise<T> =>
      this.exclusively(async (transaction) => {
        head = await readHead(this);
        const draft = this.#begin(transaction, head);
        // A loop of git commands would win every race, so after losing one, git is locked out from the start.
        const index = isRetry ? await lockIndex(draft) : undefined;
        const result = await plan(draft);
        if (draft.tip && draft.tip !== draft.base) await publish(draft, draft.tip, index);
        else if (draft.consumes) remove(this.fs, draft.consumes);
        return result;
      });
    return this.#writes.run(attempt, () => head.oid);
  }

  /** Runs `look` on a draft that is never published, so it needn't wait for a person's git operation. */
  async inspect<T>(look: (draft: Draft) => Promise<T>): Promise<T> {
    let hasStarted = false;
    const run = async (transaction: Transaction): Promise<T> => {
      hasStarted = true;
      return look(new Draft(transaction, "HEAD", (await readHead(this)).oid));
    };
    // Looking creates no repository, and works where the lock can't be written.
    const unlocked = (): Promise<T> => run({ repo: this, lock: NO_LOCK });
    if (!stat(this.fs, this.gitdir)) return unlocked();
    return this.exclusively(run).catch((error) => {
      if (!hasStarted && isRefusal(error.cause ?? error)) return unlocked();
      throw error;
    });
  }

  /** Runs `work` as the only writer of ours, in any process, after finishing or undoing what a crash left. */
  exclusively<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const queue = queues.get(this.fs) ?? new Map<string, Promise<unknown>>();
    queues.set(this.fs, queue);
    const run = (): Promise<T> =>
      this.#locked(work).catch((error) => {
        throw (isRefusal(error) && whyUnwritable(this)) || error;
      });
    const turn = (queue.get(this.dir) ?? Promise.resolve()).then(run, run).finally(() => {
      if (queue.get(this.dir) === turn) queue.delete(this.dir);
    });
    queue.set(this.dir, turn);
    return turn;
  }

  /** Resolves when the writes and the packing now under way are over. */
  async drain(): Promise<void> {
    await Promise.allSettled([this.#writes.idle, queues.get(this.fs)?.get(this.dir)]);
    await this.packer.idle;
    this.objects.dropCache();
  }

  async #locked<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    checkLayout(this, this.#merged);
    const lock = await takeLock(this.fs, join(this.stateDir, "write.lock"));
    const transaction = { repo: this, lock };
    try {
      recover(transaction);
      if (!stat(this.fs, join(this.gitdir, "HEAD"))) await this.#create();
      return await work(transaction);
    } finally {
      this.objects.staged.clear();
      // The outcome is decided by now. What can't be tidied is left for the next writer.
      const tidy = [
        () => lock.isHeld() && recover(transaction),
        () => this.packer.packIfDue(transaction),
        lock.release,
        () => returnToOwner(this, this.#merged),
      ];
      for (const step of tidy) {
        try {
          step();
        } catch (error) {
          this.warn(error);
        }
      }
    }
  }

  #begin(transaction: Transaction, { ref, oid }: Head): Draft {
    const indexLock = join(this.gitdir, "index.lock");
    const busy = whyBusy(this, ref) ?? (stat(this.fs, indexLock) && lockedByGit(indexLock));
    if (busy) throw busy;
    return new Draft(transaction, ref as string, oid);
  }

  /** HEAD comes last, because it is what makes the folder a repository. */
  async #create(): Promise<void> {
    for (const folder of ["objects/pack", "refs/heads"]) {
      this.fs.mkdirSync(join(this.gitdir, folder), { recursive: true });
    }
    await this.#writeSettings();
    await replaceFile(this, join(this.gitdir, "HEAD"), "ref: refs/heads/main\n");
  }

  async #writeSettings(): Promise<void> {
    await writeSettings(this, this.#merged);
    try {
      excludeFromProject(this);
    } catch (error) {
      this.warn(new SoulError("NOTICE", `Add ${this.dir} to the project's .gitignore: ${messageOf(error)}`));
    }
  }
}

/** The commits of one transaction, in memory. Nothing reaches the disk until it is published. */
export class Draft implements Transaction {
  readonly repo: Repository;
  readonly lock: Lock;
  readonly ref: string;
  readonly base: string | undefined;
  /** Where the branch will point. It may be set to any commit. */
  tip: string | undefined;
  /** A file under `.git` to delete if, and only if, the transaction succeeds. */
  consumes?: string;
  /** Working files as the plan saw them. Only these may be overwritten when they differ from HEAD. */
  readonly seen: Map<string, Buffer | undefined> = new Map();
  readonly touched: Set<string> = new Set();

  constructor({ repo, lock }: Transaction, ref: string, base: string | undefined) {
    this.repo = repo;
    this.lock = lock;
    this.ref = ref;
    this.base = base;
    this.tip = base;
  }

  readWorking(path: string): Buffer | undefined {
    if (!this.seen.has(path)) this.seen.set(path, readWorkingFile(this.repo, path));
    return this.seen.get(path);
  }

  read(path: string): Promise<Buffer | undefined> {
    return readFileAt(this.repo.objects, this.tip, path);
  }

  async commit(files: Files, message: string, author: Person, committer: Person = author): Promise<string> {
    const tree = await this.treeWith(this.tip, files);
    const commit: CommitObject = { tree, parent: this.tip ? [this.tip] : [], author, committer, message };
    for (const path of Object.keys(files)) this.touched.add(path);
    this.tip = this.repo.objects.addCommit(commit);
    return this.tip;
  }

  /** The tree of `commit`, with `files` changed. */
  async treeWith(commit: string | undefined, files: Files): Promise<string> {
    const { objects } = this.repo;
    let entries = commit ? await objects.tree((await objects.commit(commit)).tree) : [];
    for (const [path, file] of Object.entries(files)) {
      const content = typeof file === "string" ? Buffer.from(file) : file;
      const leaf = Buffer.isBuffer(content)
        ? { oid: objects.addBlob(content), mode: (await findLeaf(objects, commit, path))?.mode ?? "100644" }
        : content;
      entries = await withLeaf(objects, entries, path, leaf);
    }
    return objects.addTree(entries);
  }
}

/** Runs writes in the order of their calls, and tries each again while the repository is busy. */
class WriteQueue {
  /** Resolves when the writes now in line are over. */
  idle: Promise<unknown> = Promise.resolve();
  /** Shared, so that a line of writes behind one obstacle gives up together, and not one wait after another. */
  #obstacle = { name: "", since: 0 };

  /** `progress` names the state that the last attempt found. While it changes, others are getting work done. */
  run<T>(attempt: (isRetry: boolean) => Promise<T>, progress: () => string | undefined): Promise<T> {
    const called = performance.now();
    const result = this.idle.then(async () => {
      const started = performance.now();
      for (let isRetry = false; ; isRetry = true) {
        try {
          return await attempt(isRetry);
        } catch (error) {
          if (!(error instanceof Busy)) throw error;
          const [name, now] = [error.message + progress(), performance.now()];
          if (name !== this.#obstacle.name) this.#obstacle = { name, since: now };
          const waited = now - Math.max(called, this.#obstacle.since);
          if (waited > BUSY_TIMEOUT_MS || (isRetry && now - started > LONGEST_WAIT_MS)) throw error;
          await sleep(Math.random() * (10 + Math.min(waited, 200)));
        }
      }
    });
    this.idle = Promise.allSettled([result]);
    return result;
  }
}
