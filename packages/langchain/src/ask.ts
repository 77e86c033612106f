import type { Ask } from "@git-soul/core";
import { initChatModel, type ModelRequest } from "langchain";

export type Model = ModelRequest["model"];
type ChatModel = Awaited<ReturnType<typeof initChatModel>>;

const TIMEOUT_MS = 10 * 60_000;

export async function ask(
  source: Model | string,
  { system, prompt, schema }: Parameters<Ask>[0],
): Promise<unknown> {
  const model = typeof source === "string" ? await initChatModel(source) : (source as ChatModel);
  if (!model.withStructuredOutput) throw new Error("This model has no structured output. Set `reflectWith`.");
  const messages = [
    { role: "system", content: system },
    { role: "user", content: prompt },
  ];
  // A reflection can begin during a run, and must inherit neither its stream nor its abort signal.
  const config = { callbacks: [], signal: AbortSignal.timeout(TIMEOUT_MS) };
  return model.withStructuredOutput(schema, { name: "soul_reflection" }).invoke(messages, config);
}
