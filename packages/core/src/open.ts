// The checks that every open makes. They load no git code unless something is amiss.

import { join } from "node:path";
import { FILES, PROFILE, SPARK } from "./documents/files.ts";
import { checkLayout, erasingMarker, repositoriesAround } from "./gitdir/layout.ts";
import { readWorkingFile } from "./gitdir/links.ts";
import { hasStaleSettings } from "./gitdir/settings.ts";
import type { Store } from "./store/store.ts";
import { messageOf, SoulError, type Warn } from "./util/errors.ts";
import { list, lstat, type RepoPaths, stat } from "./util/fs.ts";
import { isAbandoned, isOurLock } from "./util/lock.ts";

/** Whether a folder holds a soul already: its profile, its spark, or the records that git-soul keeps. */
export function isSoul(place: RepoPaths): boolean {
  const { fs, dir, stateDir } = place;
  return hasIdentity(place) || [join(dir, ".records/ledger"), stateDir].some((path) => fs.existsSync(path));
}

/** Creates a soul where there is none, and repairs one after a crash or an upgrade. */
export async function makeReady(place: RepoPaths, store: () => Promise<Store>, warn: Warn): Promise<void> {
  const isReadable = hasIdentity(place);
  // Files with no repository are only read. The first write starts their history.
  if (isReadable && !place.fs.existsSync(place.gitdir)) return;
  try {
    checkLayout(place, FILES);
    if (!isSoul(place)) {
      await checkIsNoProject(place, store);
      createFolder(place);
    }
    if (!isReady(place)) await (await store()).setUp();
  } catch (error) {
    // The identity is injected whatever is wrong with .git, or with the disk.
    if (isReadable) return warn(error);
    throw error;
  }
  if (stat(place.fs, erasingMarker(place))) {
    const { finishErasing } = await import("./durable.ts");
    await finishErasing(await store()).catch(warn);
  }
}

function createFolder({ fs, dir }: RepoPaths): void {
  try {
    fs.mkdirSync(dir, { recursive: true });
  } catch (cause) {
    const fix =
      "Choose a folder that can be written. On a read-only disk, ship SOUL.md in it, or use a remote.";
    const message = `There is no soul in ${dir}, and it can't be created (${messageOf(cause)}). ${fix}`;
    throw new SoulError("UNSUPPORTED", message, { cause });
  }
}

function hasIdentity(place: RepoPaths): boolean {
  const { fs, dir } = place;
  if (!stat(fs, dir)?.isDirectory()) return false;
  // Other tools have a spark.toml too.
  return Boolean(lstat(fs, join(dir, PROFILE))) || /callsign/i.test(String(readWorkingFile(place, SPARK)));
}

function isReady(place: RepoPaths): boolean {
  const { fs, gitdir, stateDir } = place;
  const lock = join(stateDir, "write.lock");
  const hasLeftovers = stat(fs, lock)
    ? isAbandoned(fs, lock)
    : list(fs, join(stateDir, "tmp")).length > 0 || isOurLock(fs, join(gitdir, "index.lock"));
  const exists = ["HEAD", "index"].every((name) => stat(fs, join(gitdir, name)));
  return exists && !hasLeftovers && !hasStaleSettings(place, FILES);
}

/** Refuses a project's folder, since a personal profile must not end up in a shared repository. */
async function checkIsNoProject(place: RepoPaths, store: () => Promise<Store>): Promise<void> {
  const { fs, dir } = place;
  const [repository] = repositoriesAround(fs, dir);
  if (!repository) return;
  const names = list(fs, dir);
  const tracked = repository.top === dir ? await (await store()).trackedNames() : [];
  if (tracked.includes(PROFILE) || (tracked.includes(SPARK) && !names.includes(SPARK))) return;
  const harmless = [".git", ".gitattributes", ".records", ".DS_Store"];
  const other = [...tracked, ...names].find((name) => !harmless.includes(name));
  if (other) {
    throw new SoulError(
      "NOT_A_SOUL",
      `${dir} is in a git repository, and holds other files (${other}) but no identity. Use a folder of its own, such as ${join(dir, ".soul")}, or create ${PROFILE} here if you mean it.`,
    );
  }
}
