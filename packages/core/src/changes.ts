import type { Revision } from "./store/log.ts";
import type { Warn } from "./util/errors.ts";

/** Upkeep, which changes nothing that the agent knows. */
const UNREPORTED: Revision["kind"][] = ["init", "repair"];

type Listener = (change: Revision) => unknown;
type Describe = (commit: string) => Promise<Revision | undefined>;

/** Tells an app of each change, in order. A listener that fails is reported as a warning, and fails nothing. */
export class Changes {
  /** Resolves when the listener has been called for every commit so far. */
  idle: Promise<void> = Promise.resolve();
  readonly #listener: Listener;
  readonly #describe: Describe;
  readonly #warn: Warn;

  constructor(listener: Listener, describe: Describe, warn: Warn) {
    this.#listener = listener;
    this.#describe = describe;
    this.#warn = warn;
  }

  report(commits: string[]): Promise<void> {
    for (const commit of commits) this.idle = this.idle.then(() => this.#tell(commit)).catch(this.#warn);
    return this.idle;
  }

  async #tell(commit: string): Promise<void> {
    const change = await this.#describe(commit);
    // Not awaited, so that the listener may itself change the soul.
    if (change && !UNREPORTED.includes(change.kind))
      Promise.resolve(this.#listener(change)).catch(this.#warn);
  }
}
