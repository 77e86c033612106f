import type { Change, Proposal } from "../documents/change.ts";
import type { Entry } from "../documents/profile.ts";
import type { Spark } from "../documents/spark.ts";
import type { SoulError } from "../util/errors.ts";
import type { Message } from "./turns.ts";

export type ExtractInput = {
  /** The turns to learn from, with secrets redacted. A long conversation comes a part at a time. */
  messages: Message[];
  /** Earlier turns. They are background, and never evidence. */
  context: Message[];
  /** When the messages were said. They are all from one day. */
  date: Date;
  /** The entries that are always sent, and the archived ones that the messages bear on. */
  entries: Entry[];
  /** What a person has removed. When there is much of it, only what the messages bear on, and the newest. */
  rejected: string[];
  /** Absent until the agent has an identity. */
  spark: Spark | undefined;
  /** The project that the conversation took place in. Its section is "Project: <name>". */
  project?: string;
  /** Whether the profile is near its budget, so that "expendable" hints would be used. */
  crowded: boolean;
  /** Aborts when time is up. */
  signal: AbortSignal;
};

/** Proposes changes. Code checks each of them, and one that has a `doubt` waits for a person, with that reason. */
export type Extract = (input: ExtractInput) => Promise<(Change & { doubt?: string })[]>;

export type Usage = { inputTokens: number; outputTokens: number };

export type Question = { system: string; prompt: string; schema: object };

/** Sends one request to a model, and resolves to its reply: the text, or JSON that is parsed already. */
export type Ask = (
  request: Question & {
    signal: AbortSignal;
    /** The `settings` that the conversation was recorded with. */
    settings?: object;
    /** Call this with the tokens that the request used. */
    onUsage(usage: Partial<Usage>): void;
  },
) => Promise<unknown>;

/** Who reflects on a conversation. `extract` takes the place of the default extractor, which uses `ask`. */
export type Reflector = { provider: string; model?: string; ask?: Ask; extract?: Extract; timeoutMs: number };

/** The model answered, and its answer can't be used. Unlike an outage, waiting won't mend that. */
export class UnusableReply extends Error {}

/** What ending a session did. */
export type Outcome = {
  learned: { commit: string; change: Change }[];
  /** Changes that wait for a person. */
  proposed: Proposal[];
  /** Learned entries that moved to the Archive, to make room under the budget. */
  retired: { commit: string; text: string }[];
  /** The commits that undid what an edited message had taught. */
  withdrawn: string[];
  skipped: { change: unknown; reason: string }[];
  /** The tokens that reflecting took, as the provider reports them. */
  usage: Usage;
  /** Why this session's conversation is still waiting to be learned from. */
  error?: SoulError;
};

/** What one try at a conversation came to. `wasAnswered` shows that the provider is up. */
export type Attempt = Outcome & { wasAnswered?: boolean };

/** Adds outcomes up. With none, it gives an empty one. */
export function combineOutcomes(...outcomes: Partial<Outcome>[]): Outcome {
  const tokens = (kind: keyof Usage): number =>
    outcomes.reduce((sum, { usage }) => sum + (usage?.[kind] ?? 0), 0);
  const error = outcomes.findLast((outcome) => outcome.error)?.error;
  return {
    learned: outcomes.flatMap(({ learned = [] }) => learned),
    proposed: outcomes.flatMap(({ proposed = [] }) => proposed),
    retired: outcomes.flatMap(({ retired = [] }) => retired),
    withdrawn: outcomes.flatMap(({ withdrawn = [] }) => withdrawn),
    skipped: outcomes.flatMap(({ skipped = [] }) => skipped),
    usage: { inputTokens: tokens("inputTokens"), outputTokens: tokens("outputTokens") },
    ...(error && { error }),
  };
}
