import { join, relative } from "node:path";
import { list, type RepoPaths, read, readText, remove, rename, stat } from "../util/fs.ts";
import { isAbandoned, isOurLock, releaseGitLock } from "../util/lock.ts";
import { blobId } from "./objects.ts";
import type { Transaction } from "./repository.ts";

/** What a transaction is about to do, recorded first so that whoever comes next can finish or undo it. */
export type Intent = {
  ref: string;
  /** The working files to replace, with the blob id that each will have. */
  files: { path: string; oid?: string }[];
  /** Relative to `.git`. */
  consumes?: string;
};

/** The scratch files of a transaction. The rename of `ref` is the moment at which it commits. */
export function scratch(
  { stateDir }: RepoPaths,
  name: "intent" | "ref" | "index" | "old-index" | `${string}-${string}`,
): string {
  return join(stateDir, "tmp", name);
}

export function writeIntent(repo: RepoPaths, { ref, files, consumes }: Intent): void {
  const intent: Intent = { ref, files, consumes: consumes && relative(repo.gitdir, consumes) };
  repo.fs.writeFileSync(scratch(repo, "intent"), `${JSON.stringify(intent)}\n`);
}

/**
 * Ends the last transaction, whether it succeeded, failed or was killed: all of it stands, or none.
 * No other writer is running, so any git lock of ours is a leftover. Safe to repeat.
 */
export function recover({ repo }: Transaction): void {
  const { fs, gitdir, stateDir } = repo;
  const leftovers = list(fs, join(stateDir, "tmp"));
  const record = leftovers.includes("intent") ? readText(fs, scratch(repo, "intent")) : "";
  if (record.endsWith("\n")) {
    const intent: Intent = JSON.parse(record);
    const committed = !leftovers.includes("ref");
    if (committed && intent.consumes) remove(fs, join(gitdir, intent.consumes));
    // If a person has cleared the lock and carried on, the files are theirs now.
    if (!committed && isOurLock(fs, join(gitdir, "index.lock"))) rollBack(repo, intent);
    releaseGitLock(repo, intent.ref);
  }
  releaseGitLock(repo, "index");
  // The intent goes first: without `ref` beside it, it would read as committed.
  for (const name of leftovers.toSorted((a, b) => Number(b === "intent") - Number(a === "intent"))) {
    remove(fs, join(stateDir, "tmp", name));
  }
}

function rollBack(repo: RepoPaths, { files }: Intent): void {
  const { fs, dir, gitdir } = repo;
  for (const [number, { path, oid }] of files.entries()) {
    const [working, old] = [join(dir, path), scratch(repo, `old-${number}`)];
    const wasReplaced = !stat(fs, scratch(repo, `new-${number}`));
    // A file that has been edited since is left alone.
    if (!wasReplaced || blobId(read(fs, working)) !== oid) continue;
    if (stat(fs, old)) rename(fs, old, working);
    else remove(fs, working);
  }
  const oldIndex = scratch(repo, "old-index");
  if (stat(fs, oldIndex)) rename(fs, oldIndex, join(gitdir, "index"));
  else if (stat(fs, scratch(repo, "no-index"))) remove(fs, join(gitdir, "index"));
}

/** Removes what a process leaves when it is killed in the act of taking a lock. */
export function removeUnfinishedLocks({ fs }: RepoPaths, folder: string): void {
  for (const name of list(fs, folder)) {
    if (name.endsWith(".new") && isAbandoned(fs, join(folder, name))) remove(fs, join(folder, name));
  }
}
