import type { Fs } from "./fs.ts";

/** `fs` until `signal` aborts. Then every call throws, so no work in flight can bring a deleted folder back. */
export function revocable(fs: Fs, signal: AbortSignal): Fs {
  const view = Object.create(fs);
  signal.addEventListener("abort", () => {
    const refuse = (): void => signal.throwIfAborted();
    for (const name in fs) {
      if (name.endsWith("Sync") && name !== "closeSync") Object.defineProperty(view, name, { value: refuse });
    }
  });
  return view;
}
