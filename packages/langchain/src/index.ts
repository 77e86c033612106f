import {
  type Attachment,
  type AttachOptions,
  attach,
  type Message,
  type Outcome,
  type Soul,
} from "@git-soul/core";
import { combineOutcomes } from "@git-soul/core/internal";
import { type AgentMiddleware, type BaseMessage, createMiddleware, type ToolRuntime, tool } from "langchain";
import { LRUCache } from "lru-cache";
import { type Model, nameOf, routeTo } from "./ask.ts";
import { inject, observeReply, readMessages, toLangChain } from "./messages.ts";

/** A server may never call `end()`. A thread that is let go of still ends when it has been idle. */
const MOST_THREADS = 1000;

export type SoulMiddlewareOptions = AttachOptions & {
  /** The model that reflects when a session ends. The default is the agent's own. */
  reflectWith?: Model | string;
};

export type SoulMiddleware = AgentMiddleware & {
  /**
   * Ends the sessions: reflects once on each, commits, and says what was learned and skipped. It never throws.
   * `threadId` ends only that thread, and `messages` hands over one whole chat.
   */
  end(chat?: { messages?: (BaseMessage | Message)[]; threadId?: string }): Promise<Outcome>;
  [Symbol.asyncDispose](): Promise<void>;
};

/** Gives an agent the soul's identity and tools, and journals its conversations. */
export function soulMiddleware(
  soul: Soul | string,
  { reflectWith, ...options }: SoulMiddlewareOptions = {},
): SoulMiddleware {
  const main = attach(soul, options);
  // One agent serves many conversations, so each `thread_id` is a session of its own.
  const threads = new LRUCache<string, Attachment>({ max: MOST_THREADS });
  let route = reflectWith && routeTo(reflectWith);
  let hasEnded = false;

  const threadOf = (id = ""): Attachment => {
    if (hasEnded) threads.clear();
    hasEnded = false;
    const key = options.session ? "" : id;
    const thread = threads.peek(key) ?? (key ? main.forChat(key) : main);
    if (!threads.has(key)) threads.set(key, thread);
    return thread;
  };

  const tools = main.tools.map(({ name, description, schema }) =>
    tool(
      async (input: unknown, { state, configurable }: ToolRuntime<{ messages: BaseMessage[] }>) => {
        const thread = threadOf(configurable?.thread_id);
        const { messages, sawToolOutput } = readMessages(state.messages);
        // After an interrupt this can be a new process, which has yet to see what was said.
        (await thread.session())?.record(messages, { sawToolOutput });
        return thread.runTool(name, input);
      },
      { name, description, schema: schema as { type: "object" } },
    ),
  );

  const middleware = createMiddleware({
    name: "git-soul",
    tools,
    async wrapModelCall(request, handler) {
      const thread = threadOf(request.runtime.configurable?.thread_id);
      const canSaveIdentity = request.tools.some(({ name }) => name === "save_identity");
      // From the state, since other middleware may have put text of its own into the request's messages.
      const { messages, sawToolOutput } = readMessages(request.state.messages);
      const { prompt, recalled } = await thread.context(messages, { canSaveIdentity });
      const session = await thread.session();
      route = routeTo(reflectWith ?? request.model, request);
      session?.record(messages, { model: nameOf(request.model), sawToolOutput, route });
      const response = await handler({ ...request, ...inject(request, prompt, recalled) });
      if (session) observeReply(session, response);
      return response;
    },
  });

  const end: SoulMiddleware["end"] = async ({ messages, threadId } = {}) => {
    const last = { route: route || undefined };
    const chat = messages && readMessages(messages.map(toLangChain));
    if (chat || threadId) return threadOf(threadId).end({ ...last, ...chat });
    const outcomes: Outcome[] = [];
    // The oldest thread goes first.
    for (const id of threads.size ? [...threads.rkeys()] : [""])
      outcomes.push(await (threads.peek(id) ?? main).end(last));
    const outcome = combineOutcomes(...outcomes);
    hasEnded = !outcome.error;
    return outcome;
  };
  return { ...middleware, end, [Symbol.asyncDispose]: async () => void (await end()) };
}
