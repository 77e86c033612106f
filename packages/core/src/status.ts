import { join } from "node:path";
import { estimateTokenCount } from "tokenx";
import { FILES } from "./documents/files.ts";
import type { Spark } from "./documents/spark.ts";
import { lockedByGit, readHead, staleSettings, whyBusy } from "./git/index.ts";
import { type Failure, lastFailure, listJournals } from "./learning/journal.ts";
import { budgetOf, learnedTokens } from "./store/budget.ts";
import type { Store } from "./store/store.ts";
import { syncProblems } from "./sync/state.ts";
import { list, stat } from "./util/fs.ts";
import type { Identity } from "./working.ts";

export type Status = {
  spark?: Spark;
  entries: number;
  /** Estimates. The budget bounds `learned`; `profile` counts the person's own text too. */
  tokens: { learned: number; budget: number; profile: number };
  /** Conversations that are under way, or waiting to be learned from. */
  waiting: number;
  /** The paths of conversations that were given up on. */
  parked: string[];
  proposals: number;
  /** Why the last reflection failed, unless one has succeeded since. */
  lastFailure?: Failure;
  /** What is wrong with the files or the repository, each with its fix. */
  problems: string[];
};

export function status(
  store: Store,
  { spark, profile, problems }: Identity,
  budget?: number,
): Promise<Status> {
  const { repo } = store;
  return store.inspect(async ({ ledger }) => {
    const indexLock = join(repo.gitdir, "index.lock");
    const busy =
      whyBusy(repo, (await readHead(repo)).ref) ?? (stat(repo.fs, indexLock) && lockedByGit(indexLock));
    const rescued = join(repo.stateDir, "rescued");
    return {
      spark,
      entries: profile.entries.length,
      tokens: {
        learned: learnedTokens(profile, ledger),
        budget: budgetOf(ledger, budget),
        profile: estimateTokenCount(profile.text),
      },
      waiting: listJournals(repo, "live").length + listJournals(repo, "waiting").length,
      parked: listJournals(repo, "parked"),
      proposals: ledger.proposals.size,
      lastFailure: lastFailure(repo),
      problems: [
        ...[...problems, busy].map((problem) => problem?.message),
        staleSettings(repo, FILES).length > 0 && "The merge driver isn't registered. Run `git soul init`.",
        list(repo.fs, rescued).length > 0 &&
          `A broken file was replaced. Take what you need from ${rescued}, then delete it.`,
        ...(await syncProblems(repo)),
      ].filter((problem) => typeof problem === "string"),
    };
  });
}
