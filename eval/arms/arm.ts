import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Case, Message } from "../cases.ts";
import type { Endpoint, Meter } from "../meter.ts";

export type Setup = {
  testCase: Case;
  meter: Meter;
  embedder: Endpoint;
  /** An empty directory, deleted afterwards. */
  dir: string;
};

/** One way of remembering, already holding the case's `preload`. */
export type Arm = {
  /** An unparsable reply is an outcome. An endpoint that fails throws, and ends the run. */
  learn(messages: Message[]): Promise<{ unparsable: boolean }>;
  entries(): Promise<string[]>;
  /** What every call is sent, if that isn't all the entries. */
  prompt?(): Promise<string>;
  /** The changes that wait for a person. They count as not made. */
  proposals?(): Promise<unknown[]>;
  close?(): Promise<void>;
};

export function chatModel({ url, model, apiKey }: Endpoint) {
  return createOpenAICompatible({ name: "eval", baseURL: url, apiKey, supportsStructuredOutputs: true })(
    model,
  );
}
