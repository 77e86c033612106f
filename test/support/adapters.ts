import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { generateText, jsonSchema, stepCountIs, streamText, tool } from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { soulMiddleware } from "git-soul/langchain";
import * as langchain from "langchain";

Object.assign(process.env, { LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" });

const ROLES = { system: "system", human: "user", ai: "assistant", tool: "tool" };
const NO_INPUT = { type: "object", properties: {} };

/** A scripted model as LangChain takes one, so that one script and one record serve both frameworks. */
export class ScriptedChatModel extends BaseChatModel {
  model = "scripted";

  constructor(scripted, tools = []) {
    super({});
    Object.assign(this, { scripted, tools });
  }

  _llmType() {
    return "scripted";
  }

  bindTools(tools) {
    const named = tools.map((tool) => ({ name: tool.function?.name ?? tool.name }));
    return new ScriptedChatModel(this.scripted, named);
  }

  async _generate(messages) {
    const isReflection = this.tools[0]?.name === "soul_reflection";
    const { content } = await this.scripted.doGenerate({
      prompt: messages.map(({ type, text }) => ({ role: ROLES[type], content: text })),
      tools: this.tools,
      responseFormat: isReflection ? { type: "json" } : undefined,
    });
    const [{ text = "", toolName, input }] = content;
    const [name, args] = isReflection ? ["soul_reflection", text] : [toolName, input];
    const tool_calls = name ? [{ id: `call-${messages.length}`, name, args: JSON.parse(args) }] : [];
    return { generations: [{ text, message: new langchain.AIMessageChunk({ content: text, tool_calls }) }] };
  }
}

/**
 * Each adapter behind one interface. `chat(messages, { system, fetched })` and `stream(messages)` resolve to the
 * answer. With `fetched`, the model has a tool named "fetch" that returns it.
 */
export const ADAPTERS = {
  "AI SDK"(scripted, soul, options) {
    const model = withSoul(scripted, soul, options);
    const call = (messages, { system, fetched } = {}) => {
      const fetch = tool({ inputSchema: jsonSchema(NO_INPUT), execute: async () => fetched });
      const tools = { ...model.tools, ...(fetched && { fetch }) };
      return { model, system, messages, tools, stopWhen: stepCountIs(5) };
    };
    return {
      chat: async (...args) => (await generateText(call(...args))).text,
      stream: async (...args) => streamText(call(...args)).text,
      end: model.end,
      dispose: model[Symbol.asyncDispose],
    };
  },

  LangChain(scripted, soul, { reflectWith, ...options } = {}) {
    const middleware = soulMiddleware(soul, {
      ...options,
      reflectWith: reflectWith && new ScriptedChatModel(reflectWith),
    });
    const agent = ({ system, fetched } = {}) =>
      langchain.createAgent({
        model: new ScriptedChatModel(scripted),
        systemPrompt: system,
        tools: fetched ? [langchain.tool(() => fetched, { name: "fetch", schema: NO_INPUT })] : [],
        middleware: [middleware],
      });
    return {
      chat: async (messages, call) => (await agent(call).invoke({ messages })).messages.at(-1).text,
      async stream(messages) {
        let text = "";
        for await (const [chunk] of await agent().stream({ messages }, { streamMode: "messages" }))
          text += chunk.text;
        return text;
      },
      end: middleware.end,
      dispose: middleware[Symbol.asyncDispose],
    };
  },
};
