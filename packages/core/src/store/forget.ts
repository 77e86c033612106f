import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import git from "isomorphic-git";
import { checkFile } from "../documents/check.ts";
import { FILES, PROFILE } from "../documents/files.ts";
import { formatLedger, LEDGER } from "../documents/ledger.ts";
import { formatMessage } from "../documents/message.ts";
import { listEntries } from "../documents/profile.ts";
import { searchable } from "../documents/text.ts";
import { SoulError } from "../errors.ts";
import { eraseFromJournals } from "../learning/journal.ts";
import { flush, list, readText, remove } from "../repo/fs.ts";
import { replaceFile } from "../repo/settings.ts";
import { checkErasable, listRefs, storeStaged, sweep } from "../repo/sweep.ts";
import { signedByUs } from "./committed.ts";
import type { Editor } from "./editor.ts";
import { Erasure } from "./erasure.ts";
import { describeCommit } from "./log.ts";
import { erasingMarker } from "./readiness.ts";
import { ledgerAt } from "./records.ts";
import { allCommits, retarget, rewrite, type Step } from "./rewrite.ts";
import type { Store } from "./store.ts";

/** Every wording of the matching entries, and the user's words that go with them. */
export type Matches = { entries: string[]; evidence: string[] };

export type ForgetOptions = {
  /** Sees what would be erased. Unless it returns true, nothing is. */
  confirm?: (matches: Matches) => boolean | Promise<boolean>;
  onProgress?: (progress: { phase: "searching" | "rewriting" | "sweeping"; done: number }) => void;
};

export type Forgotten = Matches & {
  /** Absent when history had nothing to erase, or `confirm` declined. */
  commit?: string;
  /** Files that still have the text outside any entry, in prose that is the person's to edit. */
  remaining: string[];
  /** Git remotes, which keep their own copy. */
  remotes: string[];
};

export async function forget(
  store: Store,
  query: string,
  { confirm, onProgress }: ForgetOptions,
): Promise<Forgotten> {
  if (!/[\p{L}\p{N}]/u.test(query) || searchable(query).length < 2) {
    throw new SoulError("INVALID", "Give at least a word of the text to forget.");
  }
  const { repo } = store;
  const ticker = (phase: "searching" | "rewriting"): (() => Promise<void>) => {
    let done = 0;
    return async () => (++done % 200 ? undefined : nextTick(onProgress?.({ phase, done })));
  };
  const described = new Map<string, Step>();
  const search = async (editor: Editor): Promise<[Step[], Erasure]> => {
    const { draft } = editor;
    const working = draft.readWorking(PROFILE);
    const problem = working && checkFile(PROFILE, working).problem;
    if (problem) throw problem;
    await checkErasable(repo);
    const others = listEntries(editor.profile).map(({ text }) => text);
    const steps: Step[] = [];
    const tick = ticker("searching");
    for (const commit of await allCommits(repo, (await listRefs(repo)).values())) {
      const step = described.get(commit.oid) ?? { commit, revision: await describeCommit(repo, commit) };
      described.set(commit.oid, step);
      steps.push(step);
      const proposals =
        step.revision.kind === "propose" ? (await ledgerAt(repo, commit.oid))?.proposals : undefined;
      for (const { change } of proposals?.values() ?? []) if ("text" in change) others.push(change.text);
      await tick();
    }
    others.push(...editor.ledger.rejected.values());
    return [steps, new Erasure(query, steps.map(({ revision }) => revision).reverse(), others)];
  };

  const [, preview] = await store.inspect(search);
  const matches = { entries: [...preview.wordings], evidence: [...preview.evidence] };
  const isInHistory = matches.entries.length + matches.evidence.length > 0;
  const remotes = (await git.listRemotes(repo.objects.options)).map(({ remote }) => remote);
  if (isInHistory && confirm && !(await confirm(matches)))
    return { entries: [], evidence: [], remaining: [], remotes };

  // The branch moves last: until it has, the same command finds the same text and finishes the job.
  eraseFromJournals(repo, (text) => preview.mentions(text));
  eraseFromRescued(store, preview);
  let commit: string | undefined;
  if (isInHistory) {
    await store.edit((editor) => editor.getReady());
    commit = await store.edit(async (editor) =>
      erase(editor, ...(await search(editor)), ticker("rewriting")),
    );
    await finishErasing(store, (done) => onProgress?.({ phase: "sweeping", done }));
  }
  const remaining = FILES.filter((name) => preview.mentions(readText(repo.fs, join(repo.dir, name))));
  return { ...matches, commit, remaining, remotes };
}

async function erase(
  { draft, ledger, profile }: Editor,
  steps: Step[],
  erasure: Erasure,
  tick: () => Promise<void>,
): Promise<string> {
  const { repo } = draft;
  const became = await rewrite(draft, steps, erasure, tick);
  await replaceFile(repo, erasingMarker(repo), "");
  await flush(repo.fs, [repo.home]);
  for (const [ref, oid] of await listRefs(repo)) {
    const target = ref === draft.ref ? oid : await retarget(repo, oid, became, erasure);
    if (target === oid) continue;
    await storeStaged(repo);
    await replaceFile(repo, join(repo.gitdir, ref), `${target}\n`);
  }

  // A commit of its own means that the new history is never a mere prefix of the old, which other clones would refill.
  draft.tip = became.get(draft.tip as string) ?? draft.tip;
  erasure.fromLedger(ledger);
  const files = { [PROFILE]: erasure.fromProfile(profile), [LEDGER]: formatLedger(ledger) };
  return draft.commit(
    files,
    formatMessage({ kind: "forget", summary: "Erased text from history" }),
    signedByUs(),
  );
}

/** Removes the old objects. If a crash cuts this short, the next open runs it again. */
export async function finishErasing({ repo }: Store, onProgress?: (objects: number) => void): Promise<void> {
  await sweep(repo, onProgress);
  remove(repo.fs, erasingMarker(repo));
}

function eraseFromRescued({ repo: { fs, home } }: Store, erasure: Erasure): void {
  for (const name of list(fs, join(home, "rescued"))) {
    const path = join(home, "rescued", name);
    const text = readText(fs, path);
    const rest = erasure.fromLines(text);
    if (rest !== text) fs.writeFileSync(path, rest);
  }
}
