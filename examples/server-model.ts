import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";

/** MODEL names a hosted model, or one on the OpenAI-compatible server at MODEL_URL. */
export function modelFromEnv(): LanguageModel {
  const { MODEL: id, MODEL_URL: baseURL, API_KEY: apiKey } = process.env;
  if (!id) throw new Error("Set MODEL, and MODEL_URL for an OpenAI-compatible server.");
  return baseURL
    ? createOpenAICompatible({ name: "chat", baseURL, apiKey, supportsStructuredOutputs: true })(id)
    : id;
}
