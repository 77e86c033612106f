import { dirname, join } from "node:path";
import { FILES, PROFILE, SPARK } from "./documents/files.ts";
import { checkLayout, staleSettings } from "./git/index.ts";
import type { Store } from "./store/store.ts";
import { hasCode, SoulError, type Warn } from "./util/errors.ts";
import { list, type RepoPaths, readText, stat } from "./util/fs.ts";
import { isAbandoned, isOurLock } from "./util/lock.ts";

// The checks that every open makes. They load no git code unless something is amiss.

/** Exists while `forget` still has old objects to remove. */
export function erasingMarker({ stateDir }: RepoPaths): string {
  return join(stateDir, "erasing");
}

export async function makeReady(place: RepoPaths, store: () => Promise<Store>, warn: Warn): Promise<void> {
  checkLayout(place, FILES);
  await checkIsSoul(place, store);
  try {
    if (!isReady(place)) await (await store()).setUp();
  } catch (error) {
    // A soul that is deployed read-only can still be injected.
    if (!hasCode(error, "EROFS", "EACCES") || !list(place.fs, place.dir).length) throw error;
    warn(error);
  }
  if (stat(place.fs, erasingMarker(place))) {
    const { finishErasing } = await import("./forget/forget.ts");
    await finishErasing(await store()).catch(warn);
  }
}

function isReady(place: RepoPaths): boolean {
  const { fs, gitdir, stateDir } = place;
  const lock = join(stateDir, "write.lock");
  const hasLeftovers = stat(fs, lock)
    ? isAbandoned(fs, lock)
    : list(fs, join(stateDir, "tmp")).length > 0 || isOurLock(fs, join(gitdir, "index.lock"));
  const exists = ["HEAD", "index"].every((name) => stat(fs, join(gitdir, name)));
  return exists && !hasLeftovers && staleSettings(place, FILES).length === 0;
}

/** Whether a folder holds a soul already: its profile, its spark, or the records that git-soul keeps. */
export function isSoul({ fs, dir, stateDir }: RepoPaths): boolean {
  if ([join(dir, PROFILE), join(dir, ".records/ledger"), stateDir].some((path) => fs.existsSync(path)))
    return true;
  // Other tools have a spark.toml too.
  return fs.existsSync(join(dir, SPARK)) && /callsign/i.test(readText(fs, join(dir, SPARK)));
}

/** Refuses a project's folder, since a personal profile must not end up in a shared repository. */
async function checkIsSoul(place: RepoPaths, store: () => Promise<Store>): Promise<void> {
  const { fs, dir, gitdir } = place;
  const isRepository = Boolean(stat(fs, gitdir));
  if (isSoul(place) || !(isRepository || isInsideRepository(place))) return;
  const names = list(fs, dir);
  const tracked = isRepository ? await (await store()).trackedNames() : [];
  if (tracked.includes(PROFILE) || (tracked.includes(SPARK) && !names.includes(SPARK))) return;
  const other = [...tracked, ...names].find((name) => ![".git", ".records", ".DS_Store"].includes(name));
  if (other) {
    throw new SoulError(
      "NOT_A_SOUL",
      `${dir} is in a git repository, and holds other files (${other}) but no identity. Use a folder of its own, such as ${join(dir, ".soul")}, or create ${PROFILE} here if you mean it.`,
    );
  }
}

function isInsideRepository({ fs, dir }: RepoPaths): boolean {
  for (let folder = dir; folder !== dirname(folder); folder = dirname(folder)) {
    if (fs.existsSync(join(dirname(folder), ".git"))) return true;
  }
  return false;
}
