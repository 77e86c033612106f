import { setTimeout as sleep } from "node:timers/promises";
import { Busy } from "./busy.ts";

/** How long a write waits for one obstacle to clear, and for a run of different ones. */
const BUSY_TIMEOUT_MS = 3000;
const LONGEST_WAIT_MS = 60_000;

/** Runs writes in the order of their calls, and tries each again while the repository is busy. */
export class WriteQueue {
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
