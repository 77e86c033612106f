import { hash } from "node:crypto";
import { deflateSync, inflateSync } from "node:zlib";
import git, { type CommitObject, type PromiseFsClient, type TreeEntry } from "isomorphic-git";
import { LRUCache } from "lru-cache";
import { hasCode } from "../util/errors.ts";
import { forGit, type RepoPaths } from "../util/fs.ts";

export type ObjectType = "blob" | "tree" | "commit" | "tag";
export type Person = CommitObject["author"];
/** A file in a tree. */
export type Leaf = { oid: string; mode: string };
export type LeafChange = { path: string; before?: Leaf; after?: Leaf };

type Parsed = Buffer | TreeEntry[] | CommitObject;

/** Reads git objects, and holds new ones in memory until a transaction publishes them. */
export class Objects {
  /** What every isomorphic-git call takes. */
  readonly options: { fs: PromiseFsClient; dir: string; gitdir: string; cache: object };
  readonly staged: Map<string, { deflated: Buffer; parsed?: Parsed }> = new Map();
  readonly #recent = new LRUCache<string, Parsed>({ max: 24 });

  constructor({ fs, dir, gitdir }: RepoPaths) {
    this.options = { fs: forGit(fs), dir, gitdir, cache: {} };
  }

  commit(oid: string): Promise<CommitObject> {
    return this.#read(oid, async () => (await git.readCommit({ ...this.options, oid })).commit);
  }

  async hasCommit(oid: string | undefined): Promise<boolean> {
    try {
      return Boolean(oid && (await this.commit(oid)));
    } catch (error) {
      if (hasCode(error, "NotFoundError")) return false;
      throw error;
    }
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
    this.#recent.set(oid, content);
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
    if (parsed) this.#recent.set(oid, parsed);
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
    this.#recent.set(oid, value);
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
}

export async function readRaw(
  { objects }: { objects: Objects },
  oid: string,
): Promise<{ type: ObjectType; content: Buffer }> {
  const { type, object } = await git.readObject({ ...objects.options, oid, format: "content" });
  return { type: type as ObjectType, content: Buffer.from(object as Uint8Array) };
}

export async function treeOf(objects: Objects, commit: string | undefined): Promise<string | undefined> {
  return commit && (await objects.commit(commit)).tree;
}

export async function findLeaf(
  objects: Objects,
  commit: string | undefined,
  path: string,
): Promise<Leaf | undefined> {
  let entry: TreeEntry | undefined;
  let tree = await treeOf(objects, commit);
  for (const name of path.split("/")) {
    entry = tree ? (await objects.tree(tree)).find((child) => child.path === name) : undefined;
    tree = entry?.type === "tree" ? entry.oid : undefined;
  }
  return entry?.type === "blob" ? entry : undefined;
}

export async function readFileAt(
  objects: Objects,
  commit: string | undefined,
  path: string,
): Promise<Buffer | undefined> {
  const leaf = await findLeaf(objects, commit, path);
  return leaf && objects.blob(leaf.oid);
}

/** The entries of `tree` with the file at `path` set, or removed if `leaf` is undefined. */
export async function withLeaf(
  objects: Objects,
  entries: TreeEntry[],
  path: string,
  leaf?: Leaf,
): Promise<TreeEntry[]> {
  const [name = "", ...rest] = path.split("/");
  const others = entries.filter((entry) => entry.path !== name);
  if (!rest.length)
    return leaf ? [...others, { path: name, type: "blob", oid: leaf.oid, mode: leaf.mode }] : others;
  const folder = entries.find((entry) => entry.path === name && entry.type === "tree");
  const children = await withLeaf(
    objects,
    folder ? await objects.tree(folder.oid) : [],
    rest.join("/"),
    leaf,
  );
  if (!children.length) return others;
  return [...others, { path: name, type: "tree", oid: objects.addTree(children), mode: "040000" }];
}

/** The files that differ between two trees. */
export async function diffTrees(
  objects: Objects,
  from?: string,
  to?: string,
  prefix = "",
): Promise<LeafChange[]> {
  if (from === to) return [];
  const byName = async (tree?: string): Promise<Map<string, TreeEntry>> =>
    new Map((tree ? await objects.tree(tree) : []).map((entry) => [entry.path, entry]));
  const folder = (entry?: TreeEntry): string | undefined => (entry?.type === "tree" ? entry.oid : undefined);
  const file = (entry?: TreeEntry): Leaf | undefined => (entry?.type === "tree" ? undefined : entry);

  const [old, current] = [await byName(from), await byName(to)];
  const changes: LeafChange[] = [];
  for (const name of new Set([...old.keys(), ...current.keys()])) {
    const [before, after] = [file(old.get(name)), file(current.get(name))];
    if (before?.oid !== after?.oid || before?.mode !== after?.mode)
      changes.push({ path: prefix + name, before, after });
    changes.push(
      ...(await diffTrees(objects, folder(old.get(name)), folder(current.get(name)), `${prefix}${name}/`)),
    );
  }
  return changes;
}

// New objects are encoded here, because isomorphic-git's writers take 1 ms each and never fsync.

function wrap(type: ObjectType, content: Uint8Array): { oid: string; wrapped: Buffer } {
  const wrapped = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
  return { oid: hash("sha1", wrapped), wrapped };
}

export function blobId(content: Buffer | undefined): string | undefined {
  return content && wrap("blob", content).oid;
}

function encodeTree(entries: TreeEntry[]): Buffer {
  const sortKey = ({ path, type }: TreeEntry): Buffer => Buffer.from(type === "tree" ? `${path}/` : path);
  return Buffer.concat(
    entries
      .toSorted((a, b) => Buffer.compare(sortKey(a), sortKey(b)))
      .flatMap(({ mode, path, oid }) => [
        Buffer.from(`${mode.replace(/^0/, "")} ${path}\0`),
        Buffer.from(oid, "hex"),
      ]),
  );
}

function encodeCommit({ tree, parent, author, committer, message }: CommitObject): Buffer {
  const parents = parent.map((oid) => `parent ${oid}\n`).join("");
  return Buffer.from(
    `tree ${tree}\n${parents}author ${signature(author)}\ncommitter ${signature(committer)}\n\n${message}`,
  );
}

export function signature({ name, email, timestamp, timezoneOffset }: Person): string {
  const clean = (text: string): string => text.replace(/[<>\p{Cc}]/gu, "").trim();
  const minutes = Math.abs(timezoneOffset);
  const zone = String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, "0");
  return `${clean(name)} <${clean(email)}> ${timestamp} ${timezoneOffset > 0 ? "-" : "+"}${zone}`;
}

export function signedNow(name: string, email: string): Person {
  const now = new Date();
  return {
    name,
    email,
    timestamp: Math.floor(now.getTime() / 1000),
    timezoneOffset: now.getTimezoneOffset(),
  };
}
