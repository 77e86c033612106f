import { createHash } from "node:crypto";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import type { CommitObject } from "isomorphic-git";
import { LRUCache } from "lru-cache";
import { SoulError } from "../util/errors.ts";
import { list, type RepoPaths, read } from "../util/fs.ts";
import { applyDelta } from "./delta.ts";
import type { ObjectType, Person } from "./objects.ts";
import { Pack, type PackWriter, packFolder, type RawObject, type Stored } from "./pack.ts";

/** A file or folder in a tree. `offset` is where the tree has its id. */
type TreeItem = { name: string; oid: string; isFolder: boolean; offset: number };

const FOLDER = 0o40000;
export const SUBMODULE = 0o160000;

/** Every object in a repository, whether or not a ref reaches it, for a job that reads all of history. */
export class BulkObjects {
  /** By name, without the extension. */
  readonly packs: Map<string, Pack> = new Map();
  /** New objects, which only `copyInto` can store. */
  readonly added: Map<string, RawObject> = new Map();
  readonly #repo: RepoPaths;
  /** Commits, trees and tags are small, and all are kept. Of the files, only the recent ones fit. */
  readonly #small = new Map<string, RawObject>();
  readonly #trees = new Map<string, TreeItem[]>();
  readonly #blobs = new LRUCache<string, RawObject>({
    max: 128,
    maxSize: 256 * 1024 * 1024,
    sizeCalculation: ({ content }) => content.length + 1,
    dispose: ({ content }) => this.#buffers.giveBack(content),
  });
  readonly #buffers = new BufferPool();
  /** They are small, and each is needed several times. */
  readonly #deltas = new Map<string, Stored>();

  constructor(repo: RepoPaths) {
    this.#repo = repo;
    this.#findPacks();
  }

  ids(): Set<string> {
    const packed = [...this.packs.values()].flatMap(({ offsets }) => [...offsets.keys()]);
    // Git leaves temporary files among the loose objects.
    const loose = [...looseObjects(this.#repo).keys()].filter((name) => /^[0-9a-f]{40}$/.test(name));
    return new Set([...packed, ...loose]);
  }

  /** A file's content is only lent: later reads reuse its memory. */
  read(oid: string): RawObject {
    const known = this.added.get(oid) ?? this.#small.get(oid) ?? this.#blobs.get(oid);
    if (known) return known;
    // A repack may have just moved it.
    const stored = this.#deltas.get(oid) ?? this.#load(oid) ?? (this.#findPacks() && this.#load(oid));
    if (!stored) throw new SoulError("UNSUPPORTED", `The git object ${oid} is missing. Run \`git fsck\`.`);
    if ("delta" in stored) this.#deltas.set(oid, stored);
    const object = "delta" in stored ? this.#patched(stored.base, stored.delta) : stored;
    (object.type === "blob" ? this.#blobs : this.#small).set(oid, object);
    return object;
  }

  add(type: ObjectType, content: Buffer): string {
    const oid = createHash("sha1").update(`${type} ${content.length}\0`).update(content).digest("hex");
    this.added.set(oid, { type, content });
    return oid;
  }

  async commit(oid: string): Promise<CommitObject> {
    const { headers, message } = splitHeaders(this.read(oid).content);
    const [tree = "", ...parent] = linksIn(headers);
    const [author, committer] = [personIn(headers, /^author .*/m), personIn(headers, /^committer .*/m)];
    return { tree, parent, author, committer, message: message.toString() };
  }

  /** Submodules are left out, since their commits are in another repository. */
  tree(oid: string): TreeItem[] {
    const known = this.#trees.get(oid);
    if (known) return known;
    const { content } = this.read(oid);
    const items: TreeItem[] = [];
    for (let start = 0, offset = 0; start < content.length; start = offset + 20) {
      offset = content.indexOf(0, start) + 1;
      const line = content.toString("utf8", start, offset - 1);
      const [mode, name] = [Number.parseInt(line, 8), line.slice(line.indexOf(" ") + 1)];
      const id = content.toString("hex", offset, offset + 20);
      if (mode !== SUBMODULE) items.push({ name, oid: id, isFolder: mode === FOLDER, offset });
    }
    this.#trees.set(oid, items);
    return items;
  }

  /** The id of `tree` with the files at `paths` replaced by what `change` makes of their ids. */
  mapFiles(
    tree: string,
    paths: readonly string[],
    change: (path: string, oid: string) => string,
    folder = "",
  ): string {
    let content: Buffer | undefined;
    for (const { name, oid, isFolder, offset } of this.tree(tree)) {
      const path = folder + name;
      let next = oid;
      if (!isFolder && paths.includes(path)) next = change(path, oid);
      if (isFolder && paths.some((wanted) => wanted.startsWith(`${path}/`)))
        next = this.mapFiles(oid, paths, change, `${path}/`);
      if (next === oid) continue;
      content ??= Buffer.from(this.read(tree).content);
      content.write(next, offset, "hex");
    }
    return content ? this.add("tree", content) : tree;
  }

  /** What `roots` reach, apart from what is `seen` already. Each object is then added to `seen`. */
  *reachable(roots: string[], seen: Set<string>): Generator<{ oid: string; path: string }> {
    const stack = roots.map((oid) => ({ oid, path: "", isFile: false }));
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (seen.has(next.oid)) continue;
      seen.add(next.oid);
      yield next;
      if (next.isFile) continue;
      const { type, content } = this.read(next.oid);
      if (type === "tree") {
        for (const { oid, name, isFolder } of this.tree(next.oid))
          stack.push({ oid, path: `${next.path}/${name}`, isFile: !isFolder });
      } else if (type !== "blob") {
        // A commit's tree comes before its parents, which keeps the versions of a file in order.
        const links = linksIn(splitHeaders(content).headers).reverse();
        for (const oid of links) stack.push({ oid, path: "", isFile: false });
      }
    }
  }

  /** Puts what is `reachable` into a pack. */
  copyInto(pack: PackWriter, roots: string[], seen: Set<string>): void {
    for (const { oid, path } of this.reachable(roots, seen)) pack.add(oid, this.read(oid), path);
  }

  #patched(base: string, delta: Buffer): RawObject {
    const { type, content } = this.read(base);
    return {
      type,
      content: applyDelta(content, delta, type === "blob" ? this.#buffers.take : Buffer.allocUnsafe),
    };
  }

  #load(oid: string): Stored | undefined {
    // Always in the same order, since two packs may each store an object as a delta of the other.
    for (const pack of this.packs.values()) {
      const object = pack.read(oid);
      if (object) return object;
    }
    const file = read(this.#repo.fs, join(this.#repo.gitdir, "objects", oid.slice(0, 2), oid.slice(2)));
    if (!file) return undefined;
    const wrapped = inflateSync(file);
    const type = wrapped.toString("latin1", 0, wrapped.indexOf(" ")) as ObjectType;
    // The copy lets go of zlib's 16 KiB buffer.
    return { type, content: Buffer.from(wrapped.subarray(wrapped.indexOf(0) + 1)) };
  }

  /** Returns whether there were new ones. */
  #findPacks(): boolean {
    const [{ fs }, folder, before] = [this.#repo, packFolder(this.#repo), this.packs.size];
    for (const file of list(fs, folder)) {
      const name = /^([^.].*)\.idx$/.exec(file)?.[1];
      if (!name || this.packs.has(name)) continue;
      const [index, bytes] = [read(fs, join(folder, file)), read(fs, join(folder, `${name}.pack`))];
      if (index && bytes) this.packs.set(name, new Pack(index, bytes));
    }
    return this.packs.size > before;
  }
}

/** With a new buffer for each version of a large file, half of the time would go on collecting garbage. */
class BufferPool {
  readonly #own = new WeakSet<ArrayBufferLike>();
  /** By size, which is a power of two. */
  readonly #free = new Map<number, ArrayBufferLike[]>();

  readonly take = (length: number): Buffer => {
    const size = 2 ** (32 - Math.clz32(length));
    const memory = this.#free.get(size)?.pop() ?? new ArrayBuffer(size);
    this.#own.add(memory);
    return Buffer.from(memory, 0, length);
  };

  giveBack({ buffer }: Buffer): void {
    if (!this.#own.has(buffer)) return;
    const free = this.#free.get(buffer.byteLength) ?? [];
    free.push(buffer);
    this.#free.set(buffer.byteLength, free);
  }
}

/** The path of each loose object, by id. */
export function looseObjects({ fs, gitdir }: RepoPaths): Map<string, string> {
  const paths = new Map<string, string>();
  for (const folder of list(fs, join(gitdir, "objects")).filter((name) => /^[0-9a-f]{2}$/.test(name))) {
    for (const name of list(fs, join(gitdir, "objects", folder)))
      paths.set(folder + name, join(gitdir, "objects", folder, name));
  }
  return paths;
}

/** The parts of a commit or a tag. The headers have a character for each byte, so they can be written back. */
export function splitHeaders(content: Buffer): { headers: string; message: Buffer } {
  const gap = content.indexOf("\n\n");
  const end = gap < 0 ? content.length - 1 : gap;
  return { headers: content.toString("latin1", 0, end), message: content.subarray(end + 2) };
}

/** A commit's tree and then its parents, or a tag's target. */
export function linksIn(headers: string): string[] {
  return headers.match(/^(?:tree|parent|object) \w{40}$/gm)?.map((line) => line.slice(-40)) ?? [];
}

function personIn(headers: string, header: RegExp): Person {
  const line = Buffer.from(header.exec(headers)?.[0] ?? "", "latin1").toString();
  const [, name = "", email = "", time = 0, zone = 0] = / (.*?) ?<(.*)> (\d+) ([+-]\d+)/.exec(line) ?? [];
  const timezoneOffset = -(Math.trunc(Number(zone) / 100) * 60 + (Number(zone) % 100));
  return { name, email, timestamp: Number(time), timezoneOffset };
}
