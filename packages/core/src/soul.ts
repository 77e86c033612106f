import type { Proposal } from "./documents/change.ts";
import type { Entry } from "./documents/profile.ts";
import { buildPrompt } from "./documents/prompt.ts";
import { changedFields, checkSpark, type Spark } from "./documents/spark.ts";
import type { ForgetOptions, Forgotten } from "./forget/forget.ts";
import { Learner } from "./learning/learner.ts";
import { Sessions } from "./learning/sessions.ts";
import type { Ask } from "./learning/types.ts";
import { makeReady } from "./open.ts";
import { checkOptions, type SoulOptions, type Tenancy } from "./options.ts";
import { Session, type SessionOptions } from "./session.ts";
import type { Status } from "./status.ts";
import type { Committed } from "./store/edits.ts";
import type { Provenance, Revision } from "./store/log.ts";
import type * as Operations from "./store/operations.ts";
import type { Store } from "./store/store.ts";
import type { Synced } from "./sync/exchange.ts";
import type { Syncer } from "./sync/syncer.ts";
import { SoulError, type Warn, warnTo } from "./util/errors.ts";
import { type RepoPaths, repoPaths } from "./util/fs.ts";
import { type Identity, WorkingTree } from "./working.ts";

type Operation<T> = (operations: typeof Operations, store: Store) => Promise<T>;

/** Opens the soul in `dir`, and creates it if there is none. */
export function openSoul(dir: string, options: SoulOptions = {}): Promise<Soul> {
  return Soul.open(dir, options);
}

/** An identity in a git repository. */
export class Soul {
  readonly dir: string;
  /** Reports a failure through `onWarning`. For adapters, which must not fail the user's call. */
  readonly warn: Warn;
  readonly #place: RepoPaths;
  readonly #options: SoulOptions;
  readonly #host: Tenancy | undefined;
  readonly #working: WorkingTree;
  readonly #sessions: Sessions;
  #opened: Promise<Store> | undefined;
  #syncer: Syncer | undefined;
  #lastPrompt?: { identity: Identity; cwd?: string; canSaveIdentity?: boolean; text: string };

