import type { Stats } from "node:fs";
import { join } from "node:path";
import { GitIndexManager } from "isomorphic-git/managers";
import { FileSystem } from "isomorphic-git/models";
import { SoulError } from "../util/errors.ts";
import { stat } from "../util/fs.ts";
import { Busy } from "./busy.ts";
import { scratch } from "./intent.ts";
import type { Repository } from "./repository.ts";
import { diffTrees, type LeafChange } from "./trees.ts";

/** The part of isomorphic-git's index that we use. */
export type Index = {
  entriesMap: Map<string, { oid: string; mode: number }>;
  unmergedPaths: string[];
  insert(entry: { filepath: string; oid: string; stats: Partial<Stats> }): void;
  delete(entry: { filepath: string }): void;
  toObject(): Promise<Buffer>;
};

/** Between writing the index and committing it, git briefly holds no lock. */
const GIT_WINDOW_MS = 1500;

/** Reads the index. A missing one is rebuilt from `tree`, or the next commit would delete every other file. */
export async function readIndex(repo: Repository, tree: string | undefined): Promise<Index> {
  const { fs, gitdir, objects } = repo;
  const options = { fs: new FileSystem(objects.options.fs), gitdir, cache: {} };
  const index: Index = await GitIndexManager.acquire(options, (acquired) => acquired);
  if (!stat(fs, join(gitdir, "index"))) {
    for (const change of await diffTrees(objects, undefined, tree)) stage(index, change);
  }
  return index;
}

export function stage(index: Index, { path, after }: LeafChange, stats?: Stats): void {
  const unknown = { ctime: new Date(0), mtime: new Date(0), dev: 0, ino: 0, uid: 0, gid: 0, size: 0 };
  const mode = Number.parseInt(after?.mode ?? "", 8);
  if (after) index.insert({ filepath: path, oid: after.oid, stats: { ...unknown, ...stats, mode } });
  else index.delete({ filepath: path });
}

/** Throws if the index shows git in the middle of something. A file that was merely left staged is no obstacle. */
export async function checkIndex(repo: Repository, index: Index, tree: string | undefined): Promise<void> {
  const { fs, gitdir, objects } = repo;
  const [unmerged] = index.unmergedPaths;
  if (unmerged) throw new Busy(`${unmerged} has a conflict. Resolve it, then run \`git add\`.`);
  // isomorphic-git decodes names, so it would write this one back as another.
  const misread = [...index.entriesMap.keys()].find((path) => path.includes("\uFFFD"));
  if (misread) {
    throw new SoulError(
      "UNSUPPORTED",
      `The name of ${misread} isn't UTF-8. Rename it with \`git mv\`, and commit.`,
    );
  }

  const age = Date.now() - (stat(fs, join(gitdir, "index"))?.mtimeMs ?? 0);
  if (Math.abs(age) > GIT_WINDOW_MS && !stat(fs, join(gitdir, "MERGE_MSG"))) return;
  const files = await diffTrees(objects, undefined, tree);
  const matchesHead =
    files.length === index.entriesMap.size &&
    files.every(({ path, after }) => index.entriesMap.get(path)?.oid === after?.oid);
  if (!matchesHead)
    throw new Busy("git is about to commit. Finish with `git commit`, or undo with `git reset`.");
}

/** Writes the next index to a scratch file, and keeps the present one for undoing. */
export async function writeIndex(repo: Repository, index: Index, updates: LeafChange[]): Promise<string> {
  const { fs, dir, gitdir } = repo;
  for (const update of updates) stage(index, update, stat(fs, join(dir, update.path)));
  const [current, next] = [join(gitdir, "index"), scratch(repo, "index")];
  fs.writeFileSync(next, await index.toObject());

  // Git trusts an entry that is older than the index. With a new mtime, it would miss an edit made this second.
  const mtime = stat(fs, current)?.mtime;
  fs.utimesSync(next, mtime ?? new Date(1000), mtime ?? new Date(1000));
  if (mtime) fs.linkSync(current, scratch(repo, "old-index"));
  else fs.writeFileSync(scratch(repo, "no-index"), "");
  return next;
}
