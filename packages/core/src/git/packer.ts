import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { hasCode } from "../util/errors.ts";
import { isOnDisk, readText } from "../util/fs.ts";
import { tryLock } from "../util/lock.ts";
import type { Repository, Transaction } from "./repository.ts";

const BLOCK = 4096;
const MOST_LOOSE_BYTES = 4 * 1024 * 1024;

/** Keeps disk use small by having git pack loose objects, in the background. isomorphic-git has no gc. */
export class Packer {
  /** Resolves when no packing is under way. */
  idle: Promise<void> = Promise.resolve();
  readonly lockPath: string;
  readonly #repo: Repository;
  #uncounted = 0;

  constructor(repo: Repository) {
    this.#repo = repo;
    this.lockPath = join(repo.stateDir, "pack.lock");
  }

  count(objectBytes: number): void {
    this.#uncounted += Math.ceil(objectBytes / BLOCK) * BLOCK;
  }

  /** The tally is kept in a file, since many processes make only one change each. */
  packIfDue({ repo }: Transaction): void {
    const { fs, stateDir, objects, warn } = repo;
    if (!this.#uncounted || !isOnDisk(repo)) return;
    const tally = join(stateDir, "loose-bytes");
    const total = (Number(readText(fs, tally)) || 0) + this.#uncounted;
    this.#uncounted = 0;
    const lock = total > MOST_LOOSE_BYTES ? tryLock(fs, this.lockPath) : undefined;
    if (lock) {
      this.idle = this.#repack()
        .finally(() => {
          objects.dropCache();
          lock.release();
        })
        .catch(warn);
    }
    // Truncating a file makes ext4 flush it, so the tally is overwritten in place.
    const flag = fs.constants.O_WRONLY | fs.constants.O_CREAT;
    fs.writeFileSync(tally, String(lock ? 0 : total).padEnd(16), { flag: flag as unknown as string });
  }

  /** Unlike `git gc`, this touches no ref and drops no object, so it needs none of git's locks. */
  async #repack(): Promise<void> {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
    const args = [
      `--git-dir=${this.#repo.gitdir}`,
      "repack",
      "-d",
      "-n",
      "-q",
      "--no-write-bitmap-index",
      "--geometric=2",
      "--depth=100",
    ];
    try {
      await promisify(execFile)("git", args, { env, windowsHide: true });
    } catch (error) {
      // Without git the objects stay loose.
      if (!hasCode(error, "ENOENT")) throw error;
    }
  }
}
