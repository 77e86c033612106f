import type { Source } from "../documents/change.ts";
import type { Tenancy } from "../options.ts";
import type { Store } from "../store/store.ts";
import { asSoulError, type Warn } from "../util/errors.ts";
import type { RepoPaths } from "../util/fs.ts";
import type { Policy } from "./apply.ts";
import { backlog } from "./backlog.ts";
import { type Claim, listJournals, readJournal, seal } from "./journal.ts";
import { combine, type Extract, emptyOutcome, type Outcome } from "./types.ts";

const RETRY_MS = 30_000;

/** What a learner needs of its soul. */
type Means = {
  store(): Promise<Store>;
  policy: Policy;
  /** Sends new commits on to the remote, if there is one. */
  deliver(outcome: Outcome): Promise<Outcome>;
  warn: Warn;
  host: Tenancy | undefined;
};

/** Schedules one soul's reflections. It never throws: failures are reported, and the work is kept. */
export class Learner {
  /** The journals that this object's sessions are writing or reflecting on. */
  readonly busy: Set<string> = new Set();
  readonly #place: RepoPaths;
  readonly #soul: Means;
  readonly #running = new Set<Promise<unknown>>();
  #catchingUp: Promise<unknown> = Promise.resolve();
  #retry: NodeJS.Timeout | undefined;

  constructor(place: RepoPaths, soul: Means) {
    this.#place = place;
    this.#soul = soul;
  }

  /** Reflects on a session's journal, after any older conversations, so that corrections apply in order. */
  finish(livePath: string, extract: Extract, ignoreDelay: boolean): Promise<Outcome> {
    return this.#track(async () => {
      const claimed = seal(this.#place, livePath);
      if (claimed) this.busy.add(claimed.path);
      const older = await this.catchUp(extract, ignoreDelay);
      return this.#deliver(claimed ? combine(older, await this.#reflect(claimed, extract)) : older);
    });
  }

  /** Learns from what crashes and outages left behind, and stops at the first failure. */
  catchUp(extract: Extract, ignoreDelay = false): Promise<Outcome> {
    const previous = this.#catchingUp;
    const outcome = this.#track(async () => {
      await previous;
      let total = emptyOutcome();
      for (const claimed of backlog(this.#place, (path) => this.busy.has(path), ignoreDelay)) {
        total = combine(total, await this.#reflect(claimed, extract));
        if (total.error) break;
      }
      return total.learned.length + total.proposed.length ? this.#deliver(total) : total;
    });
    this.#catchingUp = outcome;
    return outcome;
  }

  /** Saves the identity that a model asks for. With `mustBeSaidIn`, only what the user said in that journal counts. */
  saveIdentity(spark: unknown, source: Source, mustBeSaidIn?: string): Promise<Outcome> {
    return this.#track(async () => {
      const [{ vetSpark, userWords }, { applyVetted }] = await Promise.all([
        import("./vet.ts"),
        import("./apply.ts"),
      ]);
      const said = mustBeSaidIn
        ? readJournal(this.#place, mustBeSaidIn).flatMap(({ turns }) => turns)
        : undefined;
      const clean = vetSpark(spark, said && userWords(said));
      if (typeof clean === "string")
        return { ...emptyOutcome(), skipped: [{ change: spark, reason: clean }] };
      const vetted = {
        edits: [{ op: "identity" as const, spark: clean, evidence: "" }],
        expendable: [],
        skipped: [],
      };
      const { store, policy, deliver } = this.#soul;
      return deliver(await (await store()).edit((editor) => applyVetted(editor, vetted, source, policy)));
    });
  }

  async drain(): Promise<void> {
    while (this.#running.size) await Promise.all(this.#running);
    clearTimeout(this.#retry);
  }

  #reflect(claimed: Claim, extract: Extract): Promise<Outcome> {
    return this.#track(async () => {
      try {
        const { reflect } = await import("./reflect.ts");
        const { store, policy, host } = this.#soul;
        const run = async (): Promise<Outcome> => reflect(await store(), claimed, { extract, policy });
        return await (host ? host.limit(run) : run());
      } finally {
        this.busy.delete(claimed.path);
        claimed.lock.release();
      }
    }).then((outcome) => {
      if (outcome.error) this.#retryLater(extract);
      return outcome;
    });
  }

  /** What was learned is still reported when it couldn't be pushed. */
  async #deliver(outcome: Outcome): Promise<Outcome> {
    const delivered = await this.#track(() => this.#soul.deliver(outcome));
    return delivered.error ? { ...outcome, error: delivered.error } : delivered;
  }

  #retryLater(extract: Extract): void {
    clearTimeout(this.#retry);
    if (this.#soul.host?.deleted.aborted) return;
    const retry = (): Promise<Outcome> =>
      this.#track(async () => {
        const outcome = await this.catchUp(extract);
        if (listJournals(this.#place, "waiting").length) this.#retryLater(extract);
        return outcome;
      });
    this.#retry = setTimeout(retry, RETRY_MS).unref();
  }

  #track(work: () => Promise<Outcome>): Promise<Outcome> {
    const running = work()
      .catch((error) => {
        this.#soul.warn(error);
        return { ...emptyOutcome(), error: asSoulError(error) };
      })
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }
}
