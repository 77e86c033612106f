import { setTimeout as sleep } from "node:timers/promises";
import type { Soul } from "@git-soul/core";
import { type LanguageModel, wrapLanguageModel } from "ai";
import { resolveModel, type WrappedModel } from "./model.ts";
import { type SoulControls, type SoulMiddlewareOptions, soulMiddleware } from "./soul-middleware.ts";

/** How long `end()` waits for a first call that has begun, but is still downloading files or preparing. */
const LONGEST_START_MS = 10_000;

/** Wraps a model so that it has the soul's identity, and learns from the conversation. */
export function withSoul(
  model: LanguageModel,
  soul: Soul | string,
  options: SoulMiddlewareOptions = {},
): WrappedModel & SoulControls {
  const base = resolveModel(model);
  const middleware = soulMiddleware(soul, { ...options, reflectWith: options.reflectWith ?? base });
  let hasBeenCalled = false;
  let callExpectedAt: number | undefined;

  const transformParams: typeof middleware.transformParams = (call) => {
    hasBeenCalled = true;
    return (middleware.transformParams as NonNullable<typeof transformParams>)(call);
  };
  const end: SoulControls["end"] = async (chat) => {
    const deadline = (callExpectedAt ?? Number.NEGATIVE_INFINITY) + LONGEST_START_MS;
    while (!hasBeenCalled && performance.now() < deadline) await sleep(5);
    return middleware.end(chat);
  };
  const wrapped = wrapLanguageModel({ model: base, middleware: { ...middleware, transformParams } });

  return {
    ...wrapped,
    // Reading this is all that `streamText` does to a model before it returns.
    get specificationVersion() {
      callExpectedAt ??= performance.now();
      return wrapped.specificationVersion;
    },
    tools: middleware.tools,
    end,
    [Symbol.asyncDispose]: async () => void (await end()),
  };
}
