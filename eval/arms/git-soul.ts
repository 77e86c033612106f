import { withSoul } from "../../dist/ai-sdk.js";
import { openSoul } from "../../dist/index.js";
import { type Arm, chatModel, type Setup } from "./arm.ts";

/** A model on a CPU, or behind a queue, can take far longer than the default allows. */
const TIMEOUT_MS = 2 * 60 * 60 * 1000;

/** The built package, through its public surface, with its default extractor and guards. */
export async function open({ testCase, meter, dir }: Setup): Promise<Arm> {
  const soul = await openSoul(dir, { budget: testCase.budget });
  for (const text of testCase.rejected ?? []) await soul.revert((await soul.remember(text)).commit);
  for (const { text, section } of testCase.preload) await soul.remember(text, { section });

  return {
    async learn(messages) {
      const model = withSoul(chatModel(meter.endpoint), soul, { timeoutMs: TIMEOUT_MS });
      const callsBefore = meter.calls.length;
      const { skipped, error } = await model.end({ messages });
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
