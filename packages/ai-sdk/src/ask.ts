import type { Ask } from "@git-soul/core";
import {
  extractJsonMiddleware,
  generateText,
  jsonSchema,
  type LanguageModel,
  Output,
  wrapLanguageModel,
} from "ai";
import { resolveModel } from "./model.ts";

/** Names a reflection's output, by which the middleware knows to let it pass should the model be a wrapped one. */
export const REFLECTION = "soul_reflection";

const TIMEOUT_MS = 10 * 60_000;

export async function ask(
  model: LanguageModel | undefined,
  { system, prompt, schema }: Parameters<Ask>[0],
): Promise<unknown> {
  if (!model) throw new Error("There is no model to reflect with. Set `reflectWith`.");
  const { output } = await generateText({
    model: wrapLanguageModel({ model: resolveModel(model), middleware: extractJsonMiddleware() }),
    system,
    prompt,
    output: Output.object({ name: REFLECTION, schema: jsonSchema(schema) }),
    abortSignal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return output;
}
