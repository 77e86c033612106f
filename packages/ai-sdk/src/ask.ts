import type { Ask, Route } from "@git-soul/core";
import { isRefusal, joinSettings, providerName, splitSettings } from "@git-soul/core/internal";
import { generateText, jsonSchema, NoObjectGeneratedError, Output } from "ai";
import type { Model, Params } from "./messages.ts";

export type Telemetry = Parameters<typeof generateText>[0]["experimental_telemetry"];
type Settings = Pick<Params, "providerOptions" | "headers">;

/** The system prompts of the reflections under way, by which the middleware lets one pass through a wrapped model. */
const underWay: string[] = [];
const withoutJsonMode = new WeakSet<Model>();
const providers = new WeakMap<Model, string>();

export function isReflection({ prompt }: Params): boolean {
  const system = underWay.length ? prompt[0]?.content : undefined;
  return typeof system === "string" && underWay.some((own) => system.includes(own));
}

/** How to reflect with `model` on a chat that `chatModel` held, under that call's settings. */
export function routeTo(
  model: Model,
  chat: { model?: Model; params?: Params },
  telemetry?: Telemetry,
): Route {
  const { providerOptions, headers } = chat.params ?? {};
  // Options are filed under their provider's name. Headers aren't, so they go only to the server that the chat did.
  const isSameServer = chat.model === model || (chat.model && serverOf(chat.model) === serverOf(model));
  const { kept, credentials } = splitSettings({
    providerOptions,
    headers: isSameServer ? headers : undefined,
  });
  if (!providers.has(model)) providers.set(model, providerName(clientOf(model), model.modelId, urlOf(model)));
  return {
    provider: providers.get(model),
    settings: kept,
    ask: (request) => ask(model, request, joinSettings(request.settings, credentials), telemetry),
  };
}

const clientOf = (model: Model): string => model.provider.split(".")[0] ?? "";
const serverOf = (model: Model): string => providerName(clientOf(model), "", urlOf(model));

/** The SDK has no public field for this, but its own providers all keep one of these two. */
function urlOf(model: Model): unknown {
  const { config } = model as { config?: { baseURL?: unknown; url?(request: object): unknown } };
  try {
    return config?.baseURL ?? config?.url?.({ path: "/", modelId: model.modelId });
  } catch {
    // A missing setting, which the chat's own call reports.
    return undefined;
  }
}

/** Asks in the provider's JSON mode, and in plain text if that is refused. Core finds the JSON in the reply. */
async function ask(
  model: Model,
  { system, prompt, schema, signal, onUsage }: Parameters<Ask>[0],
  settings: Settings,
  telemetry: Telemetry,
): Promise<string> {
  const generate = async (output?: ReturnType<typeof Output.object>): Promise<string> => {
    const { text, usage } = await generateText({
      ...settings,
      model,
      system,
      prompt,
      output,
      abortSignal: signal,
      maxRetries: 1,
      experimental_telemetry: { functionId: "git-soul.reflect", ...telemetry },
    }).catch((error) => {
      if (NoObjectGeneratedError.isInstance(error)) return error;
      throw error;
    });
    onUsage(usage ?? {});
    return text ?? "";
  };

  underWay.push(system);
  try {
    if (withoutJsonMode.has(model)) return await generate();
    const asJson = Output.object({ name: "soul_reflection", schema: jsonSchema(schema) });
    const reply = await generate(asJson).catch((error) => (isRefusal(error) ? "" : Promise.reject(error)));
    if (reply) return reply;
    const plain = await generate();
    withoutJsonMode.add(model);
    return plain;
  } finally {
    underWay.splice(underWay.indexOf(system), 1);
  }
}
