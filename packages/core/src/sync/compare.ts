import { PROFILE, SPARK } from "../documents/files.ts";
import { parseMessage } from "../documents/message.ts";
import { type Branch, type Commit, parentsFirst, type Repository, readFileAt } from "../git/index.ts";
import { isOurs } from "../store/committed.ts";
import { SoulError } from "../util/errors.ts";
import { gitCommand } from "../util/text.ts";

/** What a host offers to put in a new repository, and our own records. */
const STARTER_FILE = /^((readme|licen[cs]e)(\.\w+)?|\.gitignore|\.gitattributes|\.records)$/i;

export type Sides = {
  local?: string;
  remote: Branch;
  /** The last commit that both were known to have. */
  synced?: string;
  /** Where the local branch has been since then. */
  formerTips: Set<string>;
};

/** Each list is oldest first. */
export type Difference = {
  /** The commits that are new to this side, and those that are new to the remote. */
  incoming: Commit[];
  outgoing: Commit[];
  /** The remote's commits that a person took off the local branch, with a reset, an amend or a rebase. */
  dropped: Commit[];
  /** The newest of the remote's commits that the local branch has, or had before they were dropped. */
  base?: string;
};

/** Works out what a sync has to move. Throws, with what to do, if the two histories must not be joined. */
export async function compare(repo: Repository, sides: Sides, url: string): Promise<Difference> {
  const { remote, synced, formerTips } = sides;
  const [ours, theirs] = await histories(repo, sides);
  const missing = [...theirs.values()].filter(({ oid }) => !ours.has(oid));
  const outgoing = [...ours.values()].filter(({ oid }) => !theirs.has(oid));
  const shared = [...theirs.keys()].findLast((oid) => ours.has(oid));
  const hasDiverged = missing.length > 0 && outgoing.length > 0 && Boolean(shared ?? synced);

  // Once a person has put the branch on the remote's new history, the old commit is on neither side.
  const isGone = synced && !theirs.has(synced) && (ours.has(synced) || !shared);
  if (hasDiverged && outgoing.some(isForget)) throw forgottenHere(repo, url);
  if (isGone || (hasDiverged && missing.some(isForget))) throw rewritten(repo, url);
  if (!shared && remote.oid) await checkIsSoul(repo, remote, missing, url);

  const lastDropped = missing.findLast(({ oid }) => formerTips.has(oid))?.oid;
  const hadBefore = await parentsFirst(repo, lastDropped);
  return {
    incoming: missing.filter(({ oid }) => !hadBefore.has(oid)),
    outgoing,
    dropped: missing.filter(({ oid }) => hadBefore.has(oid)),
    base: lastDropped ?? shared,
  };
}

/** Both histories, back to the last sync if every line of each leads there, and otherwise whole. */
async function histories(
  repo: Repository,
  { local, remote, synced }: Sides,
): Promise<[Map<string, Commit>, Map<string, Commit>]> {
  const [ours, theirs] = [
    await parentsFirst(repo, local, synced),
    await parentsFirst(repo, remote.oid, synced),
  ];
  const passedIt = [...ours.values(), ...theirs.values()].some(
    ({ oid, parent }) => oid !== synced && !parent.length,
  );
  return synced && passedIt
    ? [await parentsFirst(repo, local), await parentsFirst(repo, remote.oid)]
    : [ours, theirs];
}

function isForget(commit: Commit): boolean {
  return parseMessage(commit.message, isOurs(commit)).kind === "forget";
}

/** A personal profile must not end up in a project's repository. One that is new, with a README, is no project. */
async function checkIsSoul(
  { objects }: Repository,
  branch: Branch,
  history: Commit[],
  url: string,
): Promise<void> {
  const namesIn = async ({ tree }: Commit): Promise<string[]> =>
    (await objects.tree(tree)).map(({ path }) => path);
  const names = await namesIn(history.at(-1) as Commit);
  if (names.includes(PROFILE) || (await readFileAt(objects, branch.oid, SPARK))?.includes("callsign")) return;
  if (names.every((name) => name === ".records")) return;

  const refuse = (what: string): SoulError =>
    new SoulError(
      "NOT_A_SOUL",
      `${url} holds ${what} but no identity. Use a new repository, or commit a ${PROFILE} there if you mean it.`,
    );
  for (const commit of history.toReversed()) {
    const other = (await namesIn(commit)).find((name) => !STARTER_FILE.test(name));
    if (other) throw refuse(`other files (${other})`);
  }
  if (branch.hasSiblings) throw refuse("several branches");
}

function forgottenHere({ dir }: Repository, url: string): SoulError {
  return new SoulError(
    "CONFLICT",
    `Sync has stopped: text was forgotten here, and ${url} may still have it. To replace the remote's history, run ${gitCommand(dir, "push --force origin HEAD")}. If the text was never pushed, run ${gitCommand(dir, "pull --rebase")} instead. Sync then resumes.`,
  );
}

function rewritten({ dir }: Repository, url: string): SoulError {
  return new SoulError(
    "CONFLICT",
    `Sync has stopped: the history of ${url} was rewritten or replaced. Local history is kept. To take the remote's, as you should after a \`forget\`, delete ${dir} and open or clone it again. To put this one back, run ${gitCommand(dir, "push --force origin HEAD")}.`,
  );
}
