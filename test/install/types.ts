// Type-checked against each supported version of `ai`, and never run.
import { generateText, stepCountIs, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { openSoul } from "git-soul";
import { soulMiddleware } from "git-soul/ai-sdk";

const soul = await openSoul(".soul");
const middleware = soulMiddleware(soul, { extract: async () => [] });
const model = wrapLanguageModel({ model: new MockLanguageModelV3(), middleware });
await generateText({ model, prompt: "Hi", tools: middleware.tools, stopWhen: stepCountIs(3) });

// @ts-expect-error: this fails only if the types were found.
await soul.saveIdentity({ callsign: 7 });
