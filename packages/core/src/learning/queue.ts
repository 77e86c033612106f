import { asSoulError, hasCode, messageOf, SoulError, type Warn } from "../util/errors.ts";
import type { Lock } from "../util/lock.ts";
import { oneLine } from "../util/text.ts";
import type { Conversation } from "./conversation.ts";
import type { Journal } from "./journal.ts";
import { type Attempt, combineOutcomes, type Outcome, type Reflector, UnusableReply } from "./types.ts";

const MOST_LIVE_SESSIONS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How many older conversations one `end()` catches up on. The rest follow in the background. */
const MOST_CAUGHT_UP = 25;
/** How long a reflection waits for the one before it, so as to see what that one learned. */
const LONGEST_WAIT_MS = 15_000;
const RETRY_MS = { first: 30_000, longest: 5 * 60_000 };
const MOST_STRIKES = 5;

type Options = {
  journal: Journal;
  reflect(path: string, reflector: Reflector): Promise<Attempt>;
  /** Sends new commits on to the remote, if there is one. */
  deliver(outcome: Outcome): Promise<Outcome>;
  warn: Warn;
  /** Aborts when the soul is deleted. */
  deleted?: AbortSignal;
};

type Live = { timer: NodeJS.Timeout; reflectors: Map<string, Reflector>; end(): unknown };

/** The live sessions of every soul in the process, longest idle first. */
const everyLive = new Set<Live>();

/** A script that just runs out of work still learns. */
function endEverySession(): void {
  for (const { end } of [...everyLive]) end();
}

/** Decides when one soul's conversations are reflected on, and in what order. It never throws. */
export class Queue {
  readonly #options: Options;
  readonly #live = new Map<string, Live>();
  readonly #ending = new Map<string, Promise<Outcome>>();
  readonly #running = new Set<Promise<unknown>>();
  /** Resolves when the last reflection in line has finished, or has had long enough. */
  #line: Promise<unknown> = Promise.resolve();
  /** The last reflector of each provider that has work left, and the timer that tries them again. */
  readonly #toRetry = new Map<string, Reflector>();
  #retryTimer: NodeJS.Timeout | undefined;
  #retryMs = RETRY_MS.first;

