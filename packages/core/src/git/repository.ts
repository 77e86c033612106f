import { join } from "node:path";
import type { Warn } from "../util/errors.ts";
import { type Fs, type RepoPaths, remove, stat } from "../util/fs.ts";
import { type Lock, takeLock } from "../util/lock.ts";
import { lockedByGit, whyBusy } from "./busy.ts";
import { Draft } from "./draft.ts";
import { type Head, readHead } from "./history.ts";
import { recover, sweepLocks } from "./intent.ts";
import { checkLayout } from "./layout.ts";
import { Objects } from "./objects.ts";
import { Packer } from "./packer.ts";
import { lockIndex, publish } from "./publish.ts";
import { replaceFile, staleSettings } from "./settings.ts";
import { WriteQueue } from "./write-queue.ts";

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
      sweepLocks(this, this.stateDir);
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
      this.exclusively(async (lock) => {
        head = await readHead(this);
        const draft = this.#begin(head);
        // A loop of git commands would win every race, so after losing one, git is locked out from the start.
        const index = isRetry ? await lockIndex(draft, lock) : undefined;
        const result = await plan(draft);
        if (draft.tip && draft.tip !== draft.base) await publish(draft, draft.tip, lock, index);
        else if (draft.consumes) remove(this.fs, draft.consumes);
        return result;
      });
    return this.#writes.run(attempt, () => head.oid);
  }

  /** Runs `look` on a draft that is never published, so it needn't wait for a person's git operation. */
  inspect<T>(look: (draft: Draft) => Promise<T>): Promise<T> {
    return this.exclusively(async () => look(new Draft(this, "HEAD", (await readHead(this)).oid)));
  }

  /** Runs `work` as the only writer of ours, in this process or any other, on a settled repository. */
  exclusively<T>(work: (lock: Lock) => Promise<T>): Promise<T> {
    const queue = queues.get(this.fs) ?? new Map<string, Promise<unknown>>();
    queues.set(this.fs, queue);
    const run = (): Promise<T> => this.#locked(work);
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

  async #locked<T>(work: (lock: Lock) => Promise<T>): Promise<T> {
    checkLayout(this, this.#merged);
    const lock = await takeLock(this.fs, join(this.stateDir, "write.lock"));
    try {
      recover(this);
      if (!stat(this.fs, join(this.gitdir, "HEAD"))) await this.#create();
      return await work(lock);
    } finally {
      this.objects.staged.clear();
      // The outcome is decided by now. What can't be tidied is left for the next writer.
      const tidy = [() => lock.isHeld() && recover(this), () => this.packer.packIfDue(), lock.release];
      for (const step of tidy) {
        try {
          step();
        } catch (error) {
          this.warn(error);
        }
      }
    }
  }

  #begin({ ref, oid }: Head): Draft {
    const indexLock = join(this.gitdir, "index.lock");
    const busy = whyBusy(this, ref) ?? (stat(this.fs, indexLock) && lockedByGit(indexLock));
    if (busy) throw busy;
    return new Draft(this, ref as string, oid);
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
    for (const [path, content] of staleSettings(this, this.#merged)) await replaceFile(this, path, content);
  }
}