  private constructor(dir: string, options: SoulOptions, host: Tenancy | undefined) {
    this.#place = repoPaths(dir, options.fs);
    this.#options = options;
    this.#host = host;
    this.dir = this.#place.dir;
    this.warn = warnTo(options.onWarning);
    this.#working = new WorkingTree(this.#place, this.#store, this.warn);
    const learner = new Learner(this.#place, {
      store: this.#store,
      policy: { budget: options.budget, review: options.review ?? false },
      deliver: this.#deliver,
      warn: this.warn,
      host,
    });
    this.#sessions = new Sessions(this.#place, learner, this.warn, host?.deleted);
  }

  static async open(dir: string, options: SoulOptions, host?: Tenancy): Promise<Soul> {
    checkOptions(dir, options);
    const { spark, remote } = options;
    const soul = new Soul(dir, options, host);
    if (remote) {
      const { Syncer } = await import("./sync/syncer.ts");
      soul.#syncer = new Syncer(await soul.#store(), remote, spark, host?.deleted);
    }
    await makeReady(soul.#place, soul.#store, soul.warn);
    await soul.#syncer?.open();
    const identity = await soul.#working.read().catch(soul.warn);
    if (!spark || !identity) return soul;
    // Under a host the spark is only where each user starts, so a different one is no news.
    if (!identity.spark) {
      await soul.#run((ops, store) => ops.seed(store, spark));
      await soul.#syncer?.deliverSeed();
    } else if (!host && changedFields(identity.spark, spark).length) {
      const fix = "The stored one is used. To replace it, call saveIdentity or edit spark.toml.";
      soul.warn(new SoulError("NOTICE", `The spark option differs from the identity in ${soul.dir}. ${fix}`));
    }
    return soul;
  }

  /** The system prompt. Set `canSaveIdentity` when the model has the `save_identity` tool. */
  async prompt({ canSaveIdentity }: { canSaveIdentity?: boolean } = {}): Promise<string> {
    this.#syncer?.wake();
    const identity = await this.#working.read();
    const cwd = this.#options.environment === false ? undefined : process.cwd();
    const last = this.#lastPrompt;
    if (last?.identity === identity && last.cwd === cwd && last.canSaveIdentity === canSaveIdentity)
      return last.text;
    const environment = cwd === undefined ? undefined : { cwd, platform: process.platform };
    const text = buildPrompt({ ...identity, environment, canSaveIdentity });
    this.#lastPrompt = { identity, cwd, canSaveIdentity, text };
    return text;
  }

  /** Who the agent is, or undefined until it has been named. */
  async spark(): Promise<Spark | undefined> {
    const { spark } = await this.#working.read();
    return spark && { ...spark };
  }

  async entries(): Promise<Entry[]> {
    const { listEntries } = await import("./documents/profile.ts");
    return listEntries((await this.#working.read()).profile);
  }

  /** Starts a conversation to learn from. Adapters call this. */
  session(options: SessionOptions & { ask?: Ask } = {}): Session {
    return new Session(this.#sessions, this.warn, options);
  }

  /** Sets the given fields of the spark. A field that is left out stays, and an empty string clears it. */
  async saveIdentity(spark: Spark): Promise<Committed> {
    checkSpark(spark);
    return this.#write((ops, store) => ops.saveIdentity(store, spark));
  }

  /** Adds an entry as the person's own: whatever the budget, and even if it was once rejected. */
  remember(text: string, { section }: { section?: string } = {}): Promise<Committed> {
    return this.#write((ops, store) => ops.remember(store, text, section));
  }

  /** Removes an entry as the person's choice, so that it isn't learned again. */
  remove(id: Entry["id"]): Promise<{ commit: string }> {
    return this.#write((ops, store) => ops.drop(store, id));
  }

  /** Undoes a commit, the change behind the entry that a text matches, or a whole session. */
  revert(target: string | { session: string }): Promise<{ commit: string; commits: string[] }> {
    return this.#withHistory((ops, store) => ops.undo(store, target)).then(this.#deliver);
  }

  /** History, newest first. */
  log({ limit = Number.POSITIVE_INFINITY }: { limit?: number } = {}): Promise<Revision[]> {
    return this.#withHistory((ops, store) => ops.log(store, limit));
  }

  /** The entries that match `text`, each with the commit that wrote it. */
  async why(text: string): Promise<Provenance[]> {
    const entries = await this.entries();
    return this.#withHistory((ops, store) => ops.why(store, entries, text));
  }

  /** The entries that have gone longest without a change, oldest first. */
  async stale({ limit = 10 }: { limit?: number } = {}): Promise<Provenance[]> {
    const entries = await this.entries();
    return (await this.#withHistory((ops, store) => ops.why(store, entries))).slice(0, limit);
  }

  /** The changes that wait for a person, oldest first. */
  async proposals(): Promise<Proposal[]> {
    return (await this.#store()).inspect(({ ledger }) => [...ledger.proposals.values()]);
  }

  accept(id: Proposal["id"]): Promise<{ commit: string }> {
    return this.#write((ops, store) => ops.acceptProposal(store, id, this.#options.budget));
  }

  /** Declines a proposal. Its text isn't learned again. */
  reject(id: Proposal["id"]): Promise<{ commit: string }> {
    return this.#write((ops, store) => ops.rejectProposal(store, id));
  }

  /** Erases the matching entries, their earlier wordings and their evidence from all of history. There is no undo. */
  async forget(text: string, options: ForgetOptions = {}): Promise<Forgotten> {
    if (this.#syncer?.isDiskless) {
      const fix = "Clone the remote to a disk, run `git soul forget` there, and force-push.";
      throw new SoulError("UNSUPPORTED", `This soul is only a copy in memory of its remote. ${fix}`);
    }
    this.#sessions.flushAll();
    return (await import("./forget/forget.ts")).forget(await this.#store(), text, options);
  }

  /** Writes the identity, without its history, to one file. */
  export(path: string): Promise<{ bytes: number }> {
    return this.#run((ops, store) => ops.exportTo(store, path));
  }

  /** Replaces the identity, in one commit, with that of an export or a bare spark.toml. */
  import(path: string): Promise<{ callsign?: string; commit?: string }> {
    return this.#write((ops, store) => ops.importFrom(store, path));
  }

  async status(): Promise<Status> {
    const { status } = await import("./status.ts");
    return status(await this.#store(), await this.#working.read(), this.#options.budget);
  }

  /** Pulls and pushes now, with `remote` or else `origin`. It counts what has moved since the last call. */
  async sync(): Promise<Synced> {
    return this.#syncer?.now() ?? (await import("./sync/syncer.ts")).syncWithOrigin(await this.#store());
  }

  /** Ends the live sessions, and waits for all work under way. The soul can still be used afterwards. */
  async close(): Promise<void> {
    // A deleted soul's reflections can write nothing, so there is no need to wait for the model.
    if (!this.#host?.deleted.aborted) await this.#sessions.endAll();
    await this.#syncer?.close();
    await (await this.#opened)?.repo.drain();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Git and the Markdown parser take longer to load than all the rest, and a prompt needs neither. */
  readonly #store = (): Promise<Store> => {
    this.#opened ??= import("./store/store.ts").then(
      ({ Store }) => new Store(this.#place, this.warn, Boolean(this.#host)),
    );
    return this.#opened;
  };

  readonly #deliver = async <T>(result: T): Promise<T> => this.#syncer?.deliver(result) ?? result;

  #write<T>(operation: Operation<T>): Promise<T> {
    return this.#run(operation).then(this.#deliver);
  }

  async #withHistory<T>(operation: Operation<T>): Promise<T> {
    await this.#syncer?.completeHistory();
    return this.#run(operation);
  }

  async #run<T>(operation: Operation<T>): Promise<T> {
    const [operations, store] = await Promise.all([import("./store/operations.ts"), this.#store()]);
    return operation(operations, store);
  }
}
