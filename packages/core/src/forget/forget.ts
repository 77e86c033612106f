import git from "isomorphic-git";
import { PROFILE } from "../documents/files.ts";
import { formatLedger, LEDGER } from "../documents/ledger.ts";
import { formatMessage } from "../documents/message.ts";
import { signedByUs } from "../store/committed.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { SoulError } from "../util/errors.ts";
import { searchable } from "../util/text.ts";
import { Archive } from "./archive.ts";
import type { Erasure } from "./erasure.ts";
import { asOnlyEraser, finish, finishErasing, scheduleFinish } from "./finish.ts";
import { eraseLeftovers, filesThatReveal } from "./leftovers.ts";
import { Rewrite } from "./rewrite.ts";
import { findErasure, findMatches, type Matches } from "./search.ts";

export { finishErasing, type Matches };

type Phase = "searching" | "rewriting" | "sweeping";

export type ForgetOptions = {
  /** Sees what would be erased. Unless it returns true, nothing is. */
  confirm?: (matches: Matches) => boolean | Promise<boolean>;
  /** `done` counts commits, or objects when sweeping. */
  onProgress?: (progress: { phase: Phase; done: number }) => void;
};

export type Forgotten = Matches & {
  /** False when nothing matched, or `confirm` declined. */
  erased: boolean;
  /** The commit that ends the rewritten history. Absent when no commit had the text. */
  commit?: string;
  /** Files that still have the text outside any entry. They are the person's to edit. */
  remaining: string[];
  /** Git remotes, which keep their own copy. */
  remotes: string[];
};

/**
 * Searches, asks, writes a second history beside the first, moves the branch to it, and destroys the first.
 * Until the branch moves, running this again starts over. Once it has, the next open finishes the job.
 */
export async function forget(store: Store, query: string, options: ForgetOptions): Promise<Forgotten> {
  checkQuery(query);
  const { confirm = () => true, onProgress } = options;
  const reporter = (phase: Phase) => (done: number) => onProgress?.({ phase, done });
  const { repo } = store;
  await finishErasing(store);

  const archive = new Archive(repo, reporter("searching"));
  const { erasure, matches } = await store.inspect(async (editor) => {
    const found = await findErasure(editor, archive, query);
    return { erasure: found, matches: await findMatches(archive, found) };
  });
  const erased = Object.values(matches).some((texts) => texts.length) && (await confirm(matches));

  const erase = async (): Promise<string | undefined> => {
    // Another forget may have been cut short while this one was asking.
    await finish(repo);
    // Before, since a crash would lose the wordings to look for. After, since a write can rescue a file.
    await eraseLeftovers(repo, erasure);
    const tip = await afterHandEdits(store, async (editor) =>
      replaceHistory(editor, archive, await findErasure(editor, archive, query), reporter("rewriting")),
    );
    await eraseLeftovers(repo, erasure);
    await finish(repo, reporter("sweeping"));
    return tip;
  };
  const commit = erased ? await asOnlyEraser(repo, erase) : undefined;
  const remotes = (await git.listRemotes(repo.objects.options)).map(({ remote }) => remote);
  return { ...matches, erased, commit, remaining: filesThatReveal(repo, erasure), remotes };
}

function checkQuery(query: string): void {
  // One character is a word in Chinese, but in English it is a slip of the finger.
  if (typeof query !== "string" || /^(\w?|\p{P}+)$/u.test(searchable(query)))
    throw new SoulError("INVALID", "Give at least a word of the text to forget.");
}

/** Runs `plan` in a transaction that starts with the person's edits committed, so they are rewritten too. */
async function afterHandEdits<T>(store: Store, plan: (editor: Editor) => Promise<T>): Promise<T> {
  const outcome = await store.edit(async (editor) => {
    await editor.commitPendingEdits();
    return editor.draft.tip === editor.draft.base ? { result: await plan(editor) } : undefined;
  });
  return outcome ? outcome.result : afterHandEdits(store, plan);
}

async function replaceHistory(
  { draft, ledger, profile }: Editor,
  archive: Archive,
  erasure: Erasure,
  onProgress: (commits: number) => void,
): Promise<string | undefined> {
  const rewrite = new Rewrite(draft, erasure);
  await rewrite.commits(archive.steps.values(), onProgress);
  const moves = await rewrite.refs();
  await scheduleFinish(draft, moves);
  const tip = moves.find(({ ref }) => ref === draft.ref)?.to;
  if (!tip) return undefined;

  // With a commit of its own, the new history is never a mere prefix of the old, which a pull would refill.
  draft.tip = tip;
  const { scrub } = rewrite;
  return draft.commit(
    { [PROFILE]: scrub[PROFILE](profile.text), [LEDGER]: scrub[LEDGER](formatLedger(ledger)) },
    formatMessage({ kind: "forget", summary: "Erased text from history" }),
    signedByUs(),
  );
}