  constructor(options: Options) {
    this.#options = options;
    options.deleted?.addEventListener("abort", () => {
      for (const session of this.#live.keys()) this.#drop(session);
      clearTimeout(this.#retryTimer);
    });
  }

  isLive(session: string): boolean {
    return this.#live.has(session);
  }

  /** Starts a session's idle time again. A session that starts also catches up on what a crash left. */
  touch(session: string, reflector: Reflector, idleMs: number): void {
    this.#options.deleted?.throwIfAborted();
    let live = this.#live.get(session);
    if (!live) {
      if (everyLive.size >= MOST_LIVE_SESSIONS) everyLive.values().next().value?.end();
      if (!everyLive.size) process.on("beforeExit", endEverySession);
      if (!this.#live.size && !this.#retryTimer) void this.#unattended(this.#run([reflector]));
      const end = (): unknown => this.#unattended(this.end(session));
      live = {
        timer: setTimeout(end, Math.min(idleMs, LONGEST_TIMER_MS)).unref(),
        reflectors: new Map(),
        end,
      };
      this.#live.set(session, live);
    }
    live.reflectors.set(reflector.provider, reflector);
    live.timer.refresh();
    everyLive.delete(live);
    everyLive.add(live);
  }

  /** Reflects on a session's conversation, after any older ones that are waiting. */
  end(session: string, reflector?: Reflector): Promise<Outcome> {
    const live = this.#live.get(session);
    const underWay = this.#ending.get(session);
    if (!live && underWay) return underWay;

    const reflectors = [...(reflector ? [reflector] : []), ...(live?.reflectors.values() ?? [])];
    const ending = this.track(async () => {
      // If the journal can't be written, the turns stay in memory for the next `end()`.
      this.#drop(session);
      this.#options.journal.seal(session);
      return this.#run(reflectors, session);
    }).finally(() => this.#ending.get(session) === ending && this.#ending.delete(session));
    this.#ending.set(session, ending);
    return ending;
  }

  /** Ends the live sessions, and waits for all work under way. */
  async close(): Promise<void> {
    for (const { end } of [...this.#live.values()]) end();
    while (this.#running.size) await Promise.all(this.#running);
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
  }

  /** Makes `close` wait for `work`, and turns its failure into a warning and an outcome. */
  track(work: () => Promise<Outcome>): Promise<Outcome> {
    const running = work()
      .catch((error) => {
        this.#options.warn(error);
        return combineOutcomes({ error: asSoulError(error) });
      })
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  #run(reflectors: Reflector[], session?: string): Promise<Outcome> {
    const { journal, deliver } = this.#options;
    return this.track(async () => {
      // Claimed now, so that a run that is ahead in line doesn't take them for its backlog.
      const own = new Map(journal.waitingOf(session).map((path) => [path, journal.claim(path)]));
      const inTurn = this.#line;
      const draining = inTurn.then(() => this.#drain(reflectors, own));
      this.#line = inTurn.then(() => settledWithin(draining, LONGEST_WAIT_MS));
      const outcome = await draining.finally(() => {
        for (const claim of own.values()) claim?.release();
      });
      const { learned, proposed, withdrawn } = outcome;
      if (!session && !learned.length && !proposed.length && !withdrawn.length) return outcome;
      // What was learned is still reported when it couldn't be pushed.
      const delivered = await this.track(() => deliver(outcome));
      return delivered.error ? { ...outcome, error: delivered.error } : delivered;
    });
  }

  /**
   * Goes through the waiting conversations, oldest first. After a failure it tries just one more. If that
   * fails too, the provider is down, and nobody is blamed. If it works, the first has failed by itself.
   */
  async #drain(reflectors: Reflector[], own: Map<string, Lock | undefined>): Promise<Outcome> {
    const { journal } = this.#options;
    const line = journal.waiting();
    const outcomes: Outcome[] = [];
    const failed = new Map<string, Outcome>();
    let caughtUp = 0;

    const next = (): string | undefined => {
      const ownNext = line.find((path) => own.has(path));
      if (!failed.size) return caughtUp < MOST_CAUGHT_UP ? line[0] : ownNext;
      if (failed.size > 1) return undefined;
      // At random, so that two that can't be learned from don't hold up the rest for good.
      return ownNext ?? (own.size ? undefined : line[Math.floor(Math.random() * line.length)]);
    };
    for (let path = next(); path; path = next()) {
      line.splice(line.indexOf(path), 1);
      const attempt = await this.#attempt(path, reflectors, own.get(path));
      if (!attempt) continue;
      if (!own.has(path)) caughtUp++;
      const { wasAnswered, error, ...outcome } = attempt;
      outcomes.push(own.has(path) ? { ...outcome, error } : outcome);
      if (error) failed.set(path, attempt);
      else if (wasAnswered) {
        for (const [path, { error }] of failed) if (mayBeOwnFault(error)) this.#strike(path, error);
        failed.clear();
      }
    }
    if (outcomes.length) this.#scheduleRetry(reflectors, failed.size > 0);
    return combineOutcomes(...outcomes);
  }

  /** Undefined if the conversation is another provider's, or another process has it. */
  async #attempt(path: string, reflectors: Reflector[], held?: Lock): Promise<Attempt | undefined> {
    const { journal, reflect, warn } = this.#options;
    const claim = held ?? journal.claim(path);
    if (!claim) return undefined;
    try {
      const conversation = journal.read(path);
      const reflector = reflectors.find((candidate) => mayReflect(candidate, conversation));
      if (!reflector) return undefined;
      const attempt = await reflect(path, reflector).catch((error) =>
        combineOutcomes({ error: asSoulError(error) }),
      );
      const isUnusable = attempt.error?.cause instanceof UnusableReply;
      const parked = isUnusable ? this.#strike(path, attempt.error, claim) : undefined;
      if (attempt.error && !parked) warn(attempt.error);
      if (!parked) journal.noteFailure(attempt.error && oneLine(attempt.error.message));
      return parked ? { ...attempt, error: parked } : attempt;
    } finally {
      claim.release();
    }
  }

  /** Counts a failure as the conversation's own. Returns the error to report if that has parked it. */
  #strike(path: string, cause: unknown, held?: Lock): SoulError | undefined {
    const { journal, warn } = this.#options;
    const claim = held ?? journal.claim(path);
    try {
      const parked = claim && journal.strike(path, MOST_STRIKES);
      if (!parked) return undefined;
      const fix = `It is parked in ${parked}. Run \`git soul retry\` to try again, or delete that file.`;
      const why = messageOf(cause).replace(/^.*?retried: /, "");
      const error = new SoulError("PARKED", `A conversation failed ${MOST_STRIKES} times: ${why} ${fix}`, {
        cause,
      });
      journal.noteFailure(oneLine(error.message));
      warn(error);
      return error;
    } finally {
      if (!held) claim?.release();
    }
  }

  /** An outage of any length is outlasted, at a cost of at most two calls each time. */
  #scheduleRetry(reflectors: Reflector[], hasFailed: boolean): void {
    const { journal, deleted } = this.#options;
    if (!hasFailed) this.#retryMs = RETRY_MS.first;
    if (deleted?.aborted || !(this.#retryTimer || journal.waiting().length)) return;
    for (const reflector of reflectors) this.#toRetry.set(reflector.provider, reflector);
    this.#retryTimer ??= setTimeout(() => {
      this.#retryTimer = undefined;
      this.#retryMs = Math.min(this.#retryMs * 2, RETRY_MS.longest);
      for (const reflector of this.#toRetry.values()) void this.#unattended(this.#run([reflector]));
      this.#toRetry.clear();
    }, this.#retryMs).unref();
  }

  /** No caller sees this outcome, so a change that was refused is reported as a warning. */
  async #unattended(outcome: Promise<Outcome>): Promise<void> {
    const reasons = new Set((await outcome).skipped.map(({ reason }) => reason));
    for (const reason of reasons)
      if (!reason.includes("already"))
        this.#options.warn(new SoulError("NOTICE", `A change was skipped. ${reason}`));
  }

  #drop(session: string): void {
    const live = this.#live.get(session);
    if (!live) return;
    clearTimeout(live.timer);
    this.#live.delete(session);
    everyLive.delete(live);
    if (!everyLive.size) process.off("beforeExit", endEverySession);
  }
}

function mayReflect({ provider, model, ask, extract }: Reflector, conversation: Conversation): boolean {
  if (!ask && !extract) return conversation.provider === provider;
  if (conversation.provider) return conversation.provider === provider || conversation.provider === "any";
  // Format 1 recorded only the chat's model.
  return !model || !conversation.model || model === conversation.model;
}

/** A busy provider turns calls away at random. An unusable reply has been counted already. */
function mayBeOwnFault(error: SoulError | undefined): boolean {
  const isBusy = /rate.?limit|too many requests|overloaded|unavailable|\b(?:429|503|529)\b/i.test(
    messageOf(error),
  );
  return hasCode(error, "REFLECTION_FAILED") && !(error?.cause instanceof UnusableReply) && !isBusy;
}

function settledWithin(work: Promise<unknown>, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms).unref();
    void Promise.allSettled([work]).then(() => resolve(clearTimeout(timer)));
  });
}
