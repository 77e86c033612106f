import { join } from "node:path";
import { type Checked, checkFile } from "./documents/check.ts";
import { type FileName, PROFILE, SIZE_LIMITS, SPARK, tooLarge } from "./documents/files.ts";
import { parseSpark, type Spark } from "./documents/spark.ts";
import type { SoulError, Warn } from "./errors.ts";
import { type Place, read, sameBytes, stat } from "./repo/fs.ts";
import type { Store } from "./store/store.ts";

export type Identity = { spark?: Spark; profile: string; problems: SoulError[] };

/** File times tick coarsely, so one this recent may not change with the next edit. */
const RACY_MS = 2000;

/** The fast layer: the two files as they are now. It turns to history only for a missing or broken one. */
export class WorkingTree {
  readonly #files: [WorkingFile, WorkingFile];
  readonly #warn: Warn;
  #identity: Identity | undefined;
  #versions: Version[] = [];

  constructor(place: Place, store: () => Promise<Store>, warn: Warn) {
    this.#files = [new WorkingFile(place, SPARK, store), new WorkingFile(place, PROFILE, store)];
    this.#warn = warn;
  }

  /** Returns the same object for as long as the files say the same. */
  async read(): Promise<Identity> {
    const spark = this.#files[0].unchanged() ?? (await this.#files[0].load());
    const profile = this.#files[1].unchanged() ?? (await this.#files[1].load());
    if (this.#identity && spark === this.#versions[0] && profile === this.#versions[1]) return this.#identity;

    const parsed = parseSpark(spark.text);
    const problems = [spark.problem ?? parsed.typos, profile.problem ?? []].flat();
    for (const problem of problems) {
      if (!this.#identity?.problems.some(({ message }) => message === problem.message)) this.#warn(problem);
    }
    this.#versions = [spark, profile];
    this.#identity = { spark: parsed.spark, profile: profile.text, problems };
    return this.#identity;
  }
}

type Version = { text: string; problem?: SoulError };

class WorkingFile {
  readonly #place: Place;
  readonly #name: FileName;
  readonly #path: string;
  readonly #store: () => Promise<Store>;
  #last?: { version: Version; bytes?: Buffer; watched: string[]; stamp: string; isRacy: boolean };

  constructor(place: Place, name: FileName, store: () => Promise<Store>) {
    this.#place = place;
    this.#name = name;
    this.#path = join(place.dir, name);
    this.#store = store;
  }

  unchanged(): Version | undefined {
    const last = this.#last;
    return last && !last.isRacy && last.stamp === this.#stamp(last.watched) ? last.version : undefined;
  }

  async load(): Promise<Version> {
    const { fs, gitdir } = this.#place;
    const stats = stat(fs, this.#path);
    const ownStamp = stampOf(stats);
    const limit = SIZE_LIMITS[this.#name];
    const bytes = stats && stats.size <= limit ? read(fs, this.#path) : undefined;
    const isRacy = Math.abs(Date.now() - (stats?.ctimeMs ?? 0)) < RACY_MS;

    const last = this.#last;
    const isSame = last && sameBytes(bytes, last.bytes);
    if (isSame && last.watched.length === 1) {
      this.#last = { ...last, stamp: ownStamp, isRacy };
      return last.version;
    }
    const checked: Checked = bytes
      ? checkFile(this.#name, bytes)
      : { problem: stats && stats.size > limit ? tooLarge(this.#name, stats.size, limit) : undefined };
    if (checked.text !== undefined && !checked.problem) {
      this.#last = { version: { text: checked.text }, bytes, watched: [this.#path], stamp: ownStamp, isRacy };
      return this.#last.version;
    }

    // The answer now depends on history too, and git changes these whenever it commits.
    const history = [join(gitdir, "index"), ...(stats ? [join(gitdir, "logs/HEAD")] : [])];
    const stamp = ownStamp + this.#stamp(history);
    const version = isSame && stamp === last.stamp ? last.version : await this.#fromHistory(checked);
    // A restored file that is deleted again would otherwise look unchanged.
    const wasRestored = !stats && version.text !== "";
    this.#last = wasRestored
      ? undefined
      : { version, bytes, watched: [this.#path, ...history], stamp, isRacy };
    return version;
  }

  async #fromHistory({ text, problem }: Checked): Promise<Version> {
    const { fs, gitdir } = this.#place;
    // Many souls have no spark, and the index can tell so without loading any git code.
    if (!problem && read(fs, join(gitdir, "index"))?.includes(this.#name) === false) return { text: "" };
    const store = await this.#store();
    if (!problem) await store.restore(this.#name);
    const committed = await store.newestValid(this.#name);
    const wasEmptiedByCommit = text !== undefined && committed?.problem !== undefined;
    return { text: committed?.text ?? "", problem: wasEmptiedByCommit ? undefined : problem };
  }

  #stamp(paths: string[]): string {
    let stamp = "";
    for (const path of paths) stamp += stampOf(stat(this.#place.fs, path));
    return stamp;
  }
}

function stampOf(stats: ReturnType<typeof stat>): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs};` : ";";
}
