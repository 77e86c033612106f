import { join } from "node:path";
import type { Spark } from "../documents/spark.ts";
import { publicUrl, Remote, type RemoteOptions, readHead } from "../git/index.ts";
import type { Store } from "../store/store.ts";
import { asSoulError, hasCode, messageOf, SoulError } from "../util/errors.ts";
import { isOnDisk } from "../util/fs.ts";
import { takeLock } from "../util/lock.ts";
import { deepen } from "./download.ts";
import { Exchange, type Synced } from "./exchange.ts";
import { requireOrigin } from "./origin.ts";
import { lastSynced, recordFailure } from "./state.ts";

const DEFAULT_PULL_MS = 30_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Syncs once, for a soul that was opened with no `remote`. */
export async function syncWithOrigin(store: Store): Promise<Synced> {
  return new Syncer(store, { url: await requireOrigin(store.repo) }).now();
}

/** Decides when a soul syncs: on opening, after each write, on a timer, and on demand. */
export class Syncer {
  /** With no disk, a commit is safe only once it is on the remote. */
  readonly isDiskless: boolean;
  readonly #store: Store;
  readonly #remote: Remote;
  readonly #exchange: Exchange;
  readonly #pullMs: number;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isPolling = false;
  #warned: string | undefined;

  constructor(store: Store, options: RemoteOptions, seed?: Spark, cancel?: AbortSignal) {
    checkRemote(options);
    this.isDiskless = !isOnDisk(store.repo);
    this.#store = store;
    this.#remote = new Remote(options, cancel);
    this.#exchange = new Exchange(store, this.#remote, seed);
    this.#pullMs = Math.min(options.pullMs ?? DEFAULT_PULL_MS, LONGEST_TIMER_MS);
  }

  /** Waits for the remote only if there is no copy on disk to start from. */
  async open(): Promise<void> {
    const { repo } = this.#store;
    if (this.isDiskless || !lastSynced(repo, (await readHead(repo)).ref)) {
      await this.#run().catch((error) => {
        if (hasCode(error, "NOT_A_SOUL")) throw error;
        this.#warn(error);
      });
      this.#pollIn(this.#pullMs);
    }
    this.wake();
  }

  /** Starts polling, or resumes it after `close`. */
  wake(): void {
    if (!this.#isPolling) this.#pollIn(0);
  }

  async now(): Promise<Synced> {
    if (this.#isPolling) this.#pollIn(this.#pullMs);
    await this.#store.edit((editor) => editor.commitPendingEdits());
    await this.#run();
    return this.#exchange.takeCounts();
  }

  /** Pushes after a write. With no disk it waits, throws on failure, and gives `result` the pushed commits' ids. */
  async deliver<T>(result: T): Promise<T> {
    if (!(await this.#hasUnpushed())) return this.#renamed(result);
    if (!this.isDiskless) {
      this.#run().catch(this.#warn);
      return result;
    }
    await this.#run().catch((error: SoulError) => {
      const risk = "The change is only in memory, and is lost unless a later sync succeeds.";
      throw new SoulError(error.code, `${error.message} ${risk}`);
    });
    return this.#renamed(result);
  }

  /** A seed can be made again, so an open neither fails for it nor waits twice for a server that is down. */
  async deliverSeed(): Promise<void> {
    if (!this.#warned) await this.deliver(undefined).catch(this.#warn);
  }

  /** Fetches the rest of a shallow clone's history. Offline, what is here has to do. */
  completeHistory(): Promise<void> {
    return deepen(this.#store.repo, this.#remote).catch(this.#warn);
  }

  async close(): Promise<void> {
    this.#isPolling = false;
    clearTimeout(this.#timer);
    await this.#running;
    try {
      if (await this.#hasUnpushed()) await this.#run();
    } catch (error) {
      this.#warn(error);
    }
  }

  /** Callers that arrive during a sync share the next one, since this one may have missed their commits. */
  #run(): Promise<void> {
    this.#queued ??= this.#running.then(async () => {
      this.#queued = undefined;
      const { repo } = this.#store;
      // Another process's push could otherwise make our view of the remote look like a rewritten one.
      const lock = await takeLock(repo.fs, join(repo.stateDir, "sync.lock"));
      try {
        await this.#exchange.run();
        this.#warned = undefined;
        recordFailure(repo, undefined);
      } catch (error) {
        recordFailure(repo, messageOf(error));
        throw asSoulError(error);
      } finally {
        lock.release();
      }
    });
    this.#running = Promise.allSettled([this.#queued]).then(() => {});
    return this.#queued;
  }

  #pollIn(delay: number): void {
    this.#isPolling = true;
    clearTimeout(this.#timer);
    // Held weakly, so that a soul which was dropped without `close` doesn't poll for ever.
    this.#timer = setTimeout(Syncer.#poll, delay, new WeakRef(this)).unref();
  }

  static async #poll(held: WeakRef<Syncer>): Promise<void> {
    const syncer = held.deref();
    if (!syncer) return;
    await syncer.#run().catch(syncer.#warn);
    if (syncer.#isPolling) syncer.#pollIn(syncer.#pullMs);
  }

  async #hasUnpushed(): Promise<boolean> {
    const { ref, oid } = await readHead(this.#store.repo);
    return oid !== lastSynced(this.#store.repo, ref);
  }

  #renamed<T>(value: T): T {
    const renamed = typeof value === "string" && this.#exchange.renamed.get(value);
    if (renamed) return this.#renamed(renamed as T);
    if (Array.isArray(value)) return value.map((item) => this.#renamed(item)) as T;
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#renamed(item)])) as T;
  }

  /** An outage is reported once, not at every poll. */
  readonly #warn = (error: unknown): void => {
    if (messageOf(error) !== this.#warned) this.#store.repo.warn(error);
    this.#warned = messageOf(error);
  };
}

function checkRemote({ url, pullMs = 1, timeoutMs = 1 }: RemoteOptions): void {
  if (typeof url !== "string" || !publicUrl(url)) {
    const fix = "For SSH or a path, leave it out, and run `git pull --rebase` and `git push`.";
    throw new SoulError("INVALID", `\`remote\` needs an http(s) address, as in { url: "https://…" }. ${fix}`);
  }
  if (!(pullMs > 0 && timeoutMs > 0 && timeoutMs <= LONGEST_TIMER_MS))
    throw new SoulError("INVALID", "A remote's pullMs and timeoutMs must be numbers of milliseconds.");
}
