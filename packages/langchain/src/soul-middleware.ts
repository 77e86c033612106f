import { type AttachOptions, type Outcome, SAVE_IDENTITY, type Soul } from "@git-soul/core";
import { type AgentMiddleware, type BaseMessage, createMiddleware, type ToolRuntime, tool } from "langchain";
import { ask, type Model } from "./ask.ts";
import { inject } from "./inject.ts";
import { nameOf, observeMessages, observeReply } from "./observe.ts";
import { Threads } from "./threads.ts";

export type SoulMiddlewareOptions = AttachOptions & {
  /** The model that reflects when a session ends. The default is the agent's own. */
  reflectWith?: Model | string;
};

export type SoulMiddleware = AgentMiddleware & {
  /** Ends the sessions: reflects once on each, commits, and says what was learned and skipped. It never throws. */
  end(): Promise<Outcome>;
  [Symbol.asyncDispose](): Promise<void>;
};

/** Gives an agent the soul's identity and the `save_identity` tool, and journals its conversations. */
export function soulMiddleware(
  soul: Soul | string,
  { reflectWith, ...options }: SoulMiddlewareOptions = {},
): SoulMiddleware {
  let reflector = reflectWith;
  const threads = new Threads(soul, { ...options, ask: (request) => ask(reflector as Model, request) });

  const saveIdentity = tool(
    async (spark: unknown, { state, configurable }: ToolRuntime<{ messages: BaseMessage[] }>) => {
      const attached = threads.get(configurable?.thread_id);
      const session = await attached.session();
      // After an interrupt this can be a new process, which has yet to see whether a tool has spoken.
      if (session) observeMessages(session, state.messages);
      return attached.saveIdentity(spark);
    },
    { ...SAVE_IDENTITY, schema: SAVE_IDENTITY.schema as { type: "object" } },
  );

  const middleware = createMiddleware({
    name: "git-soul",
    tools: options.learn === false ? [] : [saveIdentity],
    async wrapModelCall(request, handler) {
      reflector = reflectWith ?? request.model;
      const canSaveIdentity = request.tools.some(({ name }) => name === SAVE_IDENTITY.name);
      const identity = await threads.main.prompt({ canSaveIdentity });
      const session = await threads.get(request.runtime.configurable?.thread_id).session();
      // From the state, since other middleware may have put text of its own into the request's messages.
      if (session) observeMessages(session, request.state.messages, nameOf(request.model));
      const response = await handler(identity ? { ...request, ...inject(request, identity) } : request);
      if (session) observeReply(session, response);
      return response;
    },
  });

  // Without a model, a retry of earlier work would only use up one of its attempts.
  const end = async (): Promise<Outcome> =>
    reflector || options.extract ? threads.end() : { learned: [], proposed: [], retired: [], skipped: [] };
  return { ...middleware, end, [Symbol.asyncDispose]: async () => void (await end()) };
}
