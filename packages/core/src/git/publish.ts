import { dirname, join } from "node:path";
import { hasCode } from "../util/errors.ts";
import { flush, read, sameBytes, within } from "../util/fs.ts";
import { type Lock, releaseGitLock } from "../util/lock.ts";
import { Busy, lockedByGit, whyBusy } from "./busy.ts";
import { planCheckout, prepareFiles, replaceFiles, type Update } from "./checkout.ts";
import type { Draft } from "./draft.ts";
import { blobId, signature } from "./encode.ts";
import { readHead } from "./history.ts";
import { checkIndex, type Index, readIndex, writeIndex } from "./index-file.ts";
import { scratch, writeIntent } from "./intent.ts";
import { placeStaged, writeStaged } from "./loose.ts";
import type { Repository } from "./repository.ts";
import { treeOf } from "./trees.ts";

/**
 * Makes a draft real: objects, working files, index, and last of all the branch. `recover` must follow.
 * `locked` is what `lockIndex` returned, if the caller has run it already.
 */
export async function publish(draft: Draft, tip: string, lock: Lock, locked?: Index): Promise<void> {
  const { repo, ref, consumes } = draft;
  const { fs, dir, gitdir } = repo;
  const updates = await planCheckout(draft);
  const replacements = updates.filter(({ have, want }) => !sameBytes(have, want));

  // The slow part comes before git's locks are taken, to leave a person's commands room to run.
  const nextRef = scratch(repo, "ref");
  within(fs, dirname(nextRef), () => fs.writeFileSync(nextRef, `${tip}\n`));
  const prepared = [...writeStaged(repo), ...prepareFiles(draft, replacements)];
  writeIntent(repo, {
    ref,
    consumes,
    files: replacements.map(({ path, after }) => ({ path, oid: after?.oid })),
  });
  await flush(fs, [...prepared, nextRef, scratch(repo, "intent"), dirname(nextRef), lock.path]);

  const index = locked ?? (await lockIndex(draft, lock));
  await lockBranch(draft, lock);
  for (const update of updates) checkNotStaged(index, update);
  replaceFiles(repo, replacements);
  const objectFolders = placeStaged(repo);
  const nextIndex = await writeIndex(repo, index, updates);
  await flush(fs, [...objectFolders, nextIndex, ...replacements.map(({ path }) => dirname(join(dir, path)))]);

  if (!lock.isHeld()) throw new Busy("another writer took over.");
  fs.renameSync(nextIndex, join(gitdir, "index"));
  fs.renameSync(nextRef, join(gitdir, ref));
  await appendReflogs(draft, tip);
  for (const name of [ref, "index"]) releaseGitLock(repo, name);
  await flush(fs, [gitdir, dirname(join(gitdir, ref))]);
}

/** Takes the locks that git itself takes, as links to ours, which say who holds them. */
export function takeGitLocks({ fs, gitdir }: Repository, lock: Lock, names: string[] = ["index"]): void {
  for (const name of names) {
    const path = join(gitdir, `${name}.lock`);
    try {
      within(fs, dirname(path), () => fs.linkSync(lock.path, path));
    } catch (error) {
      throw hasCode(error, "EEXIST") ? lockedByGit(path) : error;
    }
  }
}

/**
 * Takes git's lock on the index, unless git is in the middle of something, and returns the index.
 * It looks before it locks, because a git command that meets a lock between two of its steps stops half done.
 */
export async function lockIndex({ repo, base }: Draft, lock: Lock): Promise<Index> {
  const indexBytes = (): Buffer | undefined => read(repo.fs, join(repo.gitdir, "index"));
  const seen = indexBytes();
  const tree = await treeOf(repo.objects, base);
  const index = await readIndex(repo, tree);
  await checkIndex(repo, index, tree);
  takeGitLocks(repo, lock);
  if (!sameBytes(seen, indexBytes())) throw new Busy("the index keeps changing.");
  return index;
}

/** A version that exists only in the index would be lost. */
function checkNotStaged(index: Index, { path, before, have }: Update): void {
  const staged = index.entriesMap.get(path)?.oid;
  if (staged !== before?.oid && staged !== blobId(have)) {
    throw new Busy(`a version of ${path} is staged. Commit it, or run \`git restore --staged ${path}\`.`);
  }
}

async function lockBranch({ repo, ref, base }: Draft, lock: Lock): Promise<void> {
  takeGitLocks(repo, lock, [ref]);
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
