import { join } from "node:path";
import { publicUrl, Remote, RemoteError, type RemoteOptions, readHead } from "../git/index.ts";
import type { Store } from "../store/store.ts";
import { asSoulError, hasCode, messageOf, SoulError } from "../util/errors.ts";
import { isOnDisk } from "../util/fs.ts";
import { takeLock } from "../util/lock.ts";
import { Exchange, type ExchangeOptions, type Synced } from "./exchange.ts";
import { lastSynced, recordFailure, requireOrigin } from "./state.ts";

const DEFAULT_PULL_MS = 30_000;
const LONGEST_PAUSE_MS = 30 * 60_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** `cancel` stops any request under way. */
type SyncerOptions = ExchangeOptions & { cancel?: AbortSignal };

/** Syncs once, for a soul that was opened with no `remote`. */
export async function syncWithOrigin(store: Store, options?: SyncerOptions): Promise<Synced> {
  const origin = await requireOrigin(store.repo);
  // A URL keeps its credentials. A path in git's config starts from the repository.
  const url = origin.includes("://") ? origin : (publicUrl(origin, store.repo.dir) ?? origin);
  return new Syncer(store, { url }, options).now();
}

/** Decides when a soul syncs: on opening, after each write, on a timer, and on demand. */
export class Syncer {
  /** With no disk, a commit is safe only once it is on the remote. */
  readonly isDiskless: boolean;
  readonly #store: Store;
  readonly #exchange: Exchange;
  readonly #pullMs: number;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<void> | undefined;
  #warned: string | undefined;

  #timer: NodeJS.Timeout | undefined;
  #isPolling = false;
  #lastSyncAt = Number.NEGATIVE_INFINITY;
  #wasUsed = false;
  /** Polls in a row with no use of the soul between them. */
  #idlePolls = 0;
  /** How many syncs in a row the server has failed, and how the last did. */
  #outage: { failures: number; error: RemoteError } | undefined;

  constructor(store: Store, remote: RemoteOptions, options: SyncerOptions = {}) {
    const { pullMs = DEFAULT_PULL_MS, timeoutMs = 1 } = remote;
    if (!(pullMs > 0 && timeoutMs > 0 && timeoutMs <= LONGEST_TIMER_MS))
      throw new SoulError("INVALID", "A remote's pullMs and timeoutMs must be numbers of milliseconds.");
    this.isDiskless = !isOnDisk(store.repo);
    this.#store = store;
    this.#exchange = new Exchange(store, new Remote(store.repo, remote, options.cancel), options);
    this.#pullMs = Math.min(pullMs, LONGEST_TIMER_MS);
  }

  /** Waits for the remote only if there is no copy on disk to start from. */
  async open(): Promise<void> {
    const { repo } = this.#store;
    if (this.isDiskless || !lastSynced(repo, (await readHead(repo)).ref)) {
      await this.#run().catch((error) => {
        if (hasCode(error, "NOT_A_SOUL")) throw error;
        this.#warn(error);
      });
    }
    this.#schedulePoll();
  }

  /** Says that the soul is in use. One that was idle or closed catches up at once, in the background. */
  wake(): void {
    this.#wasUsed = true;
    if (this.#isPolling && !this.#idlePolls) return;
    this.#idlePolls = 0;
    this.#schedulePoll();
  }

  async now(): Promise<Synced> {
    this.#idlePolls = 0;
    await this.#store.edit((editor) => editor.commitPendingEdits());
    await this.#run();
    return this.#exchange.takeCounts();
  }

  /** Pushes after a write. With no disk it waits, throws on failure, and gives `result` the pushed commits' ids. */
  async deliver<T>(result: T): Promise<T> {
    if (this.#isPolling) this.wake();
    if (!(await this.#hasUnpushed())) return this.#renamed(result);
    if (!this.isDiskless) {
      // A server that refuses us is left to the timer, because hosts ban those who keep failing to log in.
      const isRefused = this.#isPolling && this.#outage && this.#outage.error.kind !== "transient";
      if (!isRefused) this.#run().catch(this.#warn);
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
    return this.#exchange.deepen().catch(this.#warn);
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
    this.#queued ??= this.#running.then(() => {
      this.#queued = undefined;
      return this.#syncOnce().finally(() => {
        this.#lastSyncAt = Date.now();
        if (this.#isPolling) this.#schedulePoll();
      });
    });
    this.#running = Promise.allSettled([this.#queued]).then(() => {});
    return this.#queued;
  }

  async #syncOnce(): Promise<void> {
    const { repo } = this.#store;
    // Another process's push could otherwise make our view of the remote look like a rewritten one.
    const lock = await takeLock(repo.fs, join(repo.stateDir, "sync.lock"));
    try {
      await this.#exchange.run(this.#outage ? 2 : 4);
      this.#outage = undefined;
      this.#warned = undefined;
      recordFailure(repo, undefined);
    } catch (error) {
      const failures = (this.#outage?.failures ?? 0) + 1;
      this.#outage = error instanceof RemoteError ? { failures, error } : undefined;
      recordFailure(repo, messageOf(error));
      throw asSoulError(error);
    } finally {
      lock.release();
    }
  }

  #schedulePoll(): void {
    this.#isPolling = true;
    const due = Math.max(this.#lastSyncAt + this.#pause(), this.#outage?.error.retryAt ?? 0);
    const delay = Math.min(Math.max(due - Date.now(), 0), LONGEST_TIMER_MS);
    clearTimeout(this.#timer);
    // Held weakly, so that a soul which was dropped without `close` doesn't poll for ever.
    this.#timer = setTimeout(Syncer.#poll, delay, new WeakRef(this)).unref();
  }

  /**
   * The time between polls. By default it goes from 30 seconds to 4 and then 30 minutes for an idle soul,
   * and to 2, 8 and 30 minutes while the server fails.
   */
  #pause(): number {
    const slowdown = Math.min(8 ** this.#idlePolls * 4 ** ((this.#outage?.failures ?? 1) - 1), 60);
    const pause = Math.max(this.#pullMs, Math.min(this.#pullMs * slowdown, LONGEST_PAUSE_MS));
    // Souls that were opened together drift apart, and don't all call at once.
    return slowdown > 1 ? pause * (1 + Math.random() / 5) : pause;
  }

  static #poll(held: WeakRef<Syncer>): void {
    const syncer = held.deref();
    if (!syncer) return;
    // The poll that opens a soul comes too soon to tell whether it is idle.
    if (!syncer.#wasUsed && syncer.#lastSyncAt > 0) syncer.#idlePolls++;
    syncer.#wasUsed = false;
    syncer.#run().catch(syncer.#warn);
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
