import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import type { Extract } from "git-soul";
import { scriptedExtract, scriptedModel } from "./scripted";

/** A live model reflects on its own chats. Only the scripted one needs an `extract` beside it. */
export function chooseModel(): { model: LanguageModel; extract?: Extract } {
  const { MODEL: id, MODEL_URL: baseURL, API_KEY: apiKey } = process.env;
  if (!id) return { model: scriptedModel, extract: scriptedExtract };
  if (!baseURL) return { model: id };
  const provider = createOpenAICompatible({ name: "chat", baseURL, apiKey, supportsStructuredOutputs: true });
  return { model: provider(id) };
}
