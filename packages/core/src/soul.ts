import { Base } from "./base.ts";
import { Changes } from "./changes.ts";
import type { Proposal } from "./documents/change.ts";
import type { Entry } from "./documents/profile.ts";
import type { PromptOptions } from "./documents/prompt.ts";
import { ARCHIVE } from "./documents/sections.ts";
import { changedFields, checkSpark, type Spark } from "./documents/spark.ts";
import type * as Durable from "./durable.ts";
import type { Cleared, ForgetOptions, Forgotten } from "./forget/forget.ts";
import type { Imported, ImportOptions } from "./import/import.ts";
import { Journal } from "./learning/journal.ts";
import { Queue } from "./learning/queue.ts";
import type { Learner } from "./learning/reflect.ts";
import type { Message } from "./learning/turns.ts";
import { makeReady } from "./open.ts";
import { checkOptions, type SoulOptions, type Tenancy } from "./options.ts";
import { Prompter } from "./prompter.ts";
import { Recall, type RecallOptions, type SearchOptions } from "./recall/recall.ts";
import { type Route, Session, type SessionHost, type SessionOptions } from "./session.ts";
import type { Status } from "./status.ts";
import type { Editor } from "./store/editor.ts";
import type { Provenance, Revision } from "./store/log.ts";
import type { Store } from "./store/store.ts";
import type { Synced } from "./sync/exchange.ts";
import type { Syncer } from "./sync/syncer.ts";
import { SoulError, type Warn, warnTo } from "./util/errors.ts";
import { type RepoPaths, repoPaths, stat } from "./util/fs.ts";
import { matchEntries } from "./util/text.ts";
import { WorkingTree } from "./working.ts";

/** `commit` is absent when there was nothing to change. */
type Committed = { commit: string | undefined };

export const durable = (): Promise<typeof Durable> => import("./durable.ts");

/** Opens the soul in `dir`, and creates it if there is none. */
export function openSoul(dir: string, options: SoulOptions = {}): Promise<Soul> {
  return Soul.open(dir, options);
}

/** An identity in a git repository. */
export class Soul {
  readonly dir: string;
  /** Reports a failure through `onWarning`. For adapters, which must not fail the user's call. */
  readonly warn: Warn;
  /** Whether a conversation may name the agent. Adapters leave out `save_identity` if not. */
  readonly onboarding: boolean;
  readonly #place: RepoPaths;
  readonly #options: SoulOptions;
  readonly #tenancy: Tenancy | undefined;
  readonly #working: WorkingTree;
  readonly #base: Base | undefined;
  readonly #recall: Recall;
  readonly #journal: Journal;
  readonly #prompter: Prompter;
  readonly #queue: Queue;
  #opened: Promise<Store> | undefined;
  #syncer: Syncer | undefined;
  #changes: Changes | undefined;

  private constructor(dir: string, options: SoulOptions, tenancy: Tenancy | undefined) {
    this.#place = repoPaths(dir, options.fs);
    this.#options = options;
    this.#tenancy = tenancy;
    this.dir = this.#place.dir;
    this.warn = warnTo(options.onWarning);
    if (options.base) this.#base = new Base(options.base, this.#place.fs, this.warn);
    this.#working = new WorkingTree(this.#place, this.#store, this.warn);
    this.onboarding = options.onboarding !== false && !this.#base?.read().spark;
    this.#recall = new Recall(this.#place);
    this.#journal = new Journal(this.#place);
    this.#prompter = new Prompter({ ...options, dir: this.dir, journal: this.#journal, warn: this.warn });
    const { limit = (reflection) => reflection(), deleted }: Partial<Tenancy> = tenancy ?? {};
    this.#queue = new Queue({
      journal: this.#journal,
      reflect: (path, reflector) =>
        limit(async () => (await durable()).reflect(await this.#learner(), path, reflector)),
      deliver: this.#deliver,
      warn: this.warn,
      deleted,
    });
  }

