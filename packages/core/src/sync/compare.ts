import { PROFILE, SPARK } from "../documents/files.ts";
import { parseMessage } from "../documents/message.ts";
import type { Repository } from "../git/index.ts";
import { type Commit, parentsFirst, readFileAt } from "../git/index.ts";
import { isOurs } from "../store/committed.ts";
import { SoulError } from "../util/errors.ts";

/** Where the two branches are, and the last commit that they were known to share. */
export type Tips = { local?: string; remote?: string; synced?: string };

/** The commits that only one side has, oldest first. */
export type Difference = { incoming: Commit[]; outgoing: Commit[] };

/** Works out what a sync has to move. Throws, with what to do, if the two histories must not be joined. */
export async function compare(repo: Repository, tips: Tips, url: string): Promise<Difference> {
  const { synced } = tips;
  let [ours, theirs] = [
    await parentsFirst(repo, tips.local, synced),
    await parentsFirst(repo, tips.remote, synced),
  ];
  // Stopping at `synced` is sound only if every line of both histories leads there.
  const passedIt = [...ours.values(), ...theirs.values()].some(
    ({ oid, parent }) => oid !== synced && !parent.length,
  );
  if (synced && passedIt)
    [ours, theirs] = [await parentsFirst(repo, tips.local), await parentsFirst(repo, tips.remote)];

  const incoming = [...theirs.values()].filter(({ oid }) => !ours.has(oid));
  const outgoing = [...ours.values()].filter(({ oid }) => !theirs.has(oid));
  const isRelated = incoming.length < theirs.size;
  const hasDiverged = incoming.length > 0 && outgoing.length > 0 && (isRelated || synced !== undefined);

  // Once a person has put the branch on the remote's new history, the old commit is on neither side.
  const isGone = synced && !theirs.has(synced) && (ours.has(synced) || !isRelated);
  if (hasDiverged && outgoing.some(isForget)) throw forgottenHere(repo, url);
  if (isGone || (hasDiverged && incoming.some(isForget))) throw rewritten(repo, url);
  if (!isRelated && tips.remote) await checkIsSoul(repo, tips.remote, url);
  return { incoming, outgoing };
}

function isForget(commit: Commit): boolean {
  return parseMessage(commit.message, isOurs(commit)).kind === "forget";
}

/** A personal profile must not end up in a project's repository. */
async function checkIsSoul({ objects }: Repository, tip: string, url: string): Promise<void> {
  const names = (await objects.tree((await objects.commit(tip)).tree)).map(({ path }) => path);
  const other = names.find((name) => name !== ".records");
  const spark = await readFileAt(objects, tip, SPARK);
  if (!other || names.includes(PROFILE) || spark?.includes("callsign")) return;
  throw new SoulError(
    "NOT_A_SOUL",
    `${url} holds other files (${other}) but no identity. Use an empty repository, or commit a ${PROFILE} there if you mean it.`,
  );
}

function forgottenHere({ dir }: Repository, url: string): SoulError {
  return new SoulError(
    "CONFLICT",
    `Sync has stopped: text was forgotten here, and ${url} may still have it. To replace the remote's history, run \`git push --force origin HEAD\` in ${dir}. If the text was never pushed, run \`git pull --rebase\` instead. Sync then resumes.`,
  );
}

function rewritten({ dir }: Repository, url: string): SoulError {
  return new SoulError(
    "CONFLICT",
    `Sync has stopped: the history of ${url} was rewritten or replaced. Local history is kept. To take the remote's, as you should after a \`forget\`, delete ${dir} and open or clone it again. To put this one back, run \`git push --force origin HEAD\` there.`,
  );
}
