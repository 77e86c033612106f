import { randomUUID } from "node:crypto";
import type { Entry } from "./documents/profile.ts";
import type { Conversation, Header } from "./learning/conversation.ts";
import type { Journal } from "./learning/journal.ts";
import type { Consent, learnNow } from "./learning/live.ts";
import type { Queue } from "./learning/queue.ts";
import type { Message, Turn } from "./learning/turns.ts";
import { type Ask, combineOutcomes, type Extract, type Outcome, type Reflector } from "./learning/types.ts";
import type { ToolName } from "./tools.ts";
import { asSoulError, type Warn } from "./util/errors.ts";

const DEFAULT_IDLE_MS = 5 * 60_000;
const DEFAULT_TIMEOUT_MS = 2 * 60_000;
const OPS = { save_identity: "identity", save_memory: "add", remove_memory: "remove" } as const;

export type SessionOptions = {
  /** The chat's id. The same id continues the same chat, and an edited message then withdraws the old one. */
  session?: string;
  /** Says that every call in this chat has all its history, so that a call with none edits the first message. */
  wholeHistory?: boolean;
  /** Adds the section "Project: <name>" to the prompt, and keeps what is learned about the project there. */
  project?: string;
  /** Replaces the default extractor. */
  extract?: Extract;
  /** Ends the session after this long without a call. The default is five minutes. */
  idleMs?: number;
  /** How long a reflection's call may take. The default is two minutes, and it doubles after each timeout. */
  timeoutMs?: number;
  /** `false` injects the identity without learning, for prompts that aren't a person speaking. */
  learn?: boolean | "newest";
};

/** Where a conversation is sent for its reflection. */
export type Route = {
  ask?: Ask;
  /** Names the service behind `ask`. A waiting conversation goes only to a session that gives the same name. */
  provider?: string;
  /** JSON that is kept with the conversation and passed to `ask`. It must hold no credentials. */
  settings?: object;
};

/** What an adapter knows of a model call. */
export type Call = { model?: string; sawToolOutput?: boolean; route?: Route };

/** The parts of a soul that its sessions use. */
export type SessionHost = {
  journal: Journal;
  queue: Queue;
  learnNow(
    change: Parameters<typeof learnNow>[1],
    conversation: Conversation,
    consent?: Consent,
  ): Promise<Outcome>;
  search(query: string, options: { project?: string }): Promise<Entry[]>;
  warn: Warn;
};

/** A conversation that a soul learns from, for any framework. No method throws: failures go to `onWarning`. */
export class Session {
  readonly #soul: SessionHost;
  readonly #options: SessionOptions & Route;
  #id: string;
  /** These outlive the session, since a tool can still run after `end()`. */
  #call: Call = {};
  #newest: Turn[] | undefined;
  #ended: Outcome | undefined;
  /** Tools that a model calls together take turns, so that each counts against the session's limits. */
  #lastTool: Promise<Outcome> | undefined;

  constructor(soul: SessionHost, options: SessionOptions & Route) {
    this.#soul = soul;
    this.#options = options;
    this.#id = options.session ? String(options.session) : newId();
  }

  /** The id in the `Session` trailer of its commits. */
  get id(): string {
    return this.#id;
  }

  /** Journals a call's newest user turn. The messages before it are only context, so pass the whole history. */
  record(messages: Message[], call: Call = {}): void {
    if (this.#options.learn === false) return;
    try {
      this.#start(call);
      // A wrapped model with no session id may serve many chats at once.
      const { session, wholeHistory } = this.#options;
      const isOneChat = Boolean(session) || !this.#call.route;
      this.#newest = this.#soul.journal.record(this.#header(), messages, { isOneChat, wholeHistory });
    } catch (error) {
      this.#soul.warn(error);
    }
  }

  /** Notes the model's answer to the last call. */
  reply(text: string, { sawToolOutput }: Call = {}): void {
    if (sawToolOutput) this.#call.sawToolOutput = true;
    this.#soul.journal.recordReply(this.#id, text, sawToolOutput);
  }

