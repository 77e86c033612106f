import { setImmediate as nextTick } from "node:timers/promises";
import git from "isomorphic-git";
import type { ObjectType } from "./encode.ts";
import { type Commit, shallowCommits } from "./history.ts";
import type { Repository } from "./repository.ts";

/** `from` and all its ancestors in the order of `git log`, on both sides of any merge. */
export async function* newestFirst(repo: Repository, from: string | undefined): AsyncGenerator<Commit> {
  const [shallow, met, pace] = [shallowCommits(repo), new Set<string>(), pacer()];
  const queue: Commit[] = [];
  const meet = async (oid: string): Promise<void> => {
    if (met.has(oid)) return;
    met.add(oid);
    const commit = await repo.objects.commit(oid);
    queue.push({ ...commit, oid, parent: shallow.has(oid) ? [] : commit.parent });
    queue.sort((a, b) => b.committer.timestamp - a.committer.timestamp);
  };
  if (from) await meet(from);
  for (let commit = queue.shift(); commit; commit = queue.shift()) {
    yield commit;
    for (const parent of commit.parent) await meet(parent);
    await pace();
  }
}

export async function readRaw(repo: Repository, oid: string): Promise<{ type: ObjectType; content: Buffer }> {
  const { type, object } = await git.readObject({ ...repo.objects.options, oid, format: "content" });
  return { type: type as ObjectType, content: Buffer.from(object as Uint8Array) };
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
