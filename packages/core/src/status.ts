import { join } from "node:path";
import { estimateTokenCount } from "tokenx";
import { FILES } from "./documents/files.ts";
import { parseLedger } from "./documents/ledger.ts";
import { ARCHIVE } from "./documents/sections.ts";
import type { Spark } from "./documents/spark.ts";
import { lockedByGit, type Repository, readHead, whyBusy } from "./git/index.ts";
import { linkOnTheWay, linkProblem } from "./gitdir/links.ts";
import { whyUnwritable } from "./gitdir/permissions.ts";
import { hasStaleSettings } from "./gitdir/settings.ts";
import type { Failure, Journal } from "./learning/journal.ts";
import { budgetOf, learnedTokens } from "./store/budget.ts";
import type { Store } from "./store/store.ts";
import { syncProblems } from "./sync/state.ts";
import { messageOf } from "./util/errors.ts";
import { list, stat } from "./util/fs.ts";
import type { Identity } from "./working.ts";

export type Status = {
  spark?: Spark;
  entries: number;
  /** How many of the entries are in the Archive. */
  archived: number;
  /** Estimates, without the Archive. The budget bounds `learned`; `profile` counts the person's own text too. */
  tokens: { learned: number; budget: number; profile: number };
  /** Conversations that are under way, or waiting to be learned from. */
  waiting: number;
  /** The providers whose models those conversations wait for. */
  waitingFor: string[];
  /** The paths of conversations that were given up on. */
  parked: string[];
  proposals: number;
  /** Why the last reflection failed, unless one has succeeded since. */
  lastFailure?: Failure;
  /** What is wrong with the files or the repository, each with its fix. */
  problems: string[];
};

/** All but what the journal knows. */
export async function status(
  store: Store,
  identity: Identity,
  budget?: number,
): Promise<Omit<Status, keyof ReturnType<Journal["status"]>>> {
  const { repo } = store;
  const { spark, profile } = identity;
  const { ledger, problems } = await store
    .inspect(async ({ ledger }) => ({ ledger, problems: await repositoryProblems(repo) }))
    // A repository that can't be read is what a person most needs to hear about.
    .catch((error) => ({ ledger: parseLedger(""), problems: [messageOf(error)] }));
  const unarchived = profile.document.blocks.filter(({ outline }) => outline.section !== ARCHIVE);
  return {
    spark,
    entries: profile.entries.length,
    archived: profile.archived.length,
    tokens: {
      learned: learnedTokens(profile, ledger),
      budget: budgetOf(ledger, budget),
      profile: estimateTokenCount(unarchived.map(({ source }) => source).join("\n")),
    },
    proposals: ledger.proposals.size,
    problems: [...new Set([...[...identity.problems, ...linkProblems(repo)].map(messageOf), ...problems])],
  };
}

function linkProblems(repo: Repository): Error[] {
  return FILES.filter((name) => linkOnTheWay(repo, name)).map((name) => linkProblem(repo, name));
}

async function repositoryProblems(repo: Repository): Promise<string[]> {
  const unwritable = whyUnwritable(repo);
  if (unwritable) return [unwritable.message];
  if (!stat(repo.fs, repo.gitdir)) return [];
  const indexLock = join(repo.gitdir, "index.lock");
  const busy =
    whyBusy(repo, (await readHead(repo)).ref) ?? (stat(repo.fs, indexLock) && lockedByGit(indexLock));
  const rescued = join(repo.stateDir, "rescued");
  return [
    busy?.message,
    hasStaleSettings(repo, FILES) && "The merge driver isn't registered. Run `git soul init`.",
    list(repo.fs, rescued).length > 0 &&
      `A broken file was replaced. Take what you need from ${rescued}, then delete it.`,
    ...(await syncProblems(repo)),
  ].filter((problem) => typeof problem === "string");
}
