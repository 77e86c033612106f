import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import git, { type CommitObject } from "isomorphic-git";
import { hasCode, SoulError } from "../util/errors.ts";
import { read, readText, stat } from "../util/fs.ts";
import type { Repository } from "./repository.ts";

export type Commit = CommitObject & { oid: string };

/** `ref` is absent when HEAD is detached, and `oid` when the branch has no commit yet. */
export type Head = { ref?: string; oid?: string };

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
export function shallowCommits({ fs, gitdir }: Repository): Set<string> {
  const path = join(gitdir, "shallow");
  return new Set(stat(fs, path) ? readText(fs, path).split("\n").filter(Boolean) : []);
}

/** `from` and its first parents, newest first. */
export async function* ancestry(repo: Repository, from: string | undefined): AsyncGenerator<Commit> {
  const shallow = shallowCommits(repo);
  for (let oid = from, count = 1; oid; count++) {
    const commit = await repo.objects.commit(oid);
    const parent = shallow.has(oid) ? [] : commit.parent;
    yield { ...commit, oid, parent };
    oid = parent[0];
    // Reads are synchronous underneath, so a long walk has to make room for timers and requests.
    if (count % 200 === 0) await nextTick();
  }
}

export async function readCommit(repo: Repository, oid: string): Promise<Commit> {
  return (await ancestry(repo, oid).next()).value;
}

/** The commit that `name` stands for: an id, the start of one, or HEAD with any `~n`. */
export async function resolveCommit(repo: Repository, name: string): Promise<string | undefined> {
  const relative = /^HEAD(?:[~^](\d*))?$/.exec(name);
  if (relative) {
    let steps = relative[1] === undefined ? 0 : Number(relative[1] || 1);
    for await (const { oid } of ancestry(repo, (await readHead(repo)).oid)) if (steps-- === 0) return oid;
  }
  if (!/^[0-9a-f]{4,40}$/.test(name)) return undefined;
  try {
    const oid = await git.expandOid({ ...repo.objects.options, oid: name });
    return (await git.readCommit({ ...repo.objects.options, oid })).oid;
  } catch (error) {
    if (hasCode(error, "NotFoundError", "ObjectTypeError")) return undefined;
    throw error;
  }
}
