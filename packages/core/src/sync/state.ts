import { join } from "node:path";
import git from "isomorphic-git";
import type { Repository } from "../git/index.ts";
import { ancestry, readHead, replaceFile } from "../git/index.ts";
import { hasCode } from "../util/errors.ts";
import { readText, remove, stat } from "../util/fs.ts";
import { oneLine } from "../util/text.ts";

// What a repository remembers about its remote. Plain files, since a ref would keep forgotten text alive.

/** The last commit that the remote was known to have of the local branch `ref`. */
export function lastSynced({ fs, stateDir }: Repository, ref: string | undefined): string | undefined {
  const [oid, recordedRef] = readText(fs, join(stateDir, "synced")).trim().split(" ");
  return ref && recordedRef === ref ? oid : undefined;
}

export function originUrl({ objects }: Repository): Promise<string | undefined> {
  return git.getConfig({ ...objects.options, path: "remote.origin.url" });
}

export function trackingRef(ref: string): string {
  return ref.replace("refs/heads/", "refs/remotes/origin/");
}

/** Where stock git last saw origin's branch. */
export async function lastSeenByGit({ objects }: Repository, ref: string): Promise<string | undefined> {
  try {
    return await git.resolveRef({ ...objects.options, ref: trackingRef(ref) });
  } catch (error) {
    if (hasCode(error, "NotFoundError")) return undefined;
    throw error;
  }
}

/** The caller holds the write lock. */
export function recordSynced(repo: Repository, ref: string, oid: string): Promise<void> {
  return replaceFile(repo, join(repo.stateDir, "synced"), `${oid} ${ref}\n`);
}

export function recordFailure({ fs, stateDir }: Repository, message: string | undefined): void {
  const path = join(stateDir, "sync-failure");
  if (message) fs.writeFileSync(path, oneLine(message));
  else remove(fs, path);
}

/** For `status`. A soul that has never tried to sync has none. */
export async function syncProblems(repo: Repository): Promise<string[]> {
  const failure = readText(repo.fs, join(repo.stateDir, "sync-failure"));
  const { ref, oid } = await readHead(repo);
  if (!ref || !(failure || stat(repo.fs, join(repo.stateDir, "synced")))) return [];
  const pushed = [lastSynced(repo, ref), await lastSeenByGit(repo, ref)];
  let unpushed = 0;
  for await (const commit of ancestry(repo, oid)) {
    if (pushed.includes(commit.oid)) break;
    unpushed++;
  }
  const count = unpushed === 1 ? "1 commit isn't" : `${unpushed} commits aren't`;
  return [unpushed ? `${count} pushed yet. Run \`git soul sync\`.` : "", failure].filter(Boolean);
}
