import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import git, { type CommitObject } from "isomorphic-git";
import { hasCode, SoulError } from "../util/errors.ts";
import { type RepoPaths, read, readText, stat } from "../util/fs.ts";
import type { Repository } from "./repository.ts";

export type Commit = CommitObject & { oid: string };

/** `ref` is absent when HEAD is detached, and `oid` when the branch has no commit yet. */
export type Head = { ref?: string; oid?: string };

/** As much of a repository as a walk needs. */
type Walkable = RepoPaths & { objects: { commit(oid: string): Promise<CommitObject> } };

const OID = /^[0-9a-f]{40}$/;

export function readHead(repo: Repository): Promise<Head> {
  return follow(repo, readText(repo.fs, join(repo.gitdir, "HEAD")));
}

/** Follows symbolic refs to the branch that a commit would move. Git, too, stops at five. */
async function follow(repo: Repository, value: string, depth = 5): Promise<Head> {
  const { fs, gitdir } = repo;
  if (OID.test(value.trim())) return { oid: value.trim() };
  const ref = /^ref: ([^\r\n]+)/.exec(value)?.[1];
  if (!ref || !depth) return {};

  // `git gc` packs a ref before it deletes the file, so in this order one of the two has it.
  const loose = read(fs, join(gitdir, ref))?.toString();
  if (loose === undefined) {
    const packed = readText(fs, join(gitdir, "packed-refs")).split("\n");
    return { ref, oid: packed.find((line) => line.slice(40) === ` ${ref}`)?.slice(0, 40) };
  }
  const head = await follow(repo, loose, depth - 1);
  if (head.ref || head.oid) return { ref, ...head };
  // Taking this for a new branch, or for its older packed value, would orphan history.
  throw new SoulError(
    "UNSUPPORTED",
    `.git/${ref} is damaged. Put the last commit id from .git/logs/HEAD into it.`,
  );
}

/** The commits at which a shallow clone's history is cut off. */
export function shallowCommits({ fs, gitdir }: RepoPaths): Set<string> {
  const path = join(gitdir, "shallow");
  return new Set(stat(fs, path) ? readText(fs, path).split("\n").filter(Boolean) : []);
}

/**
 * `from` and its ancestors, newest first as in `git log`. At a merge it follows the first parent, or with
 * `allParents` every one. The commit `stopAt` is given with no parents, like the last of a shallow clone.
 */
export async function* ancestry(
  repo: Walkable,
  from: string | undefined,
  { allParents = false, stopAt }: { allParents?: boolean; stopAt?: string } = {},
): AsyncGenerator<Commit> {
  const shallow = shallowCommits(repo);
  const pace = pacer();
  const met = new Set<string>();
  const queue: Commit[] = [];
  const meet = async (oid: string): Promise<void> => {
    if (met.has(oid)) return;
    met.add(oid);
    const commit = await repo.objects.commit(oid);
    queue.push({ ...commit, oid, parent: oid === stopAt || shallow.has(oid) ? [] : commit.parent });
    queue.sort((a, b) => b.committer.timestamp - a.committer.timestamp);
  };
  if (from) await meet(from);
  for (let commit = queue.shift(); commit; commit = queue.shift()) {
    yield commit;
    for (const parent of allParents ? commit.parent : commit.parent.slice(0, 1)) await meet(parent);
    await pace();
  }
}

/** All of `tip`'s history by id, with each commit after its parents, whatever their clocks said. */
export async function parentsFirst(
  repo: Walkable,
  tip: string | undefined,
  stopAt?: string,
): Promise<Map<string, Commit>> {
  const commits = new Map<string, Commit>();
  for await (const commit of ancestry(repo, tip, { allParents: true, stopAt }))
    commits.set(commit.oid, commit);

  const sorted = new Map<string, Commit>();
  // A stack of its own, because history is deeper than the call stack.
  const stack = tip ? [tip] : [];
  for (let oid = stack.at(-1); oid; oid = stack.at(-1)) {
    const commit = commits.get(oid) as Commit;
    const waitsFor = commit.parent.find((parent) => !sorted.has(parent));
    if (waitsFor) stack.push(waitsFor);
    else sorted.set(stack.pop() as string, commit);
  }
  return sorted;
}

export async function readCommit(repo: Repository, oid: string): Promise<Commit> {
  return (await ancestry(repo, oid).next()).value;
}

/** The commit that `name` stands for: HEAD, an id or the start of one, and then any `~n` and `^n`, as in git. */
export async function resolveCommit(repo: Repository, name: string): Promise<string | undefined> {
  const [, start, steps = ""] = /^(HEAD|[0-9a-f]{4,40})((?:[~^]\d*)*)$/.exec(name) ?? [];
  let oid = start === "HEAD" ? (await readHead(repo)).oid : start && (await expandId(repo, start));
  for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
    const number = Number(digits || 1);
    // `~3` is the first parent three times over, and `^3` is the third parent.
    const [times, parent] = sign === "~" || number === 0 ? [number, 0] : [1, number - 1];
    for (let step = 0; oid && step < times; step++) oid = (await readCommit(repo, oid)).parent[parent];
  }
  return oid;
}

async function expandId(repo: Repository, start: string): Promise<string | undefined> {
  try {
    const oid = await git.expandOid({ ...repo.objects.options, oid: start });
    return (await git.readCommit({ ...repo.objects.options, oid })).oid;
  } catch (error) {
    if (hasCode(error, "NotFoundError", "ObjectTypeError")) return undefined;
    throw error;
  }
}

/** Call the result after each step of a long job. Reads are synchronous underneath, so it makes room for timers. */
export function pacer(onProgress?: (done: number) => void): () => Promise<void> {
  let done = 0;
  return async () => {
    if (++done % 100) return;
    onProgress?.(done);
    await nextTick();
  };
}
