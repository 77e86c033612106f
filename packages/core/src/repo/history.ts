import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import git, { type CommitObject } from "isomorphic-git";
import { hasCode, SoulError } from "../errors.ts";
import { readText, stat } from "./fs.ts";
import type { Repository } from "./repository.ts";

export type Commit = CommitObject & { oid: string };

/** `ref` is absent when HEAD is detached, and `oid` when the branch has no commit yet. */
export type Head = { ref?: string; oid?: string };

const OID = /^[0-9a-f]{40}$/;

export async function readHead({ fs, gitdir, objects }: Repository): Promise<Head> {
  const head = readText(fs, join(gitdir, "HEAD")).trim();
  if (OID.test(head)) return { oid: head };
  const ref = /^ref: (.+)/.exec(head)?.[1];
  if (!ref) return {};
  const loose = stat(fs, join(gitdir, ref)) && readText(fs, join(gitdir, ref)).trim();
  if (loose && OID.test(loose)) return { ref, oid: loose };
  try {
    return { ref, oid: await git.resolveRef({ ...objects.options, ref }) };
  } catch (error) {
    if (!hasCode(error, "NotFoundError")) throw error;
    if (loose === undefined) return { ref };
    // Taking this for a new branch would orphan all history.
    throw new SoulError(
      "UNSUPPORTED",
      `.git/${ref} is damaged. Put the last commit id from .git/logs/HEAD into it.`,
    );
  }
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
