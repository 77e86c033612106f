import { listEntries } from "../documents/profile.ts";
import { clip, oneLine } from "../documents/text.ts";
import { asSoulError, messageOf, SoulError } from "../errors.ts";
import { remove, stat } from "../repo/fs.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { applyVetted, type Policy } from "./apply.ts";
import { learnedTokens } from "./budget.ts";
import { type Batch, type Claim, noteFailure, readJournal, rewriteJournal } from "./journal.ts";
import { redact } from "./secrets.ts";
import { takeNewTurns } from "./seen.ts";
import { type Extract, type ExtractInput, emptyOutcome, type Message, type Outcome } from "./types.ts";
import { type Vetted, vet } from "./vet.ts";

const MOST_FAILURES = 5;
const FIRST_RETRY_MS = 30_000;

/** What a session brings to a reflection. */
export type Reflector = { extract: Extract; policy: Policy };

/** Learns from one journal, which is deleted by the same transaction that commits. A failure keeps it. */
export async function reflect(
  store: Store,
  { path }: Claim,
  { extract, policy }: Reflector,
): Promise<Outcome> {
  const { repo } = store;
  // Under the write lock, because a crashed transaction may turn out to have consumed the journal.
  const [batches, input] = await store.inspect((editor) => {
    const lines = stat(repo.fs, path) ? readJournal(repo, path) : [];
    return [lines, prepare(editor, takeNewTurns(repo, path, lines), policy)] as const;
  });
  const { session, model, retry } = batches.findLast((batch) => batch.model) ?? batches.at(-1) ?? {};
  const sawToolOutput = batches.some((batch) => batch.sawToolOutput);
  const source = { session, model };
  const keep = (rest: Pick<Batch, "turns" | "known" | "retry">): void => {
    if (stat(repo.fs, path)) rewriteJournal(repo, path, [{ ...source, sawToolOutput, ...rest }]);
  };
  const failures = retry?.failures ?? 0;

  let vetted = retry?.vetted as Vetted | undefined;
  try {
    const changes =
      vetted || !input.messages.some(({ role }) => role === "user")
        ? []
        : await extract(structuredClone(input));
    if (!Array.isArray(changes)) throw new Error("The extractor didn't return a list of changes.");
    vetted ??= vet(changes, input.messages, sawToolOutput);
  } catch (cause) {
    const isLast = failures + 1 >= MOST_FAILURES;
    // From here on, the journal holds no secrets either.
    const turns = [...input.context, ...input.messages];
    const after = Date.now() + FIRST_RETRY_MS * 4 ** failures;
    keep({
      turns,
      known: input.context.length,
      retry: isLast ? { failures: 0, after: 0 } : { failures: failures + 1, after },
    });
    const why = clip(oneLine(redact(messageOf(cause))), 500);
    if (!isLast)
      return fail(
        store,
        new SoulError("REFLECTION_FAILED", `Reflection failed, and will be retried: ${why}`, { cause }),
      );
    const parked = path.replace(/waiting$/, "parked");
    repo.fs.renameSync(path, parked);
    const fix = `The conversation is parked in ${parked}. Rename it to .waiting to try again, or delete it.`;
    return fail(
      store,
      new SoulError("PARKED", `Reflection failed ${MOST_FAILURES} times: ${why} ${fix}`, { cause }),
    );
  }

  const found = vetted;
  try {
    const outcome = await commit(store, path, (editor) => applyVetted(editor, found, source, policy), found);
    noteFailure(repo, undefined);
    return outcome;
  } catch (error) {
    // The model's answer is kept in place of the conversation, so that waiting costs no second call.
    keep({ turns: [], retry: { failures, after: 0, vetted: { ...found, skipped: [] } } });
    return fail(store, asSoulError(error));
  }
}

async function commit(
  store: Store,
  journal: string,
  apply: (editor: Editor) => Promise<Outcome>,
  vetted: Vetted,
): Promise<Outcome> {
  if (!vetted.edits.length) {
    remove(store.repo.fs, journal);
    return { ...emptyOutcome(), skipped: vetted.skipped };
  }
  return store.edit((editor) => {
    editor.draft.consumes = journal;
    return apply(editor);
  });
}

function prepare(
  editor: Editor,
  turns: Pick<ExtractInput, "messages" | "context">,
  { budget }: Policy,
): ExtractInput {
  const clean = (messages: Message[]): Message[] =>
    messages.map(({ role, content }) => ({ role, content: redact(content) }));
  return {
    messages: clean(turns.messages),
    context: clean(turns.context),
    entries: listEntries(editor.profile),
    rejected: [...editor.ledger.rejected.values()],
    spark: editor.spark,
    crowded: learnedTokens(editor.profile, editor.ledger) > budget * 0.9,
  };
}

function fail({ repo }: Store, error: SoulError): Outcome {
  noteFailure(repo, oneLine(error.message));
  repo.warn(error);
  return { ...emptyOutcome(), error };
}
