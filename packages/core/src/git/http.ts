import type { HttpClient } from "isomorphic-git";
import web from "isomorphic-git/http/web";
import { messageOf } from "../util/errors.ts";

/** A client that gives up on a server once it has been silent for `timeoutMs`, and when `cancel` aborts. */
export function impatientClient(timeoutMs: number, cancel?: AbortSignal): HttpClient {
  return {
    async request(request) {
      cancel?.throwIfAborted();
      const controller = new AbortController();
      const abort = (): void => controller.abort();
      const timer = setTimeout(abort, timeoutMs);
      cancel?.addEventListener("abort", abort);
      try {
        const response = await web.request({ ...request, signal: controller.signal });
        // Read whole, because isomorphic-git can take a body that breaks off for one that has ended.
        const chunks: Uint8Array[] = [];
        for await (const chunk of response.body ?? []) {
          chunks.push(chunk);
          timer.refresh();
        }
        // It takes any iterable, and an array can be read twice.
        return { ...response, body: chunks as unknown as AsyncIterableIterator<Uint8Array> };
      } catch (error) {
        cancel?.throwIfAborted();
        if (controller.signal.aborted) throw new Error(`It timed out after ${timeoutMs} ms of silence.`);
        throw new Disconnected(`The connection failed: ${messageOf((error as Error).cause ?? error)}.`);
      } finally {
        clearTimeout(timer);
        cancel?.removeEventListener("abort", abort);
      }
    },
  };
}

export class Disconnected extends Error {}
