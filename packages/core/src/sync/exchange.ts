import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Spark } from "../documents/spark.ts";
import {
  ancestry,
  type Branch,
  type Commit,
  Quarantine,
  type Remote,
  RemoteError,
  type Repository,
  readHead,
  shallowCommits,
  whyBusy,
} from "../git/index.ts";
import { isOurs } from "../store/committed.ts";
import type { Editor } from "../store/editor.ts";
import { ledgerAt } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { SoulError } from "../util/errors.ts";
import { isOnDisk } from "../util/fs.ts";
import { compare, type Difference } from "./compare.ts";
import { Replay } from "./replay.ts";
import { isOrigin, lastSeenByGit, lastSynced, recordSynced, tipsSinceSync } from "./state.ts";

const MOST_ROUNDS = 60;
const LONGEST_BACKOFF_MS = 2000;
/** A longer Retry-After ends the sync, and is left to the next poll. */
const LONGEST_WAIT_MS = 10_000;
/** Git's value for "all of it". */
const FULL_DEPTH = 2 ** 31 - 1;

/** Counts of commits. Each conflict became a proposal. */
export type Synced = { pulled: number; pushed: number; conflicts: number };

export type ExchangeOptions = {
  /** The spark that the app starts a soul with, which gives way to the remote's. */
  seed?: Spark;
  /** Gets the commits that a pull brought in, oldest first, once they are in the files. */
  onPull?: (commits: Commit[]) => void;
};

/** Brings a soul and its remote to the same commit. The write lock is never held across a request. */
export class Exchange {
  /** The new ids that a replay gave to recent commits. */
  readonly renamed: LRUCache<string, string> = new LRUCache({ maxSize: 1000, sizeCalculation: () => 1 });
  readonly #store: Store;
  readonly #remote: Remote;
  readonly #options: ExchangeOptions;
  #moved: Synced = { pulled: 0, pushed: 0, conflicts: 0 };
  #remoteTip: string | undefined;

  constructor(store: Store, remote: Remote, options: ExchangeOptions) {
    this.#store = store;
    this.#remote = remote;
    this.#options = options;
  }

  /** What has moved since this was last asked. */
  takeCounts(): Synced {
    const moved = this.#moved;
    this.#moved = { pulled: 0, pushed: 0, conflicts: 0 };
    return moved;
  }

  /**
   * Tries again for as long as it loses races. It gives up after `tries` failures with the remote where it was,
   * since a rejection is then the server's rule.
   */
  async run(tries: number): Promise<void> {
    for (let round = 1, failures = 0; ; round++) {
      const tipBefore = this.#remoteTip;
      try {
        return await this.#round();
      } catch (error) {
        if (!(error instanceof RemoteError && ["rejected", "limited", "transient"].includes(error.kind)))
          throw error;
        failures = this.#remoteTip === tipBefore ? failures + 1 : 0;
        const askedWait = Math.max(error.retryAt - Date.now(), 0);
        if (failures >= tries || round >= MOST_ROUNDS || askedWait > LONGEST_WAIT_MS) throw error;
        await sleep(askedWait + Math.min(50 * 2 ** round, LONGEST_BACKOFF_MS) * (0.25 + Math.random()));
      }
    }
  }

  /** Fetches the history that a shallow clone left out. */
  async deepen(): Promise<void> {
    const { repo } = this.#store;
    const { ref } = await readHead(repo);
    if (!ref || !shallowCommits(repo).size) return;
    const branch = await this.#remote.branchFor(ref);
    if (branch.oid) await this.#fetchAll(branch, lastSynced(repo, ref));
  }

