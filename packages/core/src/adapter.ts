import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { SPARK } from "./documents/files.ts";
import type { Message } from "./learning/turns.ts";
import { combineOutcomes, type Outcome } from "./learning/types.ts";
import type { SoulOptions } from "./options.ts";
import type { Route, Session, SessionOptions } from "./session.ts";
import { openSoul, type Soul } from "./soul.ts";
import { soulTools, type ToolDefinition, type ToolName } from "./tools.ts";
import { asSoulError, hasCode, messageOf, warnTo } from "./util/errors.ts";

// What every framework adapter needs: a soul that is opened on first use, and rules for its reflection's request.

/** A session's options and, when the soul is given as a directory, the options to open it with. */
export type AttachOptions = SessionOptions & SoulOptions;

/** A soul and a session that never throw, so that they can't fail the user's call. */
export type Attachment = {
  /** The tools to offer the model, which `runTool` runs. */
  tools: ToolDefinition[];
  /** The system prompt, or the last good one if the files can't be read. Undefined if there has been none. */
  prompt(options: { canSaveIdentity: boolean }): Promise<string | undefined>;
  /** The same, and what is recalled for the newest user message. */
  context(
    messages: Message[],
    options: { canSaveIdentity: boolean },
  ): Promise<{ prompt?: string; recalled?: string }>;
  /** Undefined while the soul can't be opened. */
  session(): Promise<Session | undefined>;
  /** Another chat with the same soul. */
  forChat(id: string): Attachment;
  runTool(name: ToolName, input: unknown): Promise<string>;
  saveIdentity(spark: unknown): Promise<string>;
  end(chat?: Parameters<Session["end"]>[0]): Promise<Outcome>;
};

export function attach(source: Soul | string, options: AttachOptions & Route): Attachment {
  const {
    session,
    wholeHistory,
    project,
    extract,
    idleMs,
    timeoutMs,
    learn,
    ask,
    provider,
    settings,
    ...soulOptions
  } = options;
  const warn = typeof source === "string" || options.onWarning ? warnTo(options.onWarning) : source.warn;
  let opening: Promise<Soul | undefined> | undefined =
    typeof source === "string" ? undefined : Promise.resolve(source);
  let lastPrompt: string | undefined;
  let lastFailure: unknown;

  const fail = (error: unknown): undefined => {
    if (messageOf(error) !== messageOf(lastFailure)) warn(error);
    lastFailure = error;
  };
  const open = (): Promise<Soul | undefined> => {
    opening ??= openShared(String(source), soulOptions).catch((error) => {
      opening = undefined;
      return fail(error);
    });
    return opening;
  };
  const context: Attachment["context"] = async (messages, { canSaveIdentity }) => {
    try {
      const found = await (await open())?.context(messages, { canSaveIdentity, project });
      lastPrompt = found?.prompt;
      return found ?? {};
    } catch (error) {
      // The user has been deleted.
      if (hasCode(error, "NOT_FOUND")) lastPrompt = undefined;
      fail(error);
      return { prompt: lastPrompt };
    }
  };

  // They are asked for before a directory has been opened.
  const onboarding =
    typeof source === "string"
      ? options.onboarding !== false && !(options.base && existsSync(resolve(options.base, SPARK)))
      : source.onboarding;
  const tools = soulTools({ learn, onboarding });

  const forChat = (id: string | undefined): Attachment => {
    let started: Session | undefined;
    const getSession = async (): Promise<Session | undefined> => {
      const soul = await open();
      started ??= soul?.session({ ...options, session: id });
      return started;
    };
    const runTool: Attachment["runTool"] = async (name, input) =>
      (await getSession())?.runTool(name, input) ?? "Not saved. Memory can't be reached just now.";
    return {
      tools,
      context,
      prompt: async (options) => (await context([], options)).prompt,
      session: getSession,
      forChat,
      runTool,
      saveIdentity: (spark) => runTool("save_identity", spark),
      end: async (chat) =>
        (await getSession())?.end(chat) ?? combineOutcomes({ error: asSoulError(lastFailure) }),
    };
  };
  return forChat(session);
}

