import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import git from "isomorphic-git";
import { SoulError } from "../errors.ts";
import type { ObjectType } from "./encode.ts";
import { flush, list, readText, remove, stat } from "./fs.ts";
import { readHead, shallowCommits } from "./history.ts";
import { readIndex } from "./index-file.ts";
import { takeLock } from "./lock.ts";
import { placeStaged, writeStaged } from "./loose.ts";
import { takeGitLocks } from "./publish.ts";
import type { Repository } from "./repository.ts";
import { replaceFile } from "./settings.ts";
import { treeOf } from "./trees.ts";

/** Files in which git keeps old commit ids, messages or content. */
const TRACES = [
  "logs",
  "rr-cache",
  "lost-found",
  "objects/info/commit-graph",
  "objects/info/commit-graphs",
  "objects/info/packs",
];
const TRACE_NAMES = /^(\w+_HEAD|\w+_MSG|\w+_EDITMSG|AUTO_MERGE)/;

export async function listRefs({ objects }: Repository): Promise<Map<string, string>> {
  const refs = new Map<string, string>();
  for (const name of await git.listRefs({ ...objects.options, filepath: "refs" })) {
    const ref = `refs/${name}`;
    const value = /\.lock$|\^\{\}$/.test(ref)
      ? ""
      : await git.resolveRef({ ...objects.options, ref, depth: 2 });
    // A symbolic ref follows its target.
    if (/^[0-9a-f]{40}$/.test(value)) refs.set(ref, value);
  }
  return refs;
}

/** Throws if history is held somewhere that a rewrite can't reach, or that a sweep would destroy. */
export async function checkErasable(repo: Repository): Promise<void> {
  const refuse = (problem: string): never => {
    throw new SoulError("UNSUPPORTED", `History can't be erased while this repository ${problem}`);
  };
  if ((await listRefs(repo)).has("refs/stash"))
    refuse("has a stash. Run `git stash pop` or `git stash clear`.");
  if (list(repo.fs, join(repo.gitdir, "worktrees")).length)
    refuse("has other worktrees. See `git worktree remove`.");
  if (shallowCommits(repo).size) refuse("is a shallow clone. Run `git fetch --unshallow`.");
}

/** A packed ref that a loose one overrides would be left pointing at nothing. */
async function dropShadowedRefs(repo: Repository): Promise<void> {
  const path = join(repo.gitdir, "packed-refs");
  const packed = readText(repo.fs, path);
  const current = packed.replace(/^\w{40} (.+)\n(\^\w{40}\n)?/gm, (lines, ref: string) =>
    stat(repo.fs, join(repo.gitdir, ref)) ? "" : lines,
  );
  if (current !== packed) await replaceFile(repo, path, current);
}

export async function storeStaged(repo: Repository): Promise<void> {
  await flush(repo.fs, writeStaged(repo));
  await flush(repo.fs, placeStaged(repo));
}

/**
 * Destroys every reflog, and every object that no ref or index entry reaches.
 * What is kept is safely stored before anything goes, so it can be interrupted and run again.
 */
export async function sweep(repo: Repository, onProgress?: (objects: number) => void): Promise<void> {
  const { fs, gitdir, objects } = repo;
  const store = join(gitdir, "objects");
  const packing = await takeLock(fs, repo.packer.lockPath);
  try {
    await repo.exclusively(async (lock) => {
      takeGitLocks(repo, lock);
      await checkErasable(repo);
      const kept = await unpackReachable(repo, onProgress);
      const traces = [...TRACES, ...list(fs, gitdir).filter((name) => TRACE_NAMES.test(name))];
      for (const trace of traces) fs.rmSync(join(gitdir, trace), { recursive: true, force: true });

      await dropShadowedRefs(repo);

      // Git finds a pack by its index, so the indexes go first.
      const isIndex = (name: string): number => Number(/idx$|index$/.test(name));
      for (const name of list(fs, join(store, "pack")).sort((a, b) => isIndex(b) - isIndex(a))) {
        remove(fs, join(store, "pack", name));
      }
      for (const folder of list(fs, store).filter((name) => name.length === 2)) {
        for (const name of list(fs, join(store, folder))) {
          if (!kept.has(folder + name)) remove(fs, join(store, folder, name));
        }
      }
      objects.dropCache();
    });
  } finally {
    packing.release();
  }
}

async function unpackReachable(
  repo: Repository,
  onProgress?: (objects: number) => void,
): Promise<Set<string>> {
  const { fs, gitdir, objects } = repo;
  const head = await readHead(repo);
  const index = await readIndex(repo, await treeOf(objects, head.oid));
  const staged = [...index.entriesMap.values()].filter(({ mode }) => mode !== 0o160000).map(({ oid }) => oid);
  const reached = new Set([...(await listRefs(repo)).values(), ...(head.oid ? [head.oid] : [])]);
  const blobs = new Set(staged);

  const keep = async (oid: string, type: ObjectType | "unknown"): Promise<void> => {
    const isLoose = stat(fs, join(gitdir, "objects", oid.slice(0, 2), oid.slice(2)));
    if (isLoose && type === "blob") return;
    const stored = await git.readObject({ ...objects.options, oid, format: "content" });
    const content = Buffer.from(stored.object as Uint8Array);
    if (!isLoose) objects.add(stored.type as ObjectType, content);
    if (objects.staged.size >= 500) await storeStaged(repo);

    if (stored.type === "tree") {
      for (const entry of await objects.tree(oid)) {
        if (entry.type !== "commit") (entry.type === "tree" ? reached : blobs).add(entry.oid);
      }
    } else if (stored.type !== "blob") {
      const headers = content.toString("latin1", 0, content.indexOf("\n\n"));
      for (const [, target = ""] of headers.matchAll(/^(?:tree|parent|object) (\w{40})$/gm))
        reached.add(target);
    }
  };

  let count = 0;
  for (const [oids, type] of [
    [reached, "unknown"],
    [blobs, "blob"],
  ] as const) {
    for (const oid of oids) {
      await keep(oid, type);
      if (++count % 200 === 0) await nextTick(onProgress?.(count));
    }
  }
  await storeStaged(repo);
  return new Set([...reached, ...blobs]);
}
