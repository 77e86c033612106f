import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import git from "isomorphic-git";
import { list, type RepoPaths } from "../util/fs.ts";
import type { ObjectType } from "./encode.ts";
import { type Commit, readHead, shallowCommits } from "./history.ts";
import { readIndex } from "./index-file.ts";
import type { Repository } from "./repository.ts";
import { treeOf } from "./trees.ts";

// The whole repository at once: every ref, and every object whether or not a ref reaches it.

const SUBMODULE = 0o160000;
/** In a pack's index, the ids follow a header and 256 running counts. */
const IDS_OFFSET = 8 + 256 * 4;

/** Every branch and tag. A symbolic ref is left out, since it follows its target. */
export async function listRefs({ objects }: Repository): Promise<Map<string, string>> {
  const refs = new Map<string, string>();
  for (const name of await git.listRefs({ ...objects.options, filepath: "refs" })) {
    const ref = `refs/${name}`;
    if (/\.lock$|\^\{\}$/.test(ref)) continue;
    const value = await git.resolveRef({ ...objects.options, ref, depth: 2 });
    if (/^[0-9a-f]{40}$/.test(value)) refs.set(ref, value);
  }
  return refs;
}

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

/** The parts of an annotated tag, less any signature. */
export function splitTag(content: Buffer): { target: string; headers: string; message: string } {
  const tag = content.toString().replace(/^-----BEGIN \w+ SIGNATURE[\s\S]*/m, "");
  const [headers = ""] = tag.split("\n\n", 1);
  return {
    target: headers.slice("object ".length).slice(0, 40),
    headers,
    message: tag.slice(headers.length),
  };
}

/** Every object that a ref, HEAD or the index reaches. */
export async function* reachableObjects(repo: Repository): AsyncGenerator<string> {
  const { objects } = repo;
  const head = await readHead(repo);
  const index = await readIndex(repo, await treeOf(objects, head.oid));
  const staged = [...index.entriesMap.values()].filter(({ mode }) => mode !== SUBMODULE);
  const found = new Set(staged.map(({ oid }) => oid));
  yield* found;

  // Newest first and a commit at a time, which is the order that packs are built to be read in.
  const stack = [...(await listRefs(repo)).values(), ...(head.oid ? [head.oid] : [])];
  for (let oid = stack.pop(); oid; oid = stack.pop()) {
    if (found.has(oid)) continue;
    found.add(oid);
    yield oid;
    const stored = await git.readObject({ ...objects.options, oid, format: "parsed" });
    if (stored.format !== "parsed") continue;
    if (stored.type === "commit") stack.push(...stored.object.parent, stored.object.tree);
    if (stored.type === "tag") stack.push(stored.object.object);
    for (const entry of stored.type === "tree" ? stored.object : []) {
      if (entry.type === "tree") stack.push(entry.oid);
      if (entry.type !== "blob" || found.has(entry.oid)) continue;
      found.add(entry.oid);
      yield entry.oid;
    }
  }
}

/** The files and messages that only a reflog, or nothing at all, still holds: what `git reset` leaves behind. */
export async function* unreachableTexts(repo: Repository): AsyncGenerator<string> {
  const rest = new Set([...looseObjects(repo).keys(), ...packedObjects(repo)]);
  for await (const oid of reachableObjects(repo)) rest.delete(oid);
  // Git leaves temporary files among the loose objects.
  for (const oid of [...rest].filter((name) => /^[0-9a-f]{40}$/.test(name))) {
    const { type, content } = await readRaw(repo, oid);
    if (type !== "tree") yield content.subarray(type === "blob" ? 0 : content.indexOf("\n\n")).toString();
  }
}

/** The path of each loose object, by id. */
export function looseObjects({ fs, gitdir }: RepoPaths): Map<string, string> {
  const store = join(gitdir, "objects");
  const folders = list(fs, store).filter((name) => /^[0-9a-f]{2}$/.test(name));
  return new Map(
    folders.flatMap((folder) =>
      list(fs, join(store, folder)).map((name) => [folder + name, join(store, folder, name)] as const),
    ),
  );
}

function packedObjects({ fs, gitdir }: RepoPaths): string[] {
  const folder = join(gitdir, "objects/pack");
  return list(fs, folder)
    .filter((name) => name.endsWith(".idx"))
    .flatMap((name) => {
      const index = fs.readFileSync(join(folder, name));
      const ids = index.toString("hex", IDS_OFFSET, IDS_OFFSET + 20 * index.readUInt32BE(IDS_OFFSET - 4));
      return ids.match(/.{40}/g) ?? [];
    });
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
