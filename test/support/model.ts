import { MockLanguageModelV3 } from "ai/test";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/**
 * A scripted model. `answer(params)` gives text, or content parts, for a chat call, and
 * `reflect(params)` gives the text of a reflection. `chats` and `reflections` keep what it was sent.
 */
export function scriptedModel({ answer = () => "Noted.", reflect = () => '{"changes":[]}' } = {}) {
  const chats = [];
  const reflections = [];
  const respond = async (params) => {
    const isReflection = params.responseFormat?.type === "json";
    (isReflection ? reflections : chats).push(params);
    const reply = await (isReflection ? reflect : answer)(params);
    const content = typeof reply === "string" ? [{ type: "text", text: reply }] : reply;
    const unified = content.some(({ type }) => type === "tool-call") ? "tool-calls" : "stop";
    return { content, finishReason: { unified, raw: unified }, usage, warnings: [] };
  };
  const model = new MockLanguageModelV3({
    modelId: "scripted",
    doGenerate: respond,
    async doStream(params) {
      const { content, finishReason } = await respond(params);
      const parts = content.flatMap((part) =>
        part.type === "text"
          ? [
              { type: "text-start", id: "0" },
              ...part.text.split(/(?= )/).map((delta) => ({ type: "text-delta", id: "0", delta })),
              { type: "text-end", id: "0" },
            ]
          : part,
      );
      return { stream: ReadableStream.from([...parts, { type: "finish", finishReason, usage }]) };
    },
  });
  return Object.assign(model, { chats, reflections });
}

export function toolCall(toolName, input) {
  return [{ type: "tool-call", toolCallId: `call-${toolName}`, toolName, input: JSON.stringify(input) }];
}

/** The system text of one call. */
export function systemOf({ prompt }) {
  return prompt.flatMap(({ role, content }) => (role === "system" ? content : [])).join("\n");
}
