import { PROFILE } from "../documents/files.ts";
import { LEDGER } from "../documents/ledger.ts";
import { subjectOf } from "../documents/message.ts";
import type { Draft, Files } from "../git/index.ts";
import {
  diffTrees,
  type Leaf,
  listRefs,
  pacer,
  readRaw,
  splitTag,
  storeStaged,
  treeOf,
} from "../git/index.ts";
import type { SoulPath, Step } from "./archive.ts";
import { ERASED, type Erasure } from "./erasure.ts";
import type { Move } from "./finish.ts";
import { fileScrubbers, type Scrubbers } from "./scrub-files.ts";
import { fromLine, messageScrubber } from "./scrub-message.ts";

/** Writes history again without what is erased. It only adds objects, so it can be abandoned at any point. */
export class Rewrite {
  readonly scrub: Scrubbers;
  readonly #draft: Draft;
  readonly #erasure: Erasure;
  /** The new id of each commit or blob. A commit that is left out stands for its parent. */
  readonly #became = new Map<string, string>();

  constructor(draft: Draft, erasure: Erasure) {
    this.#draft = draft;
    this.#erasure = erasure;
    this.scrub = fileScrubbers(erasure);
  }

  async commits(steps: Iterable<Step>, onProgress: (commits: number) => void): Promise<void> {
    const { repo } = this.#draft;
    const scrubMessage = messageScrubber(this.#erasure);
    const pace = pacer(onProgress);
    for (const step of steps) {
      const { commit } = step;
      const tree = await this.#tree(step);
      const parent = [...new Set(commit.parent.map((oid) => this.#now(oid)))];
      const message = scrubMessage(commit).replace(/\b[0-9a-f]{40}\b/g, (oid) => this.#now(oid));

      const [onlyParent] = parent.length === 1 ? parent : [];
      if (onlyParent && this.#isAboutErased(step, message) && (await this.#saysTheSame(onlyParent, tree)))
        this.#became.set(commit.oid, onlyParent);
      else if (tree !== commit.tree || message !== commit.message || `${parent}` !== `${commit.parent}`)
        this.#became.set(commit.oid, repo.objects.addCommit({ ...commit, tree, parent, message }));
      await storeStaged(this.#draft, "when many");
      await pace();
    }
  }

  /** Where each branch and tag has to move. Afterwards all the new objects are on disk. */
  async refs(): Promise<Move[]> {
    const { repo } = this.#draft;
    const moves: Move[] = [];
    for (const [ref, from] of await listRefs(repo)) moves.push({ ref, from, to: await this.#retarget(from) });
    await storeStaged(this.#draft);
    return moves.filter(({ from, to }) => from !== to);
  }

  #now(oid: string): string {
    return this.#became.get(oid) ?? oid;
  }

  async #tree({ commit, leaves }: Step): Promise<string> {
    const changed: Files = {};
    for (const [path, leaf] of leaves) {
      if (!this.#became.has(leaf.oid)) this.#became.set(leaf.oid, await this.#blob(path, leaf));
      if (this.#now(leaf.oid) !== leaf.oid) changed[path] = { ...leaf, oid: this.#now(leaf.oid) };
    }
    return Object.keys(changed).length ? this.#draft.treeWith(commit.oid, changed) : commit.tree;
  }

  async #blob(path: SoulPath, { oid }: Leaf): Promise<string> {
    const { objects } = this.#draft.repo;
    const text = (await objects.blob(oid)).toString();
    const rest = this.scrub[path](text);
    return rest === text ? oid : objects.addBlob(Buffer.from(rest));
  }

  #isAboutErased({ revision: { kind, added, removed } }: Step, newMessage: string): boolean {
    if (kind === "propose" || kind === "reject") return subjectOf(newMessage) === `${kind}: ${ERASED}`;
    return [...added, ...removed].some((text) => this.#erasure.covers(text));
  }

  /** Whether `tree` differs from that of `parent` in nothing but our own bookkeeping. */
  async #saysTheSame(parent: string, tree: string): Promise<boolean> {
    const { objects } = this.#draft.repo;
    const substance = async (leaf?: Leaf): Promise<string | undefined> =>
      leaf && (await objects.blob(leaf.oid)).toString().replace(/^modified: .*|\s/gm, "");
    for (const { path, before, after } of await diffTrees(objects, await treeOf(objects, parent), tree)) {
      if (path === LEDGER) continue;
      if (path !== PROFILE || (await substance(before)) !== (await substance(after))) return false;
    }
    return true;
  }

  /** An annotated tag is written again, without the signature that would no longer hold. */
  async #retarget(oid: string): Promise<string> {
    const { repo } = this.#draft;
    const { type, content } = await readRaw(repo, oid);
    if (type !== "tag") return this.#now(oid);
    const { target, headers, message } = splitTag(content);
    const newTarget = await this.#retarget(target);
    const newMessage = message.replace(/.+/g, (line) => fromLine(line, this.#erasure));
    if (newTarget === target && newMessage === message) return oid;
    return repo.objects.add("tag", Buffer.from(headers.replace(target, newTarget) + newMessage));
  }
}
