import { randomUUID } from "node:crypto";
import type { Turn } from "./learning/journal.ts";
import type { Recorder } from "./learning/recorder.ts";
import type { Sessions } from "./learning/sessions.ts";
import { type Ask, type Extract, emptyOutcome, type Outcome } from "./learning/types.ts";
import { SoulError, type Warn } from "./util/errors.ts";

const DEFAULT_IDLE_MS = 5 * 60_000;

export type SessionOptions = {
  /** The same id continues the same session. By default each session gets a new one. */
  session?: string;
  /** Replaces the default extractor. */
  extract?: Extract;
  /** Ends the session after this long without a call. The default is five minutes. */
  idleMs?: number;
  /**
   * `false` injects the identity without learning, for prompts that aren't a person speaking.
   * `"newest"` learns from the newest turn alone, and takes resent history as context.
   */
  learn?: boolean | "newest";
};

/** The `save_identity` tool, as any framework needs it described. */
export const SAVE_IDENTITY: { name: "save_identity"; description: string; schema: object } = {
  name: "save_identity",
  description:
    "Save your identity, once the user has confirmed it. Use an empty string for anything not settled.",
  schema: {
    type: "object",
    properties: {
      callsign: { type: "string", description: "Your name" },
      class: { type: "string", description: 'Your role, such as "a research assistant"' },
      aura: { type: "string", description: "Your personality" },
      signal: { type: "string", description: "Your communication style" },
      core: { type: "string", description: "Your directives" },
    },
    required: ["callsign"],
    additionalProperties: false,
  },
};

/** A conversation that a soul learns from, for any framework. No method throws: failures go to `onWarning`. */
export class Session {
  readonly #sessions: Sessions;
  readonly #warn: Warn;
  readonly #options: SessionOptions;
  readonly #extract: Extract;
  readonly #chat: string;
  #id: string;
  /** Outlives its session, since a tool can still run after `end()`. */
  #recorder: Recorder | undefined;
  #ended: Outcome | undefined;

  constructor(sessions: Sessions, warn: Warn, options: SessionOptions & { ask?: Ask }) {
    const { ask, extract, session } = options;
    this.#sessions = sessions;
    this.#warn = warn;
    this.#options = options;
    this.#chat = session ? String(session) : newId();
    this.#id = this.#chat;
    this.#extract =
      extract ??
      (async (input) => {
        if (!ask) throw new SoulError("INVALID", "A session needs `ask` or `extract` to learn.");
        return (await import("./learning/extract.ts")).extractWith(ask)(input);
      });
  }

  /** The id in the `Session` trailer of its commits. */
  get id(): string {
    return this.#id;
  }

  /** Journals a call's user and assistant messages. Passing the whole history each time is fine. */
  record(messages: Turn[], call: { model?: string; sawToolOutput?: boolean } = {}): void {
    const { learn = true, session, idleMs = DEFAULT_IDLE_MS } = this.#options;
    if (!learn) return;
    try {
      let recorder = this.#sessions.touch(this.#id);
      if (!recorder) {
        if (this.#recorder && !session) this.#id = newId();
        recorder = this.#sessions.start(this.#id, this.#chat, this.#extract, idleMs);
      }
      this.#recorder = recorder;
      this.#ended = undefined;
      recorder.model = call.model ?? recorder.model;
      recorder.sawToolOutput ||= Boolean(call.sawToolOutput);
      recorder.record(messages, learn === "newest");
    } catch (error) {
      this.#warn(error);
    }
  }

  /** Notes the model's answer to the last call. */
  reply(text: string, call: { sawToolOutput?: boolean } = {}): void {
    if (this.#recorder && call.sawToolOutput) this.#recorder.sawToolOutput = true;
    if (this.#recorder) this.#sessions.touch(this.#id)?.reply(text);
  }

  /** Runs the `save_identity` tool, and returns what to tell the model. */
  async saveIdentity(spark: unknown): Promise<string> {
    if (this.#options.learn === false) return "Not saved: this conversation can't change your identity.";
    const recorder = this.#recorder;
    const source = { session: this.#id, model: recorder?.model };
    const outcome = await this.#sessions.learner.saveIdentity(
      spark,
      source,
      recorder?.sawToolOutput ? recorder.path : undefined,
    );
    if (outcome.learned.length) return "Saved.";
    if (outcome.proposed.length)
      return "Not saved yet: the user must accept the change, with `git soul review`.";
    return `Not saved. ${outcome.skipped[0]?.reason ?? "It couldn't be stored just now."}`;
  }

  /** Reflects and commits. A second call returns the same outcome, or tries again if the first one failed. */
  async end(): Promise<Outcome> {
    if (this.#options.learn === false) return emptyOutcome();
    const isLive = this.#sessions.touch(this.#id) !== undefined;
    if (!isLive && this.#ended && !this.#ended.error) return this.#ended;
    const outcome = await this.#sessions.end(this.#id, this.#extract, true);
    this.#ended = outcome;
    return outcome;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.end();
  }
}

function newId(): string {
  return randomUUID().slice(-12);
}
