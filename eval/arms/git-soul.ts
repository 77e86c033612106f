import { generateText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { withSoul } from "../../dist/ai-sdk.js";
import { openSoul } from "../../dist/index.js";
import { type Arm, chatModel, type Setup } from "./arm.ts";

/** The conversations are already written, so the chat model is scripted. Only the reflection is real. */
function saying(text: string): MockLanguageModelV3 {
  return new MockLanguageModelV3({
    doGenerate: {
      content: [{ type: "text", text }],
      finishReason: { unified: "stop", raw: "stop" },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    },
  });
}

/** The built package, through its public surface, with its default extractor and guards. */
export async function open({ testCase, meter, dir }: Setup): Promise<Arm> {
  const soul = await openSoul(dir, { budget: testCase.budget });
  for (const text of testCase.rejected ?? []) await soul.revert((await soul.remember(text)).commit);
  for (const { text, section } of testCase.preload) await soul.remember(text, { section });

  return {
    async learn(messages) {
      const asked = messages.findLastIndex(({ role }) => role === "user") + 1;
      const chat = saying(messages[asked]?.content ?? "");
      const model = withSoul(chat, soul, { reflectWith: chatModel(meter.endpoint) });
      await generateText({ model, messages: messages.slice(0, asked) });

      const callsBefore = meter.calls.length;
      const { skipped, error } = await model.end();
      if (error && meter.calls.length === callsBefore) throw error;
      for (const { change, reason } of skipped)
        console.error(`  refused ${JSON.stringify(change)}: ${reason}`);
      return { unparsable: error !== undefined };
    },
    entries: async () => (await soul.entries()).map((entry) => entry.text),
    prompt: () => soul.prompt(),
    proposals: () => soul.proposals(),
    close: () => soul.close(),
  };
}