  /** Runs one of `soulTools()`, and returns what to tell the model. With `consent`, no words are checked. */
  async runTool(name: ToolName, input: unknown, consent?: Consent): Promise<string> {
    const { journal, queue, learnNow, search, warn } = this.#soul;
    const fields: Record<string, unknown> = { ...(input as object) };
    if (name === "search_memory") {
      const found = await search(String(fields.query ?? ""), this.#options).catch(warn);
      if (!found) return "Memory can't be searched just now.";
      return found.map(({ text }) => `- ${text}`).join("\n") || "Nothing was found.";
    }
    const [done, notDone] = name === "remove_memory" ? ["Removed.", "Not removed"] : ["Saved.", "Not saved"];
    if (this.#options.learn === false) return `${notDone}: this conversation can't change what you remember.`;

    const before = this.#lastTool;
    this.#lastTool = queue.track(async () => {
      if (before) await before;
      const live = journal.live(this.#id);
      const conversation = {
        ...this.#header(),
        turns: live.length ? live.flatMap(({ turns }) => turns) : (this.#newest ?? []),
        saved: live.flatMap(({ saved }) => saved),
        context: [],
      };
      const change = { ...(name === "save_identity" ? { spark: input } : fields), op: OPS[name] };
      return learnNow(change, conversation, consent);
    });
    const { learned, proposed, skipped } = await this.#lastTool;
    if (learned.length) return done;
    if (proposed.length)
      return `${notDone} yet: the change waits for the user's approval. ${proposed[0]?.reason}`;
    return `${notDone}. ${skipped[0]?.reason ?? "It couldn't be stored just now."}`;
  }

  saveIdentity(spark: unknown): Promise<string> {
    return this.runTool("save_identity", spark);
  }

  /**
   * Reflects and commits. A second call returns the same outcome, or tries again if the first one failed.
   * `messages` hands over the whole chat, and is the one way to learn from its history.
   */
  async end({ messages, ...call }: Call & { messages?: Message[] } = {}): Promise<Outcome> {
    const { journal, queue, warn } = this.#soul;
    if (this.#options.learn === false) return combineOutcomes();
    if (!messages && !queue.isLive(this.#id) && this.#ended && !this.#ended.error) return this.#ended;
    try {
      if (messages) {
        this.#start({ ...call, route: this.#call.route ?? call.route });
        journal.recordHistory(this.#header(), messages);
      }
    } catch (error) {
      warn(error);
      return combineOutcomes({ error: asSoulError(error) });
    }
    this.#ended = await queue.end(this.#id, this.#reflector(this.#call.route ?? call.route));
    return this.#ended;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.end();
  }

  #start({ model = this.#call.model, route = this.#call.route, sawToolOutput }: Call): void {
    const { session, idleMs = DEFAULT_IDLE_MS } = this.#options;
    const isLive = this.#soul.queue.isLive(this.#id);
    if (!isLive && !session && (this.#newest || this.#ended)) this.#id = newId();
    this.#call = {
      model,
      route,
      sawToolOutput: sawToolOutput || (isLive && this.#call.sawToolOutput) || undefined,
    };
    this.#ended = undefined;
    this.#soul.queue.touch(this.#id, this.#reflector(route), idleMs);
  }

  #reflector(route: Route | undefined): Reflector {
    const { extract, timeoutMs = DEFAULT_TIMEOUT_MS } = this.#options;
    const { ask, provider = "custom" } = (!extract && route) || this.#options;
    return { provider, ask, extract, timeoutMs, model: extract ? undefined : this.#call.model };
  }

  #header(): Header {
    const { session, project, extract } = this.#options;
    const { model, sawToolOutput, route } = this.#call;
    const { provider = "custom", settings } = (!extract && route) || this.#options;
    return {
      session: this.#id,
      isNamed: Boolean(session),
      provider,
      settings,
      model,
      project,
      sawToolOutput,
    };
  }
}

function newId(): string {
  return randomUUID().slice(-12);
}
