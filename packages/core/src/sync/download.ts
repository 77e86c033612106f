import type { Branch, Remote, Repository } from "../git/index.ts";
import { ancestry, Quarantine, readHead, shallowCommits } from "../git/index.ts";
import { isOurs } from "../store/committed.ts";
import { ledgerAt } from "../store/records.ts";
import { hasCode } from "../util/errors.ts";
import { isOnDisk } from "../util/fs.ts";
import type { Tips } from "./compare.ts";
import { lastSynced } from "./state.ts";

/** Git's value for "all of it". */
const FULL_DEPTH = 2 ** 31 - 1;

/** Gets what is missing of the branch. With no disk, the first fetch takes only as much history as it needs. */
export async function download(
  repo: Repository,
  remote: Remote,
  branch: Branch,
  tips: Tips,
): Promise<Quarantine> {
  const have = (await has(repo, tips.synced)) ? tips.synced : tips.local;
  if ([undefined, have, tips.local].includes(branch.oid)) return new Quarantine(repo);
  if (tips.synced || isOnDisk(repo)) return remote.fetch(repo, branch, { have });
  for (let depth = 1; ; depth *= 8) {
    const fetched = await remote.fetch(repo, branch, { depth });
    if (await isDeepEnough(fetched.view, branch.oid)) return fetched;
  }
}

/** Fetches the history that a shallow clone left out. */
export async function deepen(repo: Repository, remote: Remote): Promise<void> {
  const { ref } = await readHead(repo);
  if (!ref || !shallowCommits(repo).size) return;
  const branch = await remote.branchFor(ref);
  if (!branch.oid) return;
  const quarantine = await remote.fetch(repo, branch, { have: lastSynced(repo, ref), depth: FULL_DEPTH });
  await repo.exclusively((transaction) => quarantine.admit(transaction));
}

/** What people have reverted is worked out from our last commit, so a clone has to reach it. */
async function isDeepEnough(repo: Repository, tip: string | undefined): Promise<boolean> {
  if (!shallowCommits(repo).size || !(await ledgerAt(repo, tip))) return true;
  for await (const commit of ancestry(repo, tip)) if (isOurs(commit)) return true;
  return false;
}

/** `forget` removes commits. */
async function has(repo: Repository, oid: string | undefined): Promise<boolean> {
  try {
    return Boolean(oid && (await repo.objects.commit(oid)));
  } catch (error) {
    if (hasCode(error, "NotFoundError")) return false;
    throw error;
  }
}
