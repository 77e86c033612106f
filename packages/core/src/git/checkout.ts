import type { Stats } from "node:fs";
import { dirname, join } from "node:path";
import { GitIndexManager } from "isomorphic-git/managers";
import { FileSystem } from "isomorphic-git/models";
import { linkOnTheWay, linkProblem } from "../gitdir/links.ts";
import { SoulError } from "../util/errors.ts";
import {
  backUp,
  ifExists,
  lstat,
  type RepoPaths,
  read,
  remove,
  rename,
  sameBytes,
  stat,
  within,
} from "../util/fs.ts";
import { Busy } from "./busy.ts";
import { scratch } from "./intent.ts";
import { blobId, diffTrees, findLeaf, type LeafChange, treeOf } from "./objects.ts";
import type { Draft, Repository } from "./repository.ts";

// The steps of `publish` that bring the working files and the index in line with a draft.

/** A file that a transaction changes, with what the working tree has and what it should have. */
export type Update = LeafChange & { have?: Buffer; want?: Buffer; mode?: number };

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

/** Lists the files to change. Throws rather than overwrite an edit that the draft has not seen. */
export async function planCheckout(draft: Draft): Promise<Update[]> {
  const { objects } = draft.repo;
  const changes = await diffTrees(
    objects,
    await treeOf(objects, draft.base),
    await treeOf(objects, draft.tip),
  );
  // A change can undo a hand edit, leaving HEAD as it was but not the working file.
  for (const path of draft.touched) {
    if (changes.some((change) => change.path === path)) continue;
    const leaf = await findLeaf(objects, draft.tip, path);
    changes.push({ path, before: leaf, after: leaf });
  }

  const updates: Update[] = [];
  for (const change of changes) {
    const mode = checkPath(draft.repo, change);
    const wasSeen = draft.seen.has(change.path);
    const have = draft.readWorking(change.path);
    const isUncommitted = ![undefined, change.before?.oid, change.after?.oid].includes(blobId(have));
    if (isUncommitted && !wasSeen)
      throw new Busy(`${change.path} has uncommitted changes. Commit or stash them.`);
    updates.push({ ...change, have, want: change.after && (await objects.blob(change.after.oid)), mode });
  }
  return updates;
}

/** Returns the file's present permissions. A remote chooses these paths, so none may lead out of the folder. */
function checkPath(place: RepoPaths, { path, before, after }: LeafChange): number | undefined {
  const isInside = !path.split("/").some((name) => /^(\.{0,2}|\.git[. ]*|git~1)$|\\/i.test(name));
  const link = isInside && linkOnTheWay(place, path);
  if (link) throw linkProblem(place, link);
  if (isInside && [before, after].every((leaf) => !leaf || leaf.mode.startsWith("100")))
    return lstat(place.fs, join(place.dir, path))?.mode;
  throw new SoulError(
    "UNSUPPORTED",
    `${path} is a link or not a plain file, and git-soul won't write it. Commit a plain file in its place.`,
  );
}

/** Writes the new contents to scratch files, and returns their paths for flushing. */
export function prepareFiles(draft: Draft, updates: Update[]): string[] {
  const { fs, stateDir, objects } = draft.repo;
  return updates.flatMap(({ path, before, after, have, want, mode }, number) => {
    const written: string[] = [];
    const oid = blobId(have);
    if (have && oid && oid !== before?.oid && !objects.staged.has(oid)) {
      const copy = join(stateDir, "rescued", `${oid.slice(0, 8)}-${path.replaceAll("/", "-")}`);
      within(fs, dirname(copy), () => fs.writeFileSync(copy, have, { mode: 0o600 }));
      written.push(copy, dirname(copy));
    }
    if (!want) return written;
    const next = scratch(draft.repo, `new-${number}`);
    fs.writeFileSync(next, want, { mode: after?.mode === "100755" ? 0o777 : 0o666 });
    if (mode && before?.mode === after?.mode) fs.chmodSync(next, mode & 0o777);
    return [...written, next];
  });
}

/** Swaps the prepared files in, keeping a link to each old one for undoing. */
export function replaceFiles(place: RepoPaths, updates: Update[]): void {
  const { fs, dir } = place;
  for (const [number, { path, have, want }] of updates.entries()) {
    const [working, old] = [join(dir, path), scratch(place, `old-${number}`)];
    const checkUnchanged = (file: string): void => {
      if (!sameBytes(read(fs, file), have)) throw new Busy(`${path} keeps changing.`);
    };
    checkUnchanged(working);
    ifExists(() => backUp(fs, working, old));
    if (want) within(fs, dirname(working), () => rename(fs, scratch(place, `new-${number}`), working));
    else remove(fs, working);
    // An editor that saved in the meantime wrote to the old file, which the undo puts back.
    checkUnchanged(old);
  }
}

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

function stage(index: Index, { path, after }: LeafChange, stats?: Stats): void {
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
  if (mtime) backUp(fs, current, scratch(repo, "old-index"));
  else fs.writeFileSync(scratch(repo, "no-index"), "");
  return next;
}

/** A version that exists only in the index would be lost. */
export function checkNotStaged(index: Index, { path, before, have }: Update): void {
  const staged = index.entriesMap.get(path)?.oid;
  if (staged !== before?.oid && staged !== blobId(have)) {
    throw new Busy(`a version of ${path} is staged. Commit it, or run \`git restore --staged ${path}\`.`);
  }
}
