import { dirname, join } from "node:path";
import { SoulError } from "../util/errors.ts";
import { flush, list, type RepoPaths, readText, remove, stat, writeDurably } from "../util/fs.ts";
import { BulkObjects, looseObjects, SUBMODULE, splitHeaders } from "./bulk.ts";
import { readIndex } from "./checkout.ts";
import { readHead, shallowCommits } from "./history.ts";
import { scratch } from "./intent.ts";
import { treeOf } from "./objects.ts";
import { PackWriter, packFolder } from "./pack.ts";
import type { Repository, Transaction } from "./repository.ts";

// Destroys what no ref reaches, as `git reflog expire` and `git gc --prune=now` would, without git.

/** By folder, the files in which git keeps old commit ids, messages or content. */
const TRACES = {
  ".": /^(logs|rr-cache|lost-found|AUTO_MERGE|\w+_(HEAD|MSG|EDITMSG).*)$/,
  objects: /^(tmp_|incoming-)/,
  "objects/info": /^(commit-graphs?|packs)$/,
};
/** Refs whose content a rewrite can't carry over, with what the repository then has and the way out. */
const UNREWRITABLE = {
  "refs/stash": "a stash. Run `git stash pop` or `git stash clear`.",
  "refs/notes/": "git notes. Delete them with `git update-ref -d refs/notes/commits`.",
  "refs/replace/": "replaced objects. See `git replace --delete`.",
};
/** An annotated tag's line is followed by the id of its target. */
const PACKED_REF = /^(\w{40}) (.+)\n(?:\^\w{40}\n)?/gm;

/** Every branch and tag. A symbolic ref is left out, since it follows its target. */
export function listRefs({ fs, gitdir }: RepoPaths): Map<string, string> {
  const loose = new Map<string, string>();
  const visit = (ref: string): void => {
    const path = join(gitdir, ref);
    const stats = stat(fs, path);
    if (stats?.isFile()) loose.set(ref, readText(fs, path).trim());
    // Like git, this passes over lock files, and what a file manager leaves, such as .DS_Store.
    else for (const name of list(fs, path)) if (!/^\.|\.lock$|[\p{Cc}]/u.test(name)) visit(`${ref}/${name}`);
  };
  // `git gc` packs a ref before it deletes the file, so in this order one of the two has it.
  visit("refs");
  const refs = new Map<string, string>();
  for (const [, oid = "", ref = ""] of readText(fs, join(gitdir, "packed-refs")).matchAll(PACKED_REF))
    if (!loose.has(ref)) refs.set(ref, oid);
  for (const [ref, value] of loose) {
    if (/^[0-9a-f]{40}$/.test(value)) refs.set(ref, value);
    // A crash can empty a ref, and its commits would then be swept away.
    else if (!value.replaceAll("\0", ""))
      throw new SoulError("UNSUPPORTED", `.git/${ref} is damaged. Put a commit id into it, or delete it.`);
  }
  return refs;
}

/** Throws if history is held somewhere that a rewrite can't reach, or that a sweep would destroy. */
export function checkErasable(repo: Repository): void {
  const refuse = (problem: string): never => {
    throw new SoulError("UNSUPPORTED", `History can't be erased while this repository ${problem}`);
  };
  const refs = [...listRefs(repo).keys()];
  for (const [prefix, problem] of Object.entries(UNREWRITABLE))
    if (refs.some((ref) => ref.startsWith(prefix))) refuse(`has ${problem}`);
  if (list(repo.fs, join(repo.gitdir, "worktrees")).some((name) => !name.startsWith(".")))
    refuse("has other worktrees. See `git worktree remove`.");
  if (shallowCommits(repo).size) refuse("is a shallow clone. Run `git fetch --unshallow`.");
}

/** The files and messages that only a reflog, or nothing at all, still holds: what `git reset` leaves behind. */
export async function* unreachableContents(repo: Repository, objects: BulkObjects): AsyncGenerator<Buffer> {
  const rest = objects.ids();
  for (const { oid } of objects.reachable(await roots(repo), new Set())) rest.delete(oid);
  for (const oid of rest) {
    const { type, content } = objects.read(oid);
    if (type !== "tree") yield type === "blob" ? content : splitHeaders(content).message;
  }
}

/**
 * Destroys every reflog, and every object that no ref or index entry reaches. Git's index must be locked.
 * The pack named `whole` is kept unread: it must hold all that its objects reach. Anything else that has to stay
 * is stored in a second pack before anything goes, so a sweep can be interrupted and run again.
 */
export async function sweep({ repo }: Transaction, whole = ""): Promise<void> {
  const { fs, gitdir } = repo;
  checkErasable(repo);
  const old = [...packFiles(repo), ...looseObjects(repo).values()];
  const [objects, rest] = [new BulkObjects(repo), new PackWriter()];
  objects.copyInto(rest, await roots(repo), new Set(objects.packs.get(whole)?.offsets.keys()));
  const kept = [whole, await rest.save(repo)].flatMap((name) =>
    name ? [".pack", ".idx"].map((extension) => join(packFolder(repo), name + extension)) : [],
  );

  await dropShadowedRefs(repo);
  for (const [folder, pattern] of Object.entries(TRACES)) {
    for (const name of list(fs, join(gitdir, folder)).filter((file) => pattern.test(file)))
      fs.rmSync(join(gitdir, folder, name), { recursive: true, force: true });
  }
  const doomed = old.filter((path) => !kept.includes(path));
  for (const path of doomed) remove(fs, path);
  await flush(fs, [gitdir, ...doomed.map(dirname)]);
  repo.objects.dropCache();
}

/** What the refs, HEAD and the index point to. */
async function roots(repo: Repository): Promise<string[]> {
  const head = (await readHead(repo)).oid;
  const index = await readIndex(repo, await treeOf(repo.objects, head));
  const staged = [...index.entriesMap.values()].filter(({ mode }) => mode !== SUBMODULE);
  return [...staged.map(({ oid }) => oid), ...listRefs(repo).values(), ...(head ? [head] : [])];
}

/** Git finds a pack through its indexes, so they come first. */
function packFiles(repo: RepoPaths): string[] {
  const rank = (name: string): number => (name.startsWith("multi-pack") ? 0 : name.endsWith(".idx") ? 1 : 2);
  return list(repo.fs, packFolder(repo))
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => join(packFolder(repo), name));
}

/** A packed ref that a loose one overrides would be left pointing at nothing. */
async function dropShadowedRefs(repo: RepoPaths): Promise<void> {
  const { fs, gitdir } = repo;
  const path = join(gitdir, "packed-refs");
  const packed = readText(fs, path);
  const current = packed.replace(PACKED_REF, (lines, _, ref: string) =>
    stat(fs, join(gitdir, ref)) ? "" : lines,
  );
  if (current !== packed) await writeDurably(fs, path, current, { draft: scratch(repo, "packed-refs") });
}
