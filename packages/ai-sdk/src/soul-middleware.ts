import { setImmediate as nextTick } from "node:timers/promises";
import {
  type AttachOptions,
  attach,
  type Outcome,
  SAVE_IDENTITY,
  type Session,
  type Soul,
  type Spark,
} from "@git-soul/core";
import {
  jsonSchema,
  type LanguageModel,
  type LanguageModelMiddleware,
  type ModelMessage,
  type Tool,
  tool,
} from "ai";
import { ask, REFLECTION } from "./ask.ts";
import { inject } from "./inject.ts";
import type { Prompt } from "./model.ts";
import { observePrompt, observeReply, observeStream } from "./observe.ts";

export type SoulMiddlewareOptions = AttachOptions & {
  /** The model that reflects when a session ends. The default is the one being wrapped. */
  reflectWith?: LanguageModel;
};

export type SoulControls = {
  /**
   * Ends the session: reflects once, commits, and says what was learned and skipped. It never throws.
   * `messages` hands over a finished chat, for an instance that didn't see its calls.
   */
  end(chat?: { messages?: ModelMessage[] }): Promise<Outcome>;
  /** Pass these to the call, with a `stopWhen`, to let the model save its identity mid-conversation. */
  tools: { save_identity: Tool<Spark, string> };
  [Symbol.asyncDispose](): Promise<void>;
};

/** Injects the soul into each call, and journals the conversation for `end()` to learn from. */
export function soulMiddleware(
  soul: Soul | string,
  { reflectWith, ...options }: SoulMiddlewareOptions = {},
): LanguageModelMiddleware & SoulControls {
  let reflector: LanguageModel | undefined = reflectWith;
  let session: Session | undefined;
  let starting: Promise<unknown> | undefined;
  const attached = attach(soul, {
    ...options,
    ask: (request) => ask(reflector, request),
  });

  const start = async (prompt: Prompt, model: string, canSaveIdentity: boolean): Promise<Prompt> => {
    const identity = await attached.prompt({ canSaveIdentity });
    session ??= await attached.session();
    // Recorded now, because a stream that is dropped gives no later event.
    if (session) observePrompt(session, prompt, model);
    return identity ? inject(prompt, identity) : prompt;
  };
  const end: SoulControls["end"] = async (chat) => {
    // `streamText` returns before its call has reached us.
    await nextTick();
    await starting;
    if (chat?.messages) {
      session ??= await attached.session();
      // Unlike a model's prompt, the app's messages still say which are summaries.
      const said = chat.messages.filter((message) => !("summary" in message && message.summary));
      if (session) observePrompt(session, said);
    }
    // With no model to ask yet, waiting conversations are left for a wrapper that has one.
    const canReflect = reflector || options.extract || chat?.messages;
    return canReflect ? attached.end() : { learned: [], proposed: [], retired: [], skipped: [] };
  };

  return {
    specificationVersion: "v3",
    async transformParams({ params, model }) {
      if (isReflection(params)) return params;
      reflector = reflectWith ?? model;
      const canSaveIdentity = params.tools?.some(({ name }) => name === SAVE_IDENTITY.name) ?? false;
      const prompt = start(params.prompt, model.modelId, canSaveIdentity);
      starting = prompt;
      return { ...params, prompt: await prompt };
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
    tools: {
      save_identity: tool({
        description: SAVE_IDENTITY.description,
        inputSchema: jsonSchema<Spark>(SAVE_IDENTITY.schema),
        execute: (spark) => attached.saveIdentity(spark),
      }),
    },
    end,
    [Symbol.asyncDispose]: async () => void (await end()),
  };
}

function isReflection({ responseFormat }: { responseFormat?: { type: string; name?: string } }): boolean {
  return responseFormat?.name === REFLECTION;
}
