import { budgetOf, learnedTokens } from "../store/budget.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { asSoulError, type SoulError } from "../util/errors.ts";
import { remove } from "../util/fs.ts";
import { oneLine } from "../util/text.ts";
import { applyVetted, type Policy } from "./apply.ts";
import { type Conversation, hasChanged, keepAnswer, readConversation, retryOrPark } from "./conversation.ts";
import { type Claim, noteFailure } from "./journal.ts";
import { type Extract, type ExtractInput, emptyOutcome, type Outcome } from "./types.ts";
import { type Vetted, vet } from "./vet.ts";

/** What a session brings to a reflection. */
export type Reflector = { extract: Extract; policy: Policy };

type Background = Omit<ExtractInput, "messages" | "context">;

/** Learns from one journal, which is deleted by the same transaction that commits. A failure keeps it. */
export async function reflect(store: Store, claim: Claim, reflector: Reflector): Promise<Outcome> {
  const { repo } = store;
  const { extract, policy } = reflector;
  // Under the write lock, because a crashed transaction may turn out to have consumed the journal.
  const { conversation, background } = await store.inspect((editor) => ({
    conversation: readConversation(repo, claim.path),
    background: backgroundOf(editor, policy),
  }));

  let answer: Vetted;
  try {
    answer = conversation.answer ?? (await ask(extract, conversation, background));
  } catch (cause) {
    return fail(store, retryOrPark(repo, conversation, cause));
  }

  try {
    const outcome = await commit(store, conversation, answer, policy);
    noteFailure(repo, undefined);
    return outcome ?? reflect(store, claim, reflector);
  } catch (cause) {
    keepAnswer(repo, conversation, answer);
    return fail(store, asSoulError(cause));
  }
}

function backgroundOf({ profile, ledger, spark }: Editor, { budget }: Policy): Background {
  return {
    entries: [...profile.entries],
    rejected: [...ledger.rejected.values()],
    spark,
    crowded: learnedTokens(profile, ledger) > budgetOf(ledger, budget) * 0.9,
  };
}

async function ask(extract: Extract, conversation: Conversation, background: Background): Promise<Vetted> {
  const { messages, context, sawToolOutput } = conversation;
  const hasUserSpoken = messages.some(({ role }) => role === "user");
  // The extractor gets a copy, so that it can't alter the words that its evidence is checked against.
  const changes = hasUserSpoken ? await extract(structuredClone({ messages, context, ...background })) : [];
  if (!Array.isArray(changes)) throw new Error("The extractor didn't return a list of changes.");
  return vet(changes, messages, sawToolOutput);
}

/** Undefined if the answer is out of date. */
async function commit(
  store: Store,
  conversation: Conversation,
  answer: Vetted,
  policy: Policy,
): Promise<Outcome | undefined> {
  const { path, source } = conversation;
  // With nothing to write, there is no need to wait for a person's git operation.
  if (!answer.edits.length) {
    remove(store.repo.fs, path);
    return { ...emptyOutcome(), skipped: answer.skipped };
  }
  return store.edit(async (editor) => {
    if (hasChanged(store.repo, conversation)) return undefined;
    editor.draft.consumes = path;
    return applyVetted(editor, answer, source, policy);
  });
}

function fail({ repo }: Store, error: SoulError): Outcome {
  noteFailure(repo, oneLine(error.message));
  repo.warn(error);
  return { ...emptyOutcome(), error };
}