  static async open(dir: string, options: SoulOptions, tenancy?: Tenancy): Promise<Soul> {
    checkOptions(dir, options);
    const { spark, remote } = options;
    const soul = new Soul(dir, options, tenancy);
    if (remote) {
      const { Syncer } = await durable();
      const syncing = { seed: spark, cancel: tenancy?.deleted, onPull: soul.#onPull };
      soul.#syncer = new Syncer(await soul.#store(), remote, syncing);
    }
    await makeReady(soul.#place, soul.#store, soul.warn).catch((error) => {
      // The app's persona is served even where no soul can be created, as on a read-only disk.
      if (!soul.#base || stat(soul.#place.fs, soul.dir)) throw error;
      soul.warn(error);
    });
    await soul.#syncer?.open();
    const identity = await soul.#working.read().catch(soul.warn);
    if (spark && identity && !soul.#base?.read().spark) await soul.#startFrom(spark, identity.spark);
    // Creating, cloning and seeding a soul are no news to the app.
    (await soul.#opened)?.takeNewCommits();
    if (options.onChange) soul.#changes = new Changes(options.onChange, soul.#describe, soul.warn);
    return soul;
  }

  /** The system prompt. If `maxChars` shortens it, `onWarning` hears of that. */
  async prompt(options: PromptOptions = {}): Promise<string> {
    return (await this.context([], options)).prompt;
  }

  /** Who the agent is, or undefined until it has been named. */
  async spark(): Promise<Spark | undefined> {
    const spark = this.#base?.read().spark ?? (await this.#working.read()).spark;
    return spark && { ...spark };
  }

  /** All of them, archived ones too. */
  async entries(): Promise<Entry[]> {
    return [...(await this.#working.read()).profile.entries];
  }

  /** The entries that bear on `query`, best first, from every section that applies. */
  async search(query: string, options: SearchOptions = {}): Promise<Entry[]> {
    return this.#recall.search((await this.#working.read()).profile, query, options);
  }

  /** The archived entries that the newest user message bears on, as text to send beside it. */
  async recall(messages: readonly Message[], options: RecallOptions = {}): Promise<string | undefined> {
    return this.#recall.forMessages((await this.#working.read()).profile, messages, options);
  }

  /** `prompt` and `recall` for one model call, from one look at the files. Adapters call this. */
  async context(
    messages: readonly Message[],
    options: PromptOptions = {},
  ): Promise<{ prompt: string; recalled?: string }> {
    this.#syncer?.wake();
    const identity = await this.#working.read();
    return {
      prompt: this.#prompter.prompt(identity, this.#base?.read(), options),
      recalled: this.#recall.forMessages(identity.profile, messages, options),
    };
  }

  /** Starts a conversation to learn from. Adapters call this. */
  session(options: SessionOptions & Route = {}): Session {
    const soul: SessionHost = {
      journal: this.#journal,
      queue: this.#queue,
      learnNow: async (...change) =>
        this.#deliver(await (await durable()).learnNow(await this.#learner(), ...change)),
      search: (query, { project }) => this.search(query, { project }),
      warn: this.warn,
    };
    return new Session(soul, options);
  }

  /** Puts parked conversations back in line. `anyProvider` lets any model learn from those that wait. */
  async retry(options: { anyProvider?: boolean } = {}): Promise<{ conversations: number }> {
    return { conversations: await (await this.#store()).inspect(() => this.#journal.retry(options)) };
  }

  /** Sets the given fields of the spark. A field that is left out stays, and an empty string clears it. */
  async saveIdentity(spark: Spark): Promise<Committed> {
    checkSpark(spark);
    return this.#commit((editor) => editor.saveSpark(spark));
  }

  /** Adds an entry as the person's own: whatever the budget, and even if it was once rejected. A learned one is pinned. */
  remember(text: string, { section }: { section?: string } = {}): Promise<Committed> {
    return this.#commit((editor) => editor.remember(text, section));
  }

  /** Rewords an entry, and makes it the person's own. It keeps its history, and the old wording isn't rejected. */
  update(id: Entry["id"], text: string): Promise<Committed> {
    return this.#commit((editor) => editor.reword(id, text));
  }

  /** Keeps an entry in every prompt, whatever the budget. An archived one comes back. */
  pin(id: Entry["id"]): Promise<Committed> {
    return this.#commit((editor) => editor.pin(id));
  }

  /** Removes an entry as the person's choice, so that it isn't learned again. */
  remove(id: Entry["id"]): Promise<{ commit: string }> {
    return this.#commit((editor) => editor.remove(id, { kind: "drop" }));
  }

  /** Undoes a commit, the change behind the entry that a text matches, or a whole session. */
  async revert(target: string | { session: string }): Promise<{ commit: string; commits: string[] }> {
    const [{ revert }, store] = await Promise.all([durable(), this.#storeWithHistory()]);
    const commits = await store.edit((editor) => revert(editor, target));
    return this.#deliver({ commit: commits.at(-1) as string, commits });
  }

  /** History, newest first. */
  async log({ limit = Number.POSITIVE_INFINITY }: { limit?: number } = {}): Promise<Revision[]> {
    const [{ log }, store] = await Promise.all([durable(), this.#storeWithHistory()]);
    return log(store.repo, await store.tip(), limit);
  }

  /** The entries that match `text`, the one with that id, or else all, each with the commit that wrote it. */
  async why(text?: string): Promise<Provenance[]> {
    const entries = await this.entries();
    return this.#trace(text === undefined ? entries : matchEntries(entries, text));
  }

  /** The entries outside the Archive that have gone longest without a change, oldest first. */
  async stale({ limit = 10 }: { limit?: number } = {}): Promise<Provenance[]> {
    const sent = (await this.entries()).filter(({ section }) => section !== ARCHIVE);
    return (await this.#trace(sent)).slice(0, limit);
  }

  /** The changes that wait for a person, oldest first. */
  async proposals(): Promise<Proposal[]> {
    return (await this.#store()).inspect(({ ledger }) => [...ledger.proposals.values()]);
  }

  accept(id: Proposal["id"]): Promise<{ commit: string }> {
    return this.#commit((editor) => editor.accept(id, this.#options.budget));
  }

  /** Declines a proposal. Its text isn't learned again. */
  reject(id: Proposal["id"]): Promise<{ commit: string }> {
    return this.#commit((editor) => editor.reject(id));
  }

  /**
   * Erases the entries that match `text`, or the one with that id, from all of history. Their earlier wordings
   * and their evidence go too. There is no undo.
   */
  async forget(text: string, options: ForgetOptions = {}): Promise<Forgotten> {
    const { forget } = await durable();
    return this.#erase((store) => forget(store, this.#journal, text, options));
  }

  /** Erases every entry, proposal and waiting conversation from all of history. The identity stays. */
  async clear(options: Pick<ForgetOptions, "onProgress"> = {}): Promise<Cleared> {
    const { clear } = await durable();
    return this.#erase((store) => clear(store, this.#journal, options));
  }

  /** The identity, without its history, as the JSON that `import` reads. With a path, it is written to that file. */
  export(): Promise<string>;
  export(path: string): Promise<{ bytes: number }>;
  async export(path?: string): Promise<string | { bytes: number }> {
    const [{ exportText, exportTo }, store] = await Promise.all([durable(), this.#store()]);
    return path === undefined ? exportText(store) : exportTo(store, path);
  }

  /** Adds another tool's memory, or replaces the identity with an export or a bare spark.toml. One commit. */
  async import(path: string, options: ImportOptions = {}): Promise<Imported> {
    const [{ importFrom }, store] = await Promise.all([durable(), this.#storeWithHistory()]);
    return this.#deliver(await importFrom(store, path, { ...options, budget: this.#options.budget }));
  }

  async status(): Promise<Status> {
    const { status } = await durable();
    return {
      ...(await status(await this.#store(), await this.#working.read(), this.#options.budget)),
      ...this.#journal.status(),
    };
  }

  /** Pulls and pushes now, with `remote` or else `origin`. It counts what has moved since the last call. */
  async sync(): Promise<Synced> {
    const synced = await (this.#syncer?.now() ??
      (await durable()).syncWithOrigin(await this.#store(), { onPull: this.#onPull }));
    await this.#changes?.idle;
    return synced;
  }

  /** Ends the live sessions, and waits for all work under way. The soul can still be used afterwards. */
  async close(): Promise<void> {
    // A deleted soul's reflections can write nothing, so there is no need to wait for the model.
    if (!this.#tenancy?.deleted.aborted) await this.#queue.close();
    await this.#syncer?.close();
    await this.#changes?.idle;
    await (await this.#opened)?.repo.drain();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  readonly #store = (): Promise<Store> => {
    this.#opened ??= durable().then(
      ({ Store }) => new Store(this.#place, this.warn, Boolean(this.#tenancy), this.#base),
    );
    return this.#opened;
  };

  /** Sends new commits to the remote, and then reports them, since a push can give them new ids. */
  readonly #deliver = async <T>(result: T): Promise<T> => {
    let made = { result, commits: (await this.#store()).takeNewCommits() };
    try {
      made = (await this.#syncer?.deliver(made)) ?? made;
      return made.result;
    } finally {
      await this.#changes?.report(made.commits);
    }
  };

  readonly #onPull = (commits: { oid: string }[]): void =>
    void this.#changes?.report(commits.map(({ oid }) => oid));

  readonly #describe = async (commit: string): Promise<Revision | undefined> =>
    (await (await durable()).log((await this.#store()).repo, commit, 1))[0];

  /** Gives the `spark` option to a soul that has no identity. */
  async #startFrom(spark: Spark, stored: Spark | undefined): Promise<void> {
    if (!stored) {
      // A spark that can't be stored, as on a read-only disk, mustn't keep the profile out of the prompt.
      await (await this.#store()).seed(spark).catch(this.warn);
      await this.#syncer?.deliverSeed();
    } else if (!this.#tenancy && changedFields(stored, spark).length) {
      // With many users it is only where each of them starts, so there a difference is expected.
      const fix = "The stored one is used. To replace it, call saveIdentity or edit spark.toml.";
      this.warn(new SoulError("NOTICE", `The spark option differs from the identity in ${this.dir}. ${fix}`));
    }
  }

  async #learner(): Promise<Learner> {
    const { budget, review = false } = this.#options;
    return {
      store: await this.#store(),
      journal: this.#journal,
      recall: this.#recall,
      policy: { budget, review, onboarding: this.onboarding },
      completeHistory: () => this.#storeWithHistory(),
      deleted: this.#tenancy?.deleted,
    };
  }

  /** Makes one change in a transaction of its own, and sends it to the remote. */
  async #commit<Id>(change: (editor: Editor) => Promise<Id>): Promise<{ commit: Id }> {
    const [{ archiveExpired }, store] = await Promise.all([durable(), this.#store()]);
    const commit = await store.edit(async (editor) => {
      const id = await change(editor);
      if (id) await archiveExpired(editor);
      return id;
    });
    return this.#deliver({ commit });
  }

  async #trace(entries: Entry[]): Promise<Provenance[]> {
    const [{ trace }, store] = await Promise.all([durable(), this.#storeWithHistory()]);
    const learned = await store.inspect(({ ledger }) => ledger.learned);
    return (await trace(store.repo, await store.tip(), entries)).map((found) => ({
      ...found,
      pinned: found.entry.section !== ARCHIVE && !learned.has(found.entry.id),
    }));
  }

  async #erase<T extends Cleared>(erase: (store: Store) => Promise<T>): Promise<T> {
    if (this.#syncer?.isDiskless) {
      const fix = "Clone the remote to a disk, run `git soul forget` there, and force-push.";
      throw new SoulError("UNSUPPORTED", `This soul is only a copy in memory of its remote. ${fix}`);
    }
    const store = await this.#store();
    const erased = await erase(store);
    if (!erased.commit) return erased;
    // Any other new commit has just been rewritten.
    store.takeNewCommits();
    await this.#changes?.report([erased.commit]);
    return erased;
  }

  /** A copy of a remote may start with only its newest commits. */
  async #storeWithHistory(): Promise<Store> {
    await this.#syncer?.completeHistory();
    return this.#store();
  }
}
