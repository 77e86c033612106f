import { join } from "node:path";
import {
  ancestry,
  type Branch,
  publicUrl,
  type Repository,
  readHead,
  readRef,
  readSetting,
  scratch,
  type Transaction,
} from "../git/index.ts";
import { SoulError } from "../util/errors.ts";
import { read, readText, remove, stat, writeDurably } from "../util/fs.ts";
import { gitCommand, oneLine } from "../util/text.ts";

// What a repository remembers about its remote. Ours are plain files, since a ref would keep forgotten text
// alive. Git's own are kept in step, so that `git status`, `git pull` and `git push` work beside a sync.

/** The last commit of the local branch `ref` that the remote was known to have. */
export function lastSynced(repo: Repository, ref: string | undefined): string | undefined {
  return readRecord(repo, ref)?.oid;
}

/** The commits that the branch has pointed at from its last sync on, whoever moved it. */
export function tipsSinceSync(repo: Repository, ref: string): Set<string> {
  const record = readRecord(repo, ref);
  const reflog = read(repo.fs, reflogPath(repo, ref))?.subarray(record?.reflogSize).toString() ?? "";
  const tips = Array.from(reflog.matchAll(/^\w{40} (\w{40}) /gm), ([, tip]) => tip as string);
  return new Set(record ? [record.oid, ...tips] : tips);
}

/** Notes that the local branch `ref` and the remote's `branch` both have `branch.oid`. */
export async function recordSynced(
  transaction: Transaction,
  url: string,
  ref: string,
  branch: Branch,
): Promise<void> {
  const { repo } = transaction;
  const reflogSize = stat(repo.fs, reflogPath(repo, ref))?.size ?? 0;
  await write(transaction, join(repo.stateDir, "synced"), `${branch.oid} ${ref} ${reflogSize}\n`);

  if (!(await originUrl(repo))) await addOrigin(transaction, url, ref, branch);
  if (!(await isOrigin(repo, url))) return;
  // `forget` may have erased the commit while it was being pushed, and then no ref may name it.
  for await (const { oid } of ancestry(repo, (await readHead(repo)).oid, { allParents: true })) {
    if (oid === branch.oid) return write(transaction, join(repo.gitdir, trackingRef(branch.ref)), `${oid}\n`);
  }
}

function readRecord(
  { fs, stateDir }: Repository,
  ref: string | undefined,
): { oid: string; reflogSize: number } | undefined {
  // A record with no size says nothing of where the reflog was, so none of the reflog counts.
  const [oid, recordedRef, size = "Infinity"] = readText(fs, join(stateDir, "synced")).trim().split(" ");
  return oid && ref && recordedRef === ref ? { oid, reflogSize: Number(size) } : undefined;
}

function reflogPath({ gitdir }: Repository, ref: string): string {
  return join(gitdir, "logs", ref);
}

function write({ repo }: Transaction, path: string, content: string): Promise<void> {
  return writeDurably(repo.fs, path, content, { draft: scratch(repo, "sync-state") });
}

/** The address to sync with when the soul was given no `remote`. */
export async function requireOrigin(repo: Repository): Promise<string> {
  const url = await originUrl(repo);
  if (url) return url;
  const add = gitCommand(repo.dir, "remote add origin <url>");
  throw new SoulError(
    "INVALID",
    `This soul has no remote. Add one with ${add}, or open it with the \`remote\` option.`,
  );
}

export async function isOrigin(repo: Repository, url: string): Promise<boolean> {
  return publicUrl((await originUrl(repo)) ?? "", repo.dir) === url;
}

function originUrl(repo: Repository): Promise<string | undefined> {
  return readSetting(repo, "remote.origin.url");
}

function addOrigin(transaction: Transaction, url: string, ref: string, branch: Branch): Promise<void> {
  const { fs, gitdir } = transaction.repo;
  const path = join(gitdir, "config");
  const lines = [
    readText(fs, path).trimEnd(),
    `[remote "origin"]\n\turl = ${JSON.stringify(url)}\n\tfetch = +refs/heads/*:refs/remotes/origin/*`,
    `[branch ${JSON.stringify(ref.replace("refs/heads/", ""))}]\n\tremote = origin\n\tmerge = ${branch.ref}\n`,
  ];
  return write(transaction, path, lines.join("\n"));
}

/** Where stock git last saw origin's branch. */
export function lastSeenByGit(repo: Repository, ref: string): Promise<string | undefined> {
  return readRef(repo, trackingRef(ref));
}

function trackingRef(ref: string): string {
  return ref.replace("refs/heads/", "refs/remotes/origin/");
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
  let [unpushed, meetsRemote] = [0, false];
  for await (const commit of ancestry(repo, oid)) {
    meetsRemote = pushed.includes(commit.oid);
    if (meetsRemote) break;
    unpushed++;
  }
  const count = unpushed === 1 ? "1 commit isn't pushed yet" : `${unpushed} commits aren't pushed yet`;
  // After a reset or an amend, the walk passes the remote's commit by, and counts all of history.
  const state = meetsRemote || !pushed.some(Boolean) ? count : "The branch and its remote differ";
  return [unpushed ? `${state}. Run ${gitCommand(repo.dir, "soul sync")}.` : "", failure].filter(Boolean);
}
