import { gateway, type LanguageModel, type LanguageModelMiddleware, type wrapLanguageModel } from "ai";

// Taken from whichever version of `ai` is installed, so that one set of types serves 6 and 7.
export type Model = Parameters<typeof wrapLanguageModel>[0]["model"];
export type WrappedModel = ReturnType<typeof wrapLanguageModel>;
export type Prompt = Parameters<
  NonNullable<LanguageModelMiddleware["transformParams"]>
>[0]["params"]["prompt"];

/** `wrapLanguageModel` doesn't take the string ids that the rest of the SDK does. */
export function resolveModel(model: LanguageModel): Model {
  if (typeof model !== "string") return model as Model;
  return (globalThis.AI_SDK_DEFAULT_PROVIDER ?? gateway).languageModel(model);
}
