import type { Ask, Route } from "@git-soul/core";
import { isRefusal, joinSettings, providerName, splitSettings } from "@git-soul/core/internal";
import { type AIMessage, initChatModel, type ModelRequest } from "langchain";

export type Model = ModelRequest["model"];
type ChatModel = Awaited<ReturnType<typeof initChatModel>>;

/** LangChain has no standard fields for these, so the common ones are tried. */
type Described = {
  model?: unknown;
  modelName?: unknown;
  baseUrl?: unknown;
  apiUrl?: unknown;
  clientConfig?: { baseURL?: unknown };
  _defaultConfig?: Described & { modelProvider?: string; configuration?: { baseURL?: unknown } };
  _llmType?(): string;
};

const withoutJsonMode = new WeakSet<object>();

export function nameOf(model: object): string | undefined {
  const { model: id, modelName, _defaultConfig } = model as Described;
  return [id, modelName, _defaultConfig?.model].find((name) => typeof name === "string");
}

/** How to reflect with `model`, under the settings of the chat's call if that went to the same provider. */
export function routeTo(model: Model | string, chat?: ModelRequest): Route {
  const isSameClient = chat && clientOf(chat.model) === clientOf(model) && urlOf(chat.model) === urlOf(model);
  const { kept, credentials } = splitSettings(isSameClient ? chat.modelSettings : undefined);
  const id = typeof model === "string" ? model : (nameOf(model) ?? "");
  return {
    provider: providerName(clientOf(model), id, urlOf(model)),
    settings: kept,
    ask: (request) => ask(model, request, joinSettings(request.settings, credentials)),
  };
}

function clientOf(model: Model | string): string {
  if (typeof model === "string") return model.split(":")[0] ?? "";
  return (model as Described)._defaultConfig?.modelProvider ?? (model as Described)._llmType?.() ?? "";
}

function urlOf(model: Model | string): unknown {
  const { clientConfig, baseUrl, apiUrl, _defaultConfig: config } = model as Described;
  return clientConfig?.baseURL ?? baseUrl ?? apiUrl ?? config?.configuration?.baseURL ?? config?.baseUrl;
}

/** Asks for structured output, and in plain text if that is refused, as a forced tool is on a thinking model. */
async function ask(
  source: Model | string,
  { system, prompt, schema, signal, onUsage }: Parameters<Ask>[0],
  settings: object,
): Promise<unknown> {
  const model = typeof source === "string" ? await initChatModel(source) : (source as ChatModel);
  const messages = [
    { role: "system", content: system },
    { role: "user", content: prompt },
  ];
  // A reflection can begin during a run, and must inherit neither its stream nor its abort signal.
  const config = { ...settings, callbacks: [], signal };
  const textOf = ({ text, usage_metadata: usage }: AIMessage): string => {
    onUsage({ inputTokens: usage?.input_tokens, outputTokens: usage?.output_tokens });
    return text;
  };

  try {
    if (!withoutJsonMode.has(model) && model.withStructuredOutput) {
      const structured = model.withStructuredOutput(schema, { name: "soul_reflection", includeRaw: true });
      const { raw, parsed } = await structured.invoke(messages, config);
      const text = textOf(raw as AIMessage);
      if (parsed || text.includes("{")) return parsed ?? text;
    }
  } catch (error) {
    if (!isRefusal(error) && !/bindTools/.test(String(error))) throw error;
  }
  const text = textOf(await model.invoke(messages, config));
  withoutJsonMode.add(model);
  return text;
}
