// Stock git keeps no records for us, and its reverts and rebases garble the ledger. So the ledger is read from
// the last commit that we made, and what people have done since is worked out from the files and the history.

import { join } from "node:path";
import { PROFILE, SPARK } from "../documents/files.ts";
import {
  type Contents,
  follow,
  identityKey,
  LEDGER,
  type Ledger,
  mergeLedger,
  parseLedger,
} from "../documents/ledger.ts";
import { parseMessage } from "../documents/message.ts";
import { entryId, Profile } from "../documents/profile.ts";
import { parseSpark } from "../documents/spark.ts";
import { ancestry, type Commit, type Repository, readCommit, readFileAt, readHead } from "../git/index.ts";
import { hasCode } from "../util/errors.ts";
import { read } from "../util/fs.ts";
import { isOurs, isUntouched, validText } from "./committed.ts";

export async function ledgerAt(repo: Repository, commit: string | undefined): Promise<Ledger | undefined> {
  const bytes = await readFileAt(repo.objects, commit, LEDGER);
  return bytes && parseLedger(bytes.toString());
}

/** The ledger that fits `now`, the files as a write on top of `tip` finds them. */
export async function loadLedger(repo: Repository, tip: string, now: Contents): Promise<Ledger> {
  const atTip = await ledgerAt(repo, tip);
  if (!atTip) return parseLedger("");

  const since: Commit[] = [];
  for await (const commit of ancestry(repo, tip)) {
    since.unshift(commit);
    if (isUntouched(commit)) break;
  }
  const oldest = since[0] as Commit;
  const last = (await takenOffBranch(repo, tip, oldest)) ?? oldest.oid;
  const ledger = (last !== tip && (await ledgerAt(repo, last))) || atTip;

  // A merge, or a commit of ours that a person amended or rebased, may bring records that `last` lacks.
  for (const { oid, parent } of since
    .slice(1)
    .filter((commit) => isOurs(commit) || commit.parent.length > 1)) {
    mergeLedger(ledger, (await ledgerAt(repo, oid)) ?? atTip, await ledgerAt(repo, parent[0]));
  }
  for (const id of ledger.proposals.keys()) if (!atTip.proposals.has(id)) ledger.proposals.delete(id);
  if (last !== oldest.oid) restoreDetails(ledger, atTip);
  for (const commit of since) await noteRevert(repo, ledger, commit);
  if (!now.spark) for (const commit of since) if (!isUntouched(commit)) noteLostName(ledger, commit);

  const text = await validText(repo, last, PROFILE);
  const profile = text === now.profile.text ? now.profile : Profile.parse(text);
  const { spark } = parseSpark(await validText(repo, last, SPARK));
  follow(ledger, { profile, spark }, now, "person");
  return ledger;
}

/** Gives entries that have come back the details that they had. `follow` drops those that are of no use. */
export function restoreDetails(ledger: Ledger, earlier: Ledger | undefined): void {
  for (const [id, details] of earlier?.details ?? [])
    if (!ledger.details.has(id)) ledger.details.set(id, details);
}

/** Records what a stock `git revert` says that it undid. `follow` drops what the files then contradict. */
async function noteRevert(repo: Repository, ledger: Ledger, commit: Commit): Promise<void> {
  const { reverts, summary } = parseMessage(commit.message, false);
  if (!reverts || isOurs(commit)) return;
  const target = await readCommit(repo, reverts).catch(ignoreMissing);
  // A shallow clone may lack that commit. Its subject is then all that tells what it did.
  const message = parseMessage(target?.message ?? summary, target ? isOurs(target) : true);
  const entry = target ? message.entry : /^(learn|update|remember)$/.test(message.kind) && message.summary;
  if (entry && !message.moved && !ledger.removed.has(entryId(entry)))
    ledger.rejected.set(entryId(entry), entry);
  if (message.was && /^(update|remove)$/.test(message.kind)) ledger.removed.add(entryId(message.was));
  restoreDetails(ledger, await ledgerAt(repo, target?.parent[0]));
}

/** In a clone, the subject of an amended or reverted "identity:" commit may be all that is left of a name. */
function noteLostName(ledger: Ledger, { message }: Commit): void {
  const callsign = /^(?:Revert ")?identity: ([^,"=\n]+)(?:[,"]|\n)/.exec(message)?.[1];
  if (callsign) ledger.objections.set(identityKey({ callsign }, "callsign"), "undone");
}

/** The newest of our commits that a reset, an amend or a rebase has taken off the branch, going back to `ancestor`. */
async function takenOffBranch(repo: Repository, tip: string, ancestor: Commit): Promise<string | undefined> {
  const { ref, oid } = await readHead(repo);
  const reflog = ref && oid === tip ? read(repo.fs, join(repo.gitdir, "logs", ref)) : undefined;
  // What happened before our last write is in the ledger already.
  const lines = reflog?.toString("utf8", Math.max(0, reflog.lastIndexOf("\tgit-soul\n"))) ?? "";
  const earlierTips = new Set(lines.match(/^(?!0{40})[0-9a-f]{40}/gm));

  let longest: string[] = [];
  for (const from of earlierTips) {
    const ours = await oursBackTo(repo, from, ancestor).catch(ignoreMissing);
    if (ours && ours.length > longest.length) longest = ours;
  }
  return longest[0];
}

/** Our commits from `from` back to `ancestor`, newest first. There are none if it doesn't lead there. */
async function oursBackTo(repo: Repository, from: string, ancestor: Commit): Promise<string[]> {
  const ours: string[] = [];
  for await (const commit of ancestry(repo, from)) {
    if (commit.oid === ancestor.oid) return ours;
    if (commit.committer.timestamp < ancestor.committer.timestamp) break;
    if (isUntouched(commit)) ours.push(commit.oid);
  }
  return [];
}

function ignoreMissing(error: unknown): undefined {
  if (!hasCode(error, "NotFoundError")) throw error;
  return undefined;
}
