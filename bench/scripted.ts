import type { LanguageModel } from "ai";

const ending = { finishReason: { unified: "stop" }, usage: { inputTokens: {}, outputTokens: {} } };
const words = "Here is a short answer, in ten parts or so.".split(/(?= )/);

const model = {
  specificationVersion: "v3",
  provider: "bench",
  modelId: "scripted",
  supportedUrls: {},
  lastPrompt: undefined as unknown,
  async doGenerate({ prompt }: { prompt: unknown }) {
    model.lastPrompt = prompt;
    return { content: [{ type: "text", text: words.join("") }], warnings: [], ...ending };
  },
  async doStream({ prompt }: { prompt: unknown }) {
    model.lastPrompt = prompt;
    const stream = new ReadableStream({
      start(controller) {
        controller.enqueue({ type: "text-start", id: "0" });
        for (const delta of words) controller.enqueue({ type: "text-delta", id: "0", delta });
        controller.enqueue({ type: "text-end", id: "0" });
        controller.enqueue({ type: "finish", ...ending });
        controller.close();
      },
    });
    return { stream };
  },
};

/** Answers at once. The SDK's own mock keeps every call, which would be timed too. */
export const scripted = model as unknown as LanguageModel & { lastPrompt: unknown };
