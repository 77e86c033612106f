import type { Source } from "../documents/change.ts";
import { messageOf, SoulError } from "../util/errors.ts";
import { type RepoPaths, readText } from "../util/fs.ts";
import { redact } from "../util/secrets.ts";
import { clip, digest, oneLine } from "../util/text.ts";
import { type Batch, readJournal, rewriteJournal } from "./journal.ts";
import { takeNewTurns } from "./seen.ts";
import type { Message } from "./types.ts";
import type { Vetted } from "./vet.ts";

const MOST_FAILURES = 5;
const FIRST_RETRY_MS = 30_000;

/** A waiting journal as a reflection sees it: without secrets, and with what earlier attempts left. */
export type Conversation = {
  path: string;
  /** Of the journal, as it was read. */
  hash: string;
  source: Source;
  sawToolOutput: boolean;
  messages: Message[];
  context: Message[];
  failures: number;
  /** What the model said to an attempt that then couldn't commit. */
  answer?: Vetted;
};

/** The caller holds the write lock. */
export function readConversation(place: RepoPaths, path: string): Conversation {
  const batches = readJournal(place, path);
  const { session, model, retry } = batches.findLast((batch) => batch.model) ?? batches.at(-1) ?? {};
  const { messages, context } = takeNewTurns(place, path, batches);
  const withoutSecrets = ({ role, content }: Message): Message => ({ role, content: redact(content) });
  return {
    path,
    hash: digest(readText(place.fs, path)),
    source: { session, model },
    sawToolOutput: batches.some((batch) => batch.sawToolOutput),
    messages: messages.map(withoutSecrets),
    context: context.map(withoutSecrets),
    failures: retry?.failures ?? 0,
    answer: retry?.vetted as Vetted | undefined,
  };
}

/** `forget` erases text from a journal even while the model is reading it, and a commit deletes the journal. */
export function hasChanged({ fs }: RepoPaths, { path, hash }: Conversation): boolean {
  return digest(readText(fs, path)) !== hash;
}

/** Counts a failed reflection, and returns the error to report. Each wait is four times the last. */
export function retryOrPark(place: RepoPaths, conversation: Conversation, cause: unknown): SoulError {
  const { path, context, messages, failures } = conversation;
  const kept = { turns: [...context, ...messages], known: context.length };
  const why = clip(oneLine(redact(messageOf(cause))), 500);
  if (failures + 1 < MOST_FAILURES) {
    const after = Date.now() + FIRST_RETRY_MS * 4 ** failures;
    rewrite(place, conversation, { ...kept, retry: { failures: failures + 1, after } });
    return new SoulError("REFLECTION_FAILED", `Reflection failed, and will be retried: ${why}`, { cause });
  }
  const parked = path.replace(/waiting$/, "parked");
  rewrite(place, conversation, { ...kept, retry: { failures: 0, after: 0 } });
  place.fs.renameSync(path, parked);
  const fix = `The conversation is parked in ${parked}. Rename it to .waiting to try again, or delete it.`;
  return new SoulError("PARKED", `Reflection failed ${MOST_FAILURES} times: ${why} ${fix}`, { cause });
}

/** Keeps the model's answer in place of the turns, so that waiting for the repository costs no second call. */
export function keepAnswer(place: RepoPaths, conversation: Conversation, answer: Vetted): void {
  const retry = { failures: conversation.failures, after: 0, vetted: { ...answer, skipped: [] } };
  rewrite(place, conversation, { turns: [], retry });
}

function rewrite(place: RepoPaths, conversation: Conversation, batch: Batch): void {
  const { path, source, sawToolOutput } = conversation;
  if (!hasChanged(place, conversation)) rewriteJournal(place, path, [{ ...source, sawToolOutput, ...batch }]);
}
