import { asSoulError, type Warn } from "../util/errors.ts";
import type { RepoPaths } from "../util/fs.ts";
import { livePath } from "./journal.ts";
import type { Learner } from "./learner.ts";
import { Recorder } from "./recorder.ts";
import { type Extract, emptyOutcome, type Outcome } from "./types.ts";

const MOST_LIVE_SESSIONS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Live = { recorder: Recorder; extract: Extract; timer: NodeJS.Timeout; end(): unknown };

/** The live sessions of every soul in the process, longest idle first. */
const everyLive = new Set<Live>();

/** The souls with a session under way. A script that just runs out of work still learns. */
const unfinished = new Set<Sessions>();
const endBeforeExit = (): void => {
  for (const sessions of unfinished) void sessions.endAll();
};

/** One soul's live sessions, by id. */
export class Sessions {
  readonly learner: Learner;
  readonly #place: RepoPaths;
  readonly #warn: Warn;
  readonly #deleted: AbortSignal | undefined;
  readonly #live = new Map<string, Live>();
  readonly #ending = new Map<string, Promise<Outcome>>();

  constructor(place: RepoPaths, learner: Learner, warn: Warn, deleted?: AbortSignal) {
    this.#place = place;
    this.learner = learner;
    this.#warn = warn;
    this.#deleted = deleted;
    deleted?.addEventListener("abort", () => {
      for (const id of this.#live.keys()) this.#drop(id);
    });
  }

  /** The recorder of a live session, whose idle time starts again. */
  touch(id: string): Recorder | undefined {
    const live = this.#live.get(id);
    if (!live) return undefined;
    live.timer.refresh();
    everyLive.delete(live);
    everyLive.add(live);
    return live.recorder;
  }

  start(id: string, chat: string, extract: Extract, idleMs: number): Recorder {
    this.#deleted?.throwIfAborted();
    if (everyLive.size >= MOST_LIVE_SESSIONS) everyLive.values().next().value?.end();

    const recorder = new Recorder(this.#place, id, chat);
    const end = (): unknown => this.end(id, extract, false);
    const timer = setTimeout(end, Math.min(idleMs, LONGEST_TIMER_MS)).unref();
    const live = { recorder, extract, timer, end };
    this.#live.set(id, live);
    everyLive.add(live);
    this.learner.busy.add(recorder.path);
    if (!unfinished.size) process.on("beforeExit", endBeforeExit);
    if (!unfinished.has(this)) void this.learner.catchUp(extract);
    unfinished.add(this);
    return recorder;
  }

  /** `isAsked` is true when a caller is waiting: then earlier failures are retried at once, not after their delay. */
  end(id: string, fallback: Extract, isAsked: boolean): Promise<Outcome> {
    const live = this.#live.get(id);
    const ending = this.#ending.get(id);
    if (!live && ending) return ending;

    const path = livePath(this.#place, id);
    try {
      live?.recorder.flush();
    } catch (error) {
      // The turns are only in memory, so the session stays open for another try.
      this.#warn(error);
      return Promise.resolve({ ...emptyOutcome(), error: asSoulError(error) });
    }
    this.#drop(id);
    this.learner.busy.delete(path);

    const outcome = this.learner
      .finish(path, isAsked ? fallback : (live?.extract ?? fallback), isAsked)
      .finally(() => {
        if (this.#ending.get(id) === outcome) this.#ending.delete(id);
      });
    this.#ending.set(id, outcome);
    return outcome;
  }

  flushAll(): void {
    for (const { recorder } of this.#live.values()) recorder.flush();
  }

  async endAll(): Promise<void> {
    for (const { end } of this.#live.values()) end();
    this.#stopWatchingExit();
    await this.learner.drain();
  }

  #drop(id: string): void {
    const live = this.#live.get(id);
    if (live) everyLive.delete(live);
    clearTimeout(live?.timer);
    this.#live.delete(id);
    if (!this.#live.size) this.#stopWatchingExit();
  }

  #stopWatchingExit(): void {
    unfinished.delete(this);
    if (!unfinished.size) process.off("beforeExit", endBeforeExit);
  }
}
