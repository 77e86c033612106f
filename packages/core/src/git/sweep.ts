import { dirname, join } from "node:path";
import { SoulError } from "../util/errors.ts";
import { flush, list, readText, remove, stat } from "../util/fs.ts";
import { listRefs, looseObjects, reachableObjects } from "./bulk.ts";
import { pacer, shallowCommits } from "./history.ts";
import { readRaw } from "./objects.ts";
import { storeStaged } from "./publish.ts";
import type { Repository, Transaction } from "./repository.ts";
import { replaceFile } from "./settings.ts";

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

/** Throws if history is held somewhere that a rewrite can't reach, or that a sweep would destroy. */
export async function checkErasable(repo: Repository): Promise<void> {
  const refuse = (problem: string): never => {
    throw new SoulError("UNSUPPORTED", `History can't be erased while this repository ${problem}`);
  };
  const refs = [...(await listRefs(repo)).keys()];
  for (const [prefix, problem] of Object.entries(UNREWRITABLE))
    if (refs.some((ref) => ref.startsWith(prefix))) refuse(`has ${problem}`);
  if (list(repo.fs, join(repo.gitdir, "worktrees")).length)
    refuse("has other worktrees. See `git worktree remove`.");
  if (shallowCommits(repo).size) refuse("is a shallow clone. Run `git fetch --unshallow`.");
}

/**
 * Destroys every reflog, and every object that no ref or index entry reaches. Git's index must be locked.
 * What is kept is safely stored before anything goes, so it can be interrupted and run again.
 */
export async function sweep(transaction: Transaction, onProgress?: (objects: number) => void): Promise<void> {
  const { repo } = transaction;
  const { fs, gitdir, objects } = repo;
  await checkErasable(repo);
  const unreachable = await unpackReachable(transaction, onProgress);
  await dropShadowedRefs(repo);
  for (const [folder, pattern] of Object.entries(TRACES)) {
    for (const name of list(fs, join(gitdir, folder)).filter((file) => pattern.test(file)))
      fs.rmSync(join(gitdir, folder, name), { recursive: true, force: true });
  }
  const doomed = [...packFiles(repo), ...unreachable];
  for (const path of doomed) remove(fs, path);
  await flush(fs, [gitdir, ...doomed.map(dirname)]);
  objects.dropCache();
}

/** Gives each reachable object a loose copy, and returns the paths of the other loose objects. */
async function unpackReachable(
  transaction: Transaction,
  onProgress?: (objects: number) => void,
): Promise<string[]> {
  const { repo } = transaction;
  const loose = looseObjects(repo);
  const pace = pacer(onProgress);
  for await (const oid of reachableObjects(repo)) {
    if (!loose.delete(oid)) {
      const { type, content } = await readRaw(repo, oid);
      repo.objects.add(type, content);
      await storeStaged(transaction, "when many");
    }
    await pace();
  }
  await storeStaged(transaction);
  return [...loose.values()];
}

/** Git finds a pack through its indexes, so they come first. */
function packFiles({ fs, gitdir }: Repository): string[] {
  const folder = join(gitdir, "objects/pack");
  const rank = (name: string): number => (name.startsWith("multi-pack") ? 0 : name.endsWith(".idx") ? 1 : 2);
  return list(fs, folder)
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => join(folder, name));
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
