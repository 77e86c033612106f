import { type Attachment, attach, type Outcome } from "@git-soul/core";

/** A server may never call `end()`. A thread that is let go of still ends when it has been idle. */
const MOST_THREADS = 1000;

/** One agent serves many conversations, so each `thread_id` is a session of its own. */
export class Threads {
  /** For calls that name no thread, and for all calls if the options name a session. */
  readonly main: Attachment;
  readonly #attach: (thread: string) => Attachment;
  readonly #active = new Map<string | undefined, Attachment>();
  #hasEnded = false;

  constructor(...[soul, options]: Parameters<typeof attach>) {
    this.main = attach(soul, options);
    this.#attach = (session) => (options.session ? this.main : attach(soul, { ...options, session }));
  }

  get(thread: string | undefined): Attachment {
    if (this.#hasEnded) this.#active.clear();
    this.#hasEnded = false;
    const attached = this.#active.get(thread) ?? (thread ? this.#attach(thread) : this.main);
    this.#active.set(thread, attached);
    if (this.#active.size > MOST_THREADS) this.#active.delete(this.#active.keys().next().value);
    return attached;
  }

  /** Ends the threads that were spoken in last, one at a time, and adds up what they learned. */
  async end(): Promise<Outcome> {
    this.#hasEnded = true;
    const outcomes: Outcome[] = [];
    for (const attached of new Set(this.#active.size ? this.#active.values() : [this.main])) {
      const outcome = await attached.end();
      outcomes.push(outcome);
      // Each further `end()` would use up another of the failed conversation's attempts.
      if (outcome.error) break;
    }
    const error = outcomes.at(-1)?.error;
    if (error) this.#hasEnded = false;
    return {
      learned: outcomes.flatMap(({ learned }) => learned),
      proposed: outcomes.flatMap(({ proposed }) => proposed),
      retired: outcomes.flatMap(({ retired }) => retired),
      skipped: outcomes.flatMap(({ skipped }) => skipped),
      ...(error && { error }),
    };
  }
}