/** Wrappers that name the same directory share one soul, so that an id means the same session in each. */
const shared = new Map<string, WeakRef<Soul>>();
const forgetShared = new FinalizationRegistry<string>(
  (dir) => shared.get(dir)?.deref() ?? shared.delete(dir),
);

async function openShared(directory: string, options: SoulOptions): Promise<Soul> {
  if (Object.values(options).some((value) => value !== undefined)) return openSoul(directory, options);
  const dir = resolve(directory);
  const soul = shared.get(dir)?.deref() ?? (await openSoul(directory));
  const winner = shared.get(dir)?.deref();
  if (winner) return winner;
  shared.set(dir, new WeakRef(soul));
  forgetShared.register(soul, dir);
  return soul;
}

/** Settings that identify one call, or that shape the chat's answer. An unknown one may be about privacy, so it stays. */
const ONE_CALL =
  /idempotency|(?:request|response|interaction|trace|span|correlation|invocation|message|run|call)id$|^(?:conversation|thread|container|traceparent|tracestate|\w*tracecontext|baggage|sentrytrace|useragent|contentlength|cachedcontent|cachecontrol|instructions|prediction|include|stop|audio|plugins|effort|signal|strict|tools?|toolchoice|mcpservers|contextmanagement|searchparameters|websearch\w*|response(?:format|modalities|schema)|structuredoutput\w*|\w*logprobs|logitbias|max\w*(?:tokens|toolcalls)|\w*paralleltool\w*|thinking\w*|reasoning\w*|textverbosity)$/;
const CREDENTIAL =
  /auth(?:orization)?$|(?:api|access)key|(?<!cache)key$|token$|jwt|secret|password|cookie|credential|signature|byok/;

/**
 * Splits a chat call's settings for its reflection. `kept` is what the journal may store: retention, routing
 * and tenant settings. `credentials` stay in memory.
 */
export function splitSettings(settings: object = {}): { kept?: object; credentials?: object } {
  const kept: Record<string, unknown> = {};
  const credentials: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(settings)) {
    if (value === undefined) continue;
    const name = key.toLowerCase().replace(/[-_]/g, "");
    if (ONE_CALL.test(name)) continue;
    const listsCredentials =
      Array.isArray(value) && value.some((item) => isPlain(item) && splitSettings(item).credentials);
    if (CREDENTIAL.test(name) || listsCredentials) credentials[key] = value;
    else if (!isPlain(value)) kept[key] = value;
    else {
      const inner = splitSettings(value);
      if (inner.kept) kept[key] = inner.kept;
      if (inner.credentials) credentials[key] = inner.credentials;
    }
  }
  const unlessEmpty = (part: object): object | undefined => (Object.keys(part).length ? part : undefined);
  return { kept: unlessEmpty(kept), credentials: unlessEmpty(credentials) };
}

export function joinSettings(kept: object = {}, credentials: object = {}): object {
  const joined: Record<string, unknown> = { ...kept };
  for (const [key, value] of Object.entries(credentials))
    joined[key] = isPlain(value) ? joinSettings(joined[key] as object | undefined, value) : value;
  return joined;
}

function isPlain(value: unknown): value is object {
  return value?.constructor === Object;
}

/**
 * Tells providers apart. A local server and a hosted one can share a client and so its name, and a gateway or
 * a local proxy serves many vendors. Where the address doesn't settle it, the model's id has to.
 */
export function providerName(client: string, modelId: string, url: unknown): string {
  const host = typeof url === "string" && URL.canParse(url) ? new URL(url).host : "";
  const isPublic = /\.[a-z]{2,}$/.test(host);
  const vendor = isPublic ? /^[^/]+(?=\/)/.exec(modelId)?.[0] : modelId;
  return [client, vendor, host && `at ${host}`].filter(Boolean).join(" ");
}

/** Whether a provider refused the request itself, as one does that lacks the JSON mode that was asked for. */
export function isRefusal(error: unknown): boolean {
  const { statusCode, status = statusCode } = (error ?? {}) as { statusCode?: number; status?: number };
  return (
    [400, 404, 415, 422, 501].includes(status ?? 0) ||
    /response.?format|json|schema|grammar|structured|tool.?(?:choice|call|use)|support/i.test(
      messageOf(error),
    )
  );
}
