import { deflateSync, inflateSync } from "node:zlib";
import git, { type CommitObject, type PromiseFsClient, type TreeEntry } from "isomorphic-git";
import { hasCode } from "../util/errors.ts";
import { forGit, type RepoPaths } from "../util/fs.ts";
import { encodeCommit, encodeTree, type ObjectType, wrap } from "./encode.ts";

type Parsed = Buffer | TreeEntry[] | CommitObject;
const MOST_RECENT = 24;

/** Reads git objects, and holds new ones in memory until a transaction publishes them. */
export class Objects {
  /** What every isomorphic-git call takes. */
  readonly options: { fs: PromiseFsClient; dir: string; gitdir: string; cache: object };
  readonly staged: Map<string, { deflated: Buffer; parsed?: Parsed }> = new Map();
  readonly #recent = new Map<string, Parsed>();

  constructor({ fs, dir, gitdir }: RepoPaths) {
    this.options = { fs: forGit(fs), dir, gitdir, cache: {} };
  }

  commit(oid: string): Promise<CommitObject> {
    return this.#read(oid, async () => (await git.readCommit({ ...this.options, oid })).commit);
  }

  tree(oid: string): Promise<TreeEntry[]> {
    return this.#read(oid, async () => (await git.readTree({ ...this.options, oid })).tree);
  }

  blob(oid: string): Promise<Buffer> {
    return this.#read(oid, async () => {
      const deflated = this.staged.get(oid)?.deflated;
      if (!deflated) return Buffer.from((await git.readBlob({ ...this.options, oid })).blob);
      const wrapped = inflateSync(deflated);
      return wrapped.subarray(wrapped.indexOf(0) + 1);
    });
  }

  addBlob(content: Buffer): string {
    const oid = this.add("blob", content);
    this.#remember(oid, content);
    return oid;
  }

  addTree(entries: TreeEntry[]): string {
    return this.add("tree", encodeTree(entries), entries);
  }

  addCommit(commit: CommitObject): string {
    return this.add("commit", encodeCommit(commit), commit);
  }

  add(type: ObjectType, content: Uint8Array, parsed?: Parsed): string {
    const { oid, wrapped } = wrap(type, content);
    // zlib's output is a slice of a 16 KiB buffer, which a long rewrite can't afford to keep.
    this.staged.set(oid, { deflated: Buffer.from(deflateSync(wrapped, { level: 1 })), parsed });
    if (parsed) this.#remember(oid, parsed);
    return oid;
  }

  /** Frees the packs that isomorphic-git keeps in memory. */
  dropCache(): void {
    this.options.cache = {};
    this.#recent.clear();
  }

  async #read<T extends Parsed>(oid: string, load: () => Promise<T>): Promise<T> {
    const known = this.#recent.get(oid) ?? this.staged.get(oid)?.parsed;
    const value = (known as T | undefined) ?? (await this.#despiteGc(load));
    this.#remember(oid, value);
    return value;
  }

  /** `git gc` can move an object between two looks for it. */
  async #despiteGc<T>(load: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await load();
      } catch (error) {
        const moved = hasCode(error, "NotFoundError", "InternalError") || error instanceof TypeError;
        if (!moved || tries === 3) throw error;
        this.options.cache = {};
      }
    }
  }

  #remember(oid: string, value: Parsed): void {
    this.#recent.delete(oid);
    this.#recent.set(oid, value);
    if (this.#recent.size > MOST_RECENT) this.#recent.delete(this.#recent.keys().next().value as string);
  }
}
