import type { Change, Proposal } from "../documents/change.ts";
import type { Entry } from "../documents/profile.ts";
import type { Spark } from "../documents/spark.ts";
import type { SoulError } from "../util/errors.ts";

export type Message = { role: "user" | "assistant"; content: string };

export type ExtractInput = {
  /** The turns to learn from, with secrets redacted. */
  messages: Message[];
  entries: Entry[];
  /** What a person has removed, oldest first. */
  rejected: string[];
  /** Earlier turns. They are background, and never evidence. */
  context: Message[];
  /** Absent until the agent has an identity. */
  spark: Spark | undefined;
  /** Whether the profile is near its budget, so that "expendable" hints would be used. */
  crowded: boolean;
};

/** Proposes changes. Code vets each of them, whatever the extractor. */
export type Extract = (input: ExtractInput) => Promise<Change[]>;

/** Sends one request to a model, and resolves to its reply as parsed JSON. */
export type Ask = (request: { system: string; prompt: string; schema: object }) => Promise<unknown>;

/** What ending a session did. */
export type Outcome = {
  learned: { commit: string; change: Change }[];
  /** Changes that wait for a person. */
  proposed: Proposal[];
  /** Learned entries that made room under the budget. */
  retired: { commit: string; text: string }[];
  skipped: { change: unknown; reason: string }[];
  /** Why a conversation is still waiting to be learned from. */
  error?: SoulError;
};

export function emptyOutcome(): Outcome {
  return { learned: [], proposed: [], retired: [], skipped: [] };
}

export function combine(first: Outcome, second: Outcome): Outcome {
  const error = second.error ?? first.error;
  return {
    learned: [...first.learned, ...second.learned],
    proposed: [...first.proposed, ...second.proposed],
    retired: [...first.retired, ...second.retired],
    skipped: [...first.skipped, ...second.skipped],
    ...(error && { error }),
  };
}
