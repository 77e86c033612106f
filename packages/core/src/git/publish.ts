import { dirname, join } from "node:path";
import { hasCode } from "../util/errors.ts";
import { flush, link, read, rename, sameBytes, within } from "../util/fs.ts";
import { releaseGitLock } from "../util/lock.ts";
import { Busy, lockedByGit, whyBusy } from "./busy.ts";
import {
  checkIndex,
  checkNotStaged,
  type Index,
  planCheckout,
  prepareFiles,
  readIndex,
  replaceFiles,
  writeIndex,
} from "./checkout.ts";
import { readHead } from "./history.ts";
import { scratch, writeIntent } from "./intent.ts";
import { signature, treeOf } from "./objects.ts";
import type { Draft, Transaction } from "./repository.ts";

const MOST_STAGED = 500;

/**
 * Makes a draft real: objects, working files, index, and last of all the branch. `recover` must follow.
 * `locked` is what `lockIndex` returned, if the caller has run it already.
 */
export async function publish(draft: Draft, tip: string, locked?: Index): Promise<void> {
  const { repo, lock, ref, consumes } = draft;
  const { fs, dir, gitdir } = repo;
  const updates = await planCheckout(draft);
  const replacements = updates.filter(({ have, want }) => !sameBytes(have, want));

  // The slow part comes before git's locks are taken, to leave a person's commands room to run.
  const nextRef = scratch(repo, "ref");
  within(fs, dirname(nextRef), () => fs.writeFileSync(nextRef, `${tip}\n`));
  const prepared = [...writeStaged(draft), ...prepareFiles(draft, replacements)];
  writeIntent(repo, {
    ref,
    consumes,
    files: replacements.map(({ path, after }) => ({ path, oid: after?.oid })),
  });
  await flush(fs, [...prepared, nextRef, scratch(repo, "intent"), dirname(nextRef), lock.path]);

  const index = locked ?? (await lockIndex(draft));
  await lockBranch(draft);
  for (const update of updates) checkNotStaged(index, update);
  replaceFiles(repo, replacements);
  const objectFolders = placeStaged(draft);
  const nextIndex = await writeIndex(repo, index, updates);
  await flush(fs, [...objectFolders, nextIndex, ...replacements.map(({ path }) => dirname(join(dir, path)))]);

  if (!lock.isHeld()) throw new Busy("another writer took over.");
  rename(fs, nextIndex, join(gitdir, "index"));
  rename(fs, nextRef, join(gitdir, ref));
  await appendReflogs(draft, tip);
  for (const name of [ref, "index"]) releaseGitLock(repo, name);
  await flush(fs, [gitdir, dirname(join(gitdir, ref))]);
}

/** Takes the locks that git itself takes, as links to ours, which say who holds them. */
export function takeGitLocks({ repo, lock }: Transaction, names: string[] = ["index"]): void {
  const { fs, gitdir } = repo;
  for (const name of names) {
    const path = join(gitdir, `${name}.lock`);
    try {
      within(fs, dirname(path), () => link(fs, lock.path, path));
    } catch (error) {
      throw hasCode(error, "EEXIST") ? lockedByGit(path) : error;
    }
  }
}

/**
 * Takes git's lock on the index, unless git is in the middle of something, and returns the index.
 * It looks before it locks, because a git command that meets a lock between two of its steps stops half done.
 */
export async function lockIndex(draft: Draft): Promise<Index> {
  const { repo, base } = draft;
  const indexBytes = (): Buffer | undefined => read(repo.fs, join(repo.gitdir, "index"));
  const seen = indexBytes();
  const tree = await treeOf(repo.objects, base);
  const index = await readIndex(repo, tree);
  await checkIndex(repo, index, tree);
  takeGitLocks(draft);
  if (!sameBytes(seen, indexBytes())) throw new Busy("the index keeps changing.");
  return index;
}

async function lockBranch(draft: Draft): Promise<void> {
  const { repo, ref, base } = draft;
  takeGitLocks(draft, [ref]);
  const head = await readHead(repo);
  const busy = whyBusy(repo, head.ref);
  if (busy) throw busy;
  if (head.ref !== ref || head.oid !== base) throw new Busy("the branch keeps moving.");
}

async function appendReflogs({ repo, ref, base }: Draft, tip: string): Promise<void> {
  const { committer } = await repo.objects.commit(tip);
  const line = `${base ?? "0".repeat(40)} ${tip} ${signature(committer)}\tgit-soul\n`;
  for (const path of [ref, "HEAD"].map((name) => join(repo.gitdir, "logs", name))) {
    try {
      within(repo.fs, dirname(path), () => repo.fs.appendFileSync(path, line));
    } catch (error) {
      // The commits have landed, so the caller mustn't be told that they failed.
      repo.warn(error);
    }
  }
}

/** Writes the staged objects now, for a job too large to hold in memory until it is published. */
export async function storeStaged(
  transaction: Transaction,
  when: "now" | "when many" = "now",
): Promise<void> {
  const { fs, objects } = transaction.repo;
  if (when === "when many" && objects.staged.size < MOST_STAGED) return;
  await flush(fs, writeStaged(transaction));
  await flush(fs, placeStaged(transaction));
}

/** Writes the staged objects to scratch files, and returns their paths for flushing. */
function writeStaged({ repo }: Transaction): string[] {
  return Array.from(repo.objects.staged, ([oid, { deflated }]) => {
    const path = scratch(repo, `object-${oid}`);
    within(repo.fs, dirname(path), () => repo.fs.writeFileSync(path, deflated));
    return path;
  });
}

/** Moves the flushed objects into the store, and returns the folders for flushing. */
function placeStaged({ repo }: Transaction): string[] {
  const { fs, gitdir, objects } = repo;
  const folders = Array.from(objects.staged, ([oid, { deflated }]) => {
    const folder = join(gitdir, "objects", oid.slice(0, 2));
    within(fs, folder, () => rename(fs, scratch(repo, `object-${oid}`), join(folder, oid.slice(2))));
    repo.packer.count(deflated.length);
    return folder;
  });
  objects.staged.clear();
  return [...folders, join(gitdir, "objects")];
}
