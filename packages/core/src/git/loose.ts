import { dirname, join } from "node:path";
import { within } from "../util/fs.ts";
import { scratch } from "./intent.ts";
import type { Repository } from "./repository.ts";

/** Writes the staged objects to scratch files, and returns their paths for flushing. */
export function writeStaged(repo: Repository): string[] {
  return Array.from(repo.objects.staged, ([oid, { deflated }]) => {
    const path = scratch(repo, `object-${oid}`);
    within(repo.fs, dirname(path), () => repo.fs.writeFileSync(path, deflated));
    return path;
  });
}

/** Moves the flushed objects into the store, and returns the folders for flushing. */
export function placeStaged(repo: Repository): string[] {
  const { fs, gitdir, objects } = repo;
  const folders = Array.from(objects.staged, ([oid, { deflated }]) => {
    const folder = join(gitdir, "objects", oid.slice(0, 2));
    within(fs, folder, () => fs.renameSync(scratch(repo, `object-${oid}`), join(folder, oid.slice(2))));
    repo.packer.count(deflated.length);
    return folder;
  });
  objects.staged.clear();
  return [...folders, join(gitdir, "objects")];
}
