import type { Prompt } from "./model.ts";

/** Adds the identity after the app's own system prompt. A retry passes the same array again, so it is copied. */
export function inject(prompt: Prompt, identity: string): Prompt {
  let leading = 0;
  while (prompt[leading]?.role === "system") leading++;
  const last = prompt[leading - 1];
  const isCachePoint = Object.values(last?.providerOptions ?? {}).some(
    (options) => options.cacheControl || options.cache_control || options.cachePoint,
  );
  // Some chat templates refuse a second system message, so one is added only to keep the app's cache prefix.
  if (last?.role !== "system" || isCachePoint)
    return prompt.toSpliced(leading, 0, { role: "system", content: identity });
  return prompt.with(leading - 1, { ...last, content: `${last.content}\n\n${identity}` });
}