  async #fetchAll(branch: Branch, have: string | undefined): Promise<void> {
    const fetched = await this.#remote.fetch(branch, { have, depth: FULL_DEPTH });
    await this.#store.repo.exclusively((transaction) => fetched.admit(transaction));
  }

  /** Looks at the remote, fetches, joins the two histories in one transaction, and pushes. */
  async #round(): Promise<void> {
    const [{ repo }, remote] = [this.#store, this.#remote];
    const { ref, oid: local } = await readHead(repo);
    if (!ref) throw whyBusy(repo, ref);
    const recorded = lastSynced(repo, ref);
    const synced =
      recorded ?? ((await isOrigin(repo, remote.url)) ? await lastSeenByGit(repo, ref) : undefined);
    const branch = await remote.branchFor(ref).catch((error): Branch => {
      // Some servers create a repository when it is first pushed to.
      if (!synced && error instanceof RemoteError && error.kind === "missing") return { ref };
      throw error;
    });
    const { oid } = branch;
    this.#remoteTip = oid;
    if (oid === local && local === recorded) return;

    const fetched = await this.#download(branch, local, synced);
    const { tip, difference, replay } = await this.#store.edit(async (editor) => {
      const { draft } = editor;
      if (draft.ref !== ref) throw new RemoteError("transient", "The branch was switched during a sync.");
      const sides = { local: draft.base, remote: branch, synced, formerTips: tipsSinceSync(repo, ref) };
      const difference = await compare(fetched.view, sides, remote.url);
      if (!oid || !(difference.incoming.length || difference.dropped.length))
        return { tip: draft.tip, difference };
      await fetched.admit(draft);
      const outgoing = [...difference.outgoing, ...(await commitHandEdits(editor))];
      const replay = new Replay(editor, oid, this.#options.seed);
      await replay.join({ ...difference, outgoing });
      draft.tip = replay.tip;
      return { tip: draft.tip, difference, replay };
    });
    if (replay) this.#report(difference, replay);
    const record = (shared: string): Promise<void> =>
      repo.exclusively((transaction) =>
        recordSynced(transaction, remote.url, ref, { ...branch, oid: shared }),
      );
    if (oid && oid !== recorded) await record(oid);
    if (!tip || tip === oid) return;

    await remote.push(branch, tip);
    this.#moved.pushed += replay?.added ?? difference.outgoing.length;
    await record(tip);
  }

  /** Gets what is missing of the branch. With no disk, the first fetch takes only as much history as it needs. */
  async #download(
    branch: Branch,
    local: string | undefined,
    synced: string | undefined,
  ): Promise<Quarantine> {
    const { repo } = this.#store;
    // `forget` may have removed the last synced commit.
    const have = (await repo.objects.hasCommit(synced)) ? synced : local;
    if ([undefined, have, local].includes(branch.oid)) return new Quarantine(repo);
    if (synced || isOnDisk(repo)) {
      const fetched = await this.#remote.fetch(branch, { have });
      if (!shallowCommits(repo).size || !(await hasMerge(fetched.view, branch.oid, have))) return fetched;
      // A merge can lead past the edge of a shallow clone, and the old commits there would look new.
      await this.#fetchAll(branch, have);
      return new Quarantine(repo);
    }
    for (let depth = 1; ; depth *= 8) {
      const fetched = await this.#remote.fetch(branch, { depth });
      if (await isDeepEnough(fetched.view, branch.oid)) return fetched;
    }
  }

  #report({ incoming, dropped }: Difference, { became, conflicts }: Replay): void {
    const { warn } = this.#store.repo;
    this.#moved.pulled += incoming.length;
    this.#moved.conflicts += conflicts;
    for (const [old, current] of became) if (old !== current) this.renamed.set(old, current);
    if (dropped.length) {
      const count = dropped.length === 1 ? "1 commit that" : `${dropped.length} commits that`;
      const outcome =
        "Your version of the files stands, as a new commit on top. To erase text from history, use `forget`.";
      warn(
        new SoulError(
          "NOTICE",
          `The branch was reset or rewritten past ${count} ${this.#remote.url} already has. ${outcome}`,
        ),
      );
    }
    try {
      if (incoming.length) this.#options.onPull?.(incoming);
    } catch (error) {
      warn(error);
    }
  }
}

async function hasMerge(repo: Repository, tip?: string, since?: string): Promise<boolean> {
  for await (const { oid, parent } of ancestry(repo, tip)) {
    if (oid === since) break;
    if (parent.length > 1) return true;
  }
  return false;
}

/** What people have reverted is worked out from our last commit, so a clone has to reach it. */
async function isDeepEnough(repo: Repository, tip: string | undefined): Promise<boolean> {
  if (!shallowCommits(repo).size) return true;
  for await (const commit of ancestry(repo, tip)) if (isOurs(commit)) return true;
  return !(await ledgerAt(repo, tip));
}

/** A pull replaces the working files, so the person's edits have to be commits first. Oldest first. */
async function commitHandEdits(editor: Editor): Promise<Commit[]> {
  const { draft } = editor;
  await editor.commitPendingEdits();
  const commits: Commit[] = [];
  for await (const commit of ancestry(draft.repo, draft.tip)) {
    if (commit.oid === draft.base) break;
    commits.unshift(commit);
  }
  return commits;
}
