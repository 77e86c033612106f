import { setImmediate as nextTick, setTimeout as sleep } from "node:timers/promises";
import {
  type AttachOptions,
  attach,
  type Outcome,
  type Session,
  type Soul,
  type Spark,
} from "@git-soul/core";
import {
  gateway,
  jsonSchema,
  type LanguageModel,
  type LanguageModelMiddleware,
  type ModelMessage,
  type Tool,
  tool,
  type UIMessage,
  wrapLanguageModel,
} from "ai";
import { isReflection, routeTo, type Telemetry } from "./ask.ts";
import {
  inject,
  type Model,
  observeReply,
  observeStream,
  type Params,
  readChat,
  readPrompt,
} from "./messages.ts";

/** How long `end()` waits for a first call that has begun, but is still downloading files or preparing. */
const START_MS = { justBegun: 10_000, mayHaveFailed: 300 };

export type SoulMiddlewareOptions = AttachOptions & {
  /** The model that reflects when a session ends. The default is the one being wrapped. */
  reflectWith?: LanguageModel;
  /** The SDK's telemetry settings for reflections, whose `functionId` is "git-soul.reflect". */
  telemetry?: Telemetry;
};

export type SoulControls = {
  /**
   * Ends the session: reflects once, commits, and says what was learned and skipped. It never throws.
   * `messages` hands over the whole chat, and is the one way to learn from its history.
   */
  end(chat?: { messages?: ModelMessage[] | UIMessage[] }): Promise<Outcome>;
  /** Pass these to the call, with a `stopWhen`. With `learn: false` there is only `search_memory`. */
  tools: {
    save_identity: Tool<Spark, string>;
    save_memory: Tool<{ text: string; evidence: string; section?: string }, string>;
    remove_memory: Tool<{ text: string; evidence: string }, string>;
    search_memory: Tool<{ query: string }, string>;
  };
  [Symbol.asyncDispose](): Promise<void>;
};

/** Injects the soul into each call, and journals the conversation for `end()` to learn from. */
export function soulMiddleware(
  soul: Soul | string,
  { reflectWith, telemetry, ...options }: SoulMiddlewareOptions = {},
): LanguageModelMiddleware & SoulControls {
  const attached = attach(soul, options);
  const reflector = reflectWith && resolveModel(reflectWith);
  let session: Session | undefined;
  let starting: Promise<unknown> | undefined;

  const start = async (params: Params, model: Model): Promise<Params> => {
    const canSaveIdentity = params.tools?.some(({ name }) => name === "save_identity") ?? false;
    const { messages, sawToolOutput } = readPrompt(params.prompt);
    const { prompt, recalled } = await attached.context(messages, { canSaveIdentity });
    session ??= await attached.session();
    // Recorded now, because a stream that is dropped gives no later event.
    const route = routeTo(reflector ?? model, { model, params }, telemetry);
    session?.record(messages, { model: model.modelId, sawToolOutput, route });
    return { ...params, prompt: inject(params, prompt, recalled) };
  };
  const end: SoulControls["end"] = async (chat) => {
    // `streamText` returns before its call has reached us.
    await nextTick();
    await starting;
    const route = reflector && routeTo(reflector, {}, telemetry);
    return attached.end({ route, ...(chat?.messages && (await readChat(chat.messages))) });
  };
  const tools = attached.tools.map(({ name, description, schema }) => [
    name,
    tool({ description, inputSchema: jsonSchema(schema), execute: (input) => attached.runTool(name, input) }),
  ]);

  return {
    specificationVersion: "v3",
    async transformParams({ params, model }) {
      if (isReflection(params)) return params;
      const started = start(params, model);
      starting = started;
      return started;
    },
    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      if (session && !isReflection(params)) observeReply(session, result.content);
      return result;
    },
    async wrapStream({ doStream }) {
      const result = await doStream();
      return session && options.learn !== false
        ? { ...result, stream: observeStream(session, result.stream) }
        : result;
    },
    tools: Object.fromEntries(tools),
    end,
    [Symbol.asyncDispose]: async () => void (await end()),
  };
}

/** Wraps a model so that it has the soul's identity, and learns from the conversation. */
export function withSoul(
  model: LanguageModel,
  soul: Soul | string,
  options: SoulMiddlewareOptions = {},
): ReturnType<typeof wrapLanguageModel> & SoulControls {
  const base = resolveModel(model);
  const middleware = soulMiddleware(soul, { ...options, reflectWith: options.reflectWith ?? base });
  let firstCall: "unseen" | keyof typeof START_MS | "arrived" = "unseen";

  const transformParams: typeof middleware.transformParams = (call) => {
    firstCall = "arrived";
    return (middleware.transformParams as NonNullable<typeof transformParams>)(call);
  };
  const end: SoulControls["end"] = async (chat) => {
    // The SDK gives no sign when a call fails before it reaches the model.
    const deadline =
      performance.now() + (firstCall === "unseen" || firstCall === "arrived" ? 0 : START_MS[firstCall]);
    while (firstCall !== "arrived" && performance.now() < deadline) await sleep(5);
    return middleware.end(chat);
  };
  const wrapped = wrapLanguageModel({ model: base, middleware: { ...middleware, transformParams } });

  return {
    ...wrapped,
    // Reading this is all that `streamText` does to a model before it returns.
    get specificationVersion() {
      if (firstCall !== "arrived") {
        firstCall = "justBegun";
        queueMicrotask(() => {
          if (firstCall === "justBegun") firstCall = "mayHaveFailed";
        });
      }
      return wrapped.specificationVersion;
    },
    tools: middleware.tools,
    end,
    [Symbol.asyncDispose]: async () => void (await end()),
  };
}

/** `wrapLanguageModel` doesn't take the string ids that the rest of the SDK does. */
function resolveModel(model: LanguageModel): Model {
  if (typeof model !== "string") return model as Model;
  return (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model);
}
