import { join } from "node:path";
import type { CommitObject } from "isomorphic-git";
import { read } from "../util/fs.ts";
import type { Person } from "./encode.ts";
import type { Repository } from "./repository.ts";
import { findLeaf, type Leaf, readFileAt, withLeaf } from "./trees.ts";

/** New content, an existing blob, or undefined to delete the file. */
export type Files = Record<string, Buffer | string | Leaf | undefined>;

/** The commits of one transaction, in memory. Nothing reaches the disk until it is published. */
export class Draft {
  readonly repo: Repository;
  readonly ref: string;
  readonly base: string | undefined;
  /** Where the branch will point. It may be set to any commit. */
  tip: string | undefined;
  /** A file under `.git` to delete if, and only if, the transaction succeeds. */
  consumes?: string;
  /** Working files as the plan saw them. Only these may be overwritten when they differ from HEAD. */
  readonly seen: Map<string, Buffer | undefined> = new Map();
  readonly touched: Set<string> = new Set();

  constructor(repo: Repository, ref: string, base: string | undefined) {
    this.repo = repo;
    this.ref = ref;
    this.base = base;
    this.tip = base;
  }

  readWorking(path: string): Buffer | undefined {
    if (!this.seen.has(path)) this.seen.set(path, read(this.repo.fs, join(this.repo.dir, path)));
    return this.seen.get(path);
  }

  read(path: string): Promise<Buffer | undefined> {
    return readFileAt(this.repo.objects, this.tip, path);
  }

  async commit(files: Files, message: string, author: Person, committer: Person = author): Promise<string> {
    const tree = await this.treeWith(this.tip, files);
    const commit: CommitObject = { tree, parent: this.tip ? [this.tip] : [], author, committer, message };
    for (const path of Object.keys(files)) this.touched.add(path);
    this.tip = this.repo.objects.addCommit(commit);
    return this.tip;
  }

  /** The tree of `commit`, with `files` changed. */
  async treeWith(commit: string | undefined, files: Files): Promise<string> {
    const { objects } = this.repo;
    let entries = commit ? await objects.tree((await objects.commit(commit)).tree) : [];
    for (const [path, file] of Object.entries(files)) {
      const content = typeof file === "string" ? Buffer.from(file) : file;
      const leaf = Buffer.isBuffer(content)
        ? { oid: objects.addBlob(content), mode: (await findLeaf(objects, commit, path))?.mode ?? "100644" }
        : content;
      entries = await withLeaf(objects, entries, path, leaf);
    }
    return objects.addTree(entries);
  }
}
