import { setTimeout as sleep } from "node:timers/promises";
import type { Spark } from "../documents/spark.ts";
import {
  ancestry,
  type Branch,
  type Commit,
  type Remote,
  RemoteError,
  readHead,
  whyBusy,
} from "../git/index.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { compare } from "./compare.ts";
import { download } from "./download.ts";
import { isOrigin, updateOrigin } from "./origin.ts";
import { Replay } from "./replay.ts";
import { lastSeenByGit, lastSynced, recordSynced } from "./state.ts";

const MOST_ROUNDS = 60;
/** Failures in a row with the remote where it was. A rejection then is the server's rule, not a lost race. */
const MOST_FRUITLESS = 4;
const LONGEST_BACKOFF_MS = 2000;
const MOST_RENAMED = 1000;

/** Counts of commits. Each conflict became a proposal. */
export type Synced = { pulled: number; pushed: number; conflicts: number };

/** Brings a soul and its remote to the same commit. The write lock is never held across a request. */
export class Exchange {
  /** The ids that recent commits were given by a replay. */
  readonly renamed: Map<string, string> = new Map();
  readonly #store: Store;
  readonly #remote: Remote;
  readonly #seed: Spark | undefined;
  #moved: Synced = { pulled: 0, pushed: 0, conflicts: 0 };
  #remoteTip: string | undefined;

  constructor(store: Store, remote: Remote, seed: Spark | undefined) {
    this.#store = store;
    this.#remote = remote;
    this.#seed = seed;
  }

  /** What has moved since this was last asked. */
  takeCounts(): Synced {
    const moved = this.#moved;
    this.#moved = { pulled: 0, pushed: 0, conflicts: 0 };
    return moved;
  }

  /** Tries again after a lost race, and briefly after a dropped connection. */
  async run(): Promise<void> {
    for (let round = 1, fruitless = 0; ; round++) {
      const tipBefore = this.#remoteTip;
      try {
        return await this.#round();
      } catch (error) {
        const mayPass = error instanceof RemoteError && ["rejected", "transient"].includes(error.kind);
        fruitless = this.#remoteTip === tipBefore ? fruitless + 1 : 0;
        if (!mayPass || fruitless >= MOST_FRUITLESS || round >= MOST_ROUNDS) throw error;
        await sleep(Math.min(50 * 2 ** round, LONGEST_BACKOFF_MS) * (0.25 + Math.random()));
      }
    }
  }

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

    const quarantine = await download(repo, remote, branch, { local, synced });
    const { tip, pulled, unpushed, replay } = await this.#store.edit(async (editor) => {
      const { draft } = editor;
      if (draft.ref !== ref) throw new RemoteError("transient", "The branch was switched during a sync.");
      const tips = { local: draft.base, remote: oid, synced };
      const { incoming, outgoing } = await compare(quarantine.view, tips, remote.url);
      if (!oid || !incoming.length) return { tip: draft.tip, pulled: 0, unpushed: outgoing.length };
      await quarantine.admit(draft);
      const replay = new Replay(draft, oid, this.#seed);
      for (const commit of [...outgoing, ...(await commitHandEdits(editor))]) await replay.apply(commit);
      draft.tip = replay.tip;
      return {
        tip: draft.tip,
        pulled: incoming.length,
        unpushed: replay.became.size + replay.conflicts,
        replay,
      };
    });
    this.#moved.pulled += pulled;
    if (replay) this.#noteReplay(replay);
    if (oid && oid !== recorded) await this.#record(ref, branch.ref, oid);
    if (!tip || tip === oid) return;

    await remote.push(repo, branch, tip);
    this.#moved.pushed += unpushed;
    await this.#record(ref, branch.ref, tip);
  }

  #noteReplay({ became, conflicts }: Replay): void {
    this.#moved.conflicts += conflicts;
    for (const [old, current] of became) if (old !== current) this.renamed.set(old, current);
    for (const old of this.renamed.keys()) if (this.renamed.size > MOST_RENAMED) this.renamed.delete(old);
  }

  #record(ref: string, remoteRef: string, oid: string): Promise<void> {
    const { repo } = this.#store;
    return repo.exclusively(async () => {
      await recordSynced(repo, ref, oid);
      await updateOrigin(repo, this.#remote.url, ref, { ref: remoteRef, oid });
    });
  }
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
