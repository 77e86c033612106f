import { PROFILE, SPARK } from "../documents/files.ts";
import { LEDGER } from "../documents/ledger.ts";
import type { Commit, Repository } from "../git/index.ts";
import { findLeaf, type Leaf, listRefs, pacer, readRaw, splitTag } from "../git/index.ts";
import { describeCommit, type Revision } from "../store/log.ts";

export const SOUL_PATHS: readonly [typeof PROFILE, typeof SPARK, typeof LEDGER] = [PROFILE, SPARK, LEDGER];
export type SoulPath = (typeof SOUL_PATHS)[number];

/** A commit, what it did, and its version of each file. */
export type Step = { commit: Commit; revision: Revision; leaves: Map<SoulPath, Leaf> };

/** All that any branch or tag has ever said. Each commit and each version of a file is read once. */
export class Archive {
  readonly repo: Repository;
  /** By commit id, each after its parents. */
  readonly steps: Map<string, Step> = new Map();
  /** The distinct lines of the two files and of tag messages. */
  readonly lines: Set<string> = new Set();
  readonly ledgerLines: Set<string> = new Set();
  readonly #knownSteps = new Map<string, Step>();
  readonly #knownBlobs = new Set<string>();
  readonly #pace: () => Promise<void>;

  constructor(repo: Repository, onProgress: (commits: number) => void) {
    this.repo = repo;
    this.#pace = pacer(onProgress);
  }

  /** Follows the refs as they are now. History may have grown since the last call, or been rewritten. */
  async catchUp(): Promise<void> {
    this.steps.clear();
    for (const oid of (await listRefs(this.repo)).values()) await this.#readRef(oid);
  }

  async #readRef(oid: string): Promise<void> {
    const { type, content } = await readRaw(this.repo, oid);
    if (type === "commit") await this.#readHistory(oid);
    if (type !== "tag") return;
    const { target, message } = splitTag(content);
    addLines(this.lines, message);
    await this.#readRef(target);
  }

  /** With a stack of its own, because history is deeper than the call stack. */
  async #readHistory(tip: string): Promise<void> {
    const stack = [tip];
    for (let oid = stack.at(-1); oid; oid = stack.at(-1)) {
      const step = this.#knownSteps.get(oid) ?? (await this.#readCommit(oid));
      const unvisited = step.commit.parent.find((parent) => !this.steps.has(parent));
      if (unvisited) stack.push(unvisited);
      else this.steps.set(stack.pop() as string, step);
    }
  }

  async #readCommit(oid: string): Promise<Step> {
    const { objects } = this.repo;
    const commit = { ...(await objects.commit(oid)), oid };
    const leaves = new Map<SoulPath, Leaf>();
    for (const path of SOUL_PATHS) {
      const leaf = await findLeaf(objects, oid, path);
      if (leaf) leaves.set(path, leaf);
      if (!leaf || this.#knownBlobs.has(leaf.oid)) continue;
      addLines(path === LEDGER ? this.ledgerLines : this.lines, (await objects.blob(leaf.oid)).toString());
      this.#knownBlobs.add(leaf.oid);
    }
    const step = { commit, revision: await describeCommit(this.repo, commit), leaves };
    this.#knownSteps.set(oid, step);
    await this.#pace();
    return step;
  }
}

export function linesOf(text: string): string[] {
  return text.match(/.+/g) ?? [];
}

/** A copy for keeping. A line cut from a file holds the whole file in memory. */
export function detached(line: string): string {
  return Buffer.from(line).toString();
}

function addLines(lines: Set<string>, text: string): void {
  for (const line of linesOf(text)) if (!lines.has(line)) lines.add(detached(line));
}
