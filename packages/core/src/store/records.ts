import { join } from "node:path";
import { absorb, follow, LEDGER, type Ledger, parseLedger } from "../documents/ledger.ts";
import { parseMessage } from "../documents/message.ts";
import { entryId, type Profile } from "../documents/profile.ts";
import type { Repository } from "../git/index.ts";
import { ancestry, type Commit, readFileAt } from "../git/index.ts";
import { hasCode } from "../util/errors.ts";
import { readText, stat } from "../util/fs.ts";
import { isOurs, profileAt } from "./committed.ts";

export async function ledgerAt(repo: Repository, commit: string | undefined): Promise<Ledger | undefined> {
  const bytes = await readFileAt(repo.objects, commit, LEDGER);
  return bytes && parseLedger(bytes.toString());
}

/**
 * The ledger for `profile`. Stock git keeps no records for us, and its reverts garble them, so this
 * starts from our last commit and folds in what people have changed since.
 */
export async function loadLedger(
  repo: Repository,
  tip: string | undefined,
  profile: Profile,
): Promise<Ledger> {
  const atTip = await ledgerAt(repo, tip);
  if (!atTip) return parseLedger("");

  const walked: Commit[] = [];
  for await (const commit of ancestry(repo, tip)) {
    walked.push(commit);
    if (isOurs(commit)) break;
  }
  const oldest = walked.at(-1) as Commit;
  const anchor = (await undoneByReset(repo, oldest)) ?? oldest.oid;
  const ledger = (anchor !== tip && (await ledgerAt(repo, anchor))) || atTip;

  for (const { oid, parent } of walked) {
    if (parent.length > 1) absorb(ledger, (await ledgerAt(repo, oid)) ?? atTip);
  }
  for (const id of ledger.proposals.keys()) if (!atTip.proposals.has(id)) ledger.proposals.delete(id);
  follow(ledger, await profileAt(repo, anchor), profile, "person");

  // A shallow clone may begin at a revert, whose subject is then all that tells what it removed.
  const { reverts, summary } = parseMessage(oldest.message, false);
  const lost = reverts && !isOurs(oldest) ? /^(?:learn|update|remember): (.*)/.exec(summary)?.[1] : undefined;
  if (lost && !profile.find(entryId(lost))) ledger.rejected.set(entryId(lost), lost);
  return ledger;
}

/** Our newest commit among those that `git reset` has just taken off the branch. */
async function undoneByReset(repo: Repository, last: Commit): Promise<string | undefined> {
  const path = join(repo.gitdir, "ORIG_HEAD");
  if (!stat(repo.fs, path)) return undefined;
  let newest: string | undefined;
  try {
    for await (const commit of ancestry(repo, readText(repo.fs, path).trim())) {
      if (commit.oid === last.oid) return newest;
      if (commit.committer.timestamp < last.committer.timestamp) break;
      if (isOurs(commit)) newest ??= commit.oid;
    }
  } catch (error) {
    // ORIG_HEAD doesn't protect its commit from `git gc`.
    if (!hasCode(error, "NotFoundError")) throw error;
  }
  return undefined;
}
