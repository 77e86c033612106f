import { join } from "node:path";
import git from "isomorphic-git";
import { list, type RepoPaths } from "../util/fs.ts";
import { readIndex } from "./checkout.ts";
import { readHead } from "./history.ts";
import { readRaw, treeOf } from "./objects.ts";
import type { Repository } from "./repository.ts";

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
