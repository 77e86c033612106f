import { constants, type Stats } from "node:fs";
import { join } from "node:path";
import { hasCode, SoulError } from "../util/errors.ts";
import { type Fs, ifExists, isOnDisk, list, lstat, type RepoPaths, stat } from "../util/fs.ts";
import { shellWord } from "../util/text.ts";

/** Whether an error may be the system's refusal to write. On a read-only disk, Node's mkdir says ENOENT. */
export function isRefusal(error: unknown): boolean {
  return hasCode(error, "EROFS", "EACCES", "EPERM", "ENOENT");
}

/** Why this process can't write the soul, if it can't, with the fix. */
export function whyUnwritable(place: RepoPaths): SoulError | undefined {
  const { fs, dir } = place;
  for (const [path, stats] of soulFiles(place, [])) {
    try {
      if (stats.isDirectory()) ifExists(() => fs.accessSync(path, constants.W_OK));
    } catch (cause) {
      const me = process.getuid?.();
      const refuse = (message: string): SoulError => new SoulError("UNSUPPORTED", message, { cause });
      if (hasCode(cause, "EROFS") || stats.uid === me || me === undefined) {
        const fix =
          "To learn, keep the soul in a folder that can be written, or in memory with a remote. To only read it, pass `learn: false`.";
        return refuse(`${path} is read-only, so the soul is used but can't change. ${fix}`);
      }
      const fix = `If the soul is meant to be this user's, run \`sudo chown -R ${me} ${shellWord(dir)}\`.`;
      return refuse(`${path} belongs to another user, so the soul is used but can't change. ${fix}`);
    }
  }
  return undefined;
}

/** After root has written another user's soul, as under sudo, makes the new files theirs. */
export function returnToOwner(place: RepoPaths, paths: readonly string[]): void {
  const { fs, dir } = place;
  const owner = process.getuid?.() === 0 && isOnDisk(place) ? stat(fs, dir) : undefined;
  if (!owner?.uid) return;
  for (const [path, stats] of soulFiles(place, [...paths, ".gitattributes"])) {
    // A file with a second name may be anyone's.
    const isOurs = stats.uid === 0 && (stats.isDirectory() || stats.nlink === 1);
    if (isOurs) ifExists(() => fs.lchownSync(path, owner.uid, owner.gid));
  }
}

/** The folder, `names` in it, and all of `.git` and `.records`. Each folder comes before what it holds. */
function* soulFiles({ fs, dir }: RepoPaths, names: string[]): Generator<[string, Stats]> {
  const stats = stat(fs, dir);
  if (stats) yield [dir, stats];
  for (const name of [...names, ".git", ".records"]) yield* walk(fs, join(dir, name));
}

function* walk(fs: Fs, path: string): Generator<[string, Stats]> {
  const stats = lstat(fs, path);
  if (!stats) return;
  yield [path, stats];
  if (stats.isDirectory()) for (const name of list(fs, path)) yield* walk(fs, join(path, name));
}
