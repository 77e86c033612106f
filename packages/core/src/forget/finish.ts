import { dirname, join } from "node:path";
import type { Draft, Repository } from "../git/index.ts";
import { listRefs, readHead, replaceFile, sweep, takeGitLocks } from "../git/index.ts";
import { erasingMarker } from "../open.ts";
import type { Store } from "../store/store.ts";
import { SoulError } from "../util/errors.ts";
import { flush, readText, remove, stat } from "../util/fs.ts";
import { takeLock } from "../util/lock.ts";

export type Move = { ref: string; from: string; to: string };

/** Exists until the transaction commits. While it does, the moves in the marker must not be made. */
function tentative(repo: Repository): string {
  return `${erasingMarker(repo)}.tentative`;
}

/** Records what has to follow the draft's transaction, so that every ref moves if its branch does, or none. */
export async function scheduleFinish(draft: Draft, moves: Move[]): Promise<void> {
  const { repo } = draft;
  draft.consumes = tentative(repo);
  await replaceFile(repo, draft.consumes, "");
  await flush(repo.fs, [repo.stateDir]);
  await replaceFile(repo, erasingMarker(repo), JSON.stringify(moves.filter(({ ref }) => ref !== draft.ref)));
  await flush(repo.fs, [repo.stateDir]);
}

/** Finishes a forget that was cut short, if there is one. */
export async function finishErasing({ repo }: Store): Promise<void> {
  if (stat(repo.fs, erasingMarker(repo))) await asOnlyEraser(repo, () => finish(repo));
}

/** Keeps out any other forget, and any repack, which would put the old objects back. */
export async function asOnlyEraser<T>(repo: Repository, work: () => Promise<T>): Promise<T> {
  await repo.packer.idle;
  const packing = await takeLock(repo.fs, repo.packer.lockPath);
  const result = await work().finally(() => packing.release());
  // A sweep leaves every object loose, and packing is considered when a write ends that has added something.
  await repo.exclusively(async () => repo.packer.count(1));
  return result;
}

/** Moves the other refs and destroys the old objects, if that is due. It can be cut short and run again. */
export function finish(repo: Repository, onProgress?: (objects: number) => void): Promise<void> {
  const { fs } = repo;
  const marker = erasingMarker(repo);
  return repo.exclusively(async (transaction) => {
    if (!stat(fs, marker)) return;
    takeGitLocks(transaction);
    if (!stat(fs, tentative(repo))) await moveRefs(repo, JSON.parse(readText(fs, marker)));
    await sweep(transaction, onProgress);
    for (const path of [marker, tentative(repo)]) remove(fs, path);
  });
}

async function moveRefs(repo: Repository, moves: Move[]): Promise<void> {
  const [refs, head] = [await listRefs(repo), await readHead(repo)];
  for (const { ref, from, to } of moves) {
    const path = join(repo.gitdir, ref);
    if (refs.get(ref) === from && ref !== head.ref) {
      await replaceFile(repo, path, `${to}\n`);
      await flush(repo.fs, [dirname(path)]);
    } else if (refs.has(ref) && refs.get(ref) !== to) {
      const message = `${ref} was used part-way through a forget, and may still have the text. Run it again.`;
      repo.warn(new SoulError("NOTICE", message));
    }
  }
}
