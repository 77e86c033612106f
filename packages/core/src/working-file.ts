import type { Stats } from "node:fs";
import { join } from "node:path";
import { type Checked, checkFile } from "./documents/check.ts";
import { type FileName, SIZE_LIMITS, tooLarge } from "./documents/files.ts";
import { operationUnderWay } from "./git/index.ts";
import type { Store } from "./store/store.ts";
import { asSoulError, type SoulError } from "./util/errors.ts";
import { type RepoPaths, read, sameBytes, stat } from "./util/fs.ts";

/** The text to use and, if it isn't the working file's own, why not. */
export type Version = { text: string; problem?: SoulError };

/** File times tick coarsely, so one this recent may not change with the next edit. */
const RACY_MS = 2000;

/** One of the two files. It turns to history only when the file is missing or broken. */
export class WorkingFile {
  readonly #place: RepoPaths;
  readonly #name: FileName;
  readonly #path: string;
  readonly #store: () => Promise<Store>;
  /** Holds for as long as the watched files keep this stamp. */
  #known: { version: Version; watched: string[]; stamp: string } | undefined;
  #parsed: { bytes: Buffer; checked: Checked } | undefined;

  constructor(place: RepoPaths, name: FileName, store: () => Promise<Store>) {
    this.#place = place;
    this.#name = name;
    this.#path = join(place.dir, name);
    this.#store = store;
  }

  /** The last version, if `stat` alone shows that it still holds. */
  unchanged(): Version | undefined {
    const known = this.#known;
    return known && known.stamp === this.#stamp(known.watched) ? known.version : undefined;
  }

  async load(): Promise<Version> {
    // Stamps are taken before what they stand for is read, so that a change in between shows next time.
    const stats = stat(this.#place.fs, this.#path);
    const isRacy = stats && Math.abs(Date.now() - stats.ctimeMs) < RACY_MS;
    const { text, problem } = stats ? this.#check(stats.size) : {};
    const isValid = text !== undefined && !problem;
    // Git changes the index with anything that could bring a file back, and the reflog with every commit.
    const gitFiles = isValid ? [] : problem ? ["index", "logs/HEAD"] : ["index"];
    const history = gitFiles.map((name) => join(this.#place.gitdir, name));
    const stamp = stampOf(stats) + this.#stamp(history);

    const version = isValid ? { text } : await (problem ? this.#standIn(text, problem) : this.#restore());
    // A restored file that is deleted again would look unchanged.
    const wasRestored = !stats && version.text !== "";
    this.#known = isRacy || wasRestored ? undefined : { version, watched: [this.#path, ...history], stamp };
    return version;
  }

  #check(size: number): Checked {
    const limit = SIZE_LIMITS[this.#name];
    if (size > limit) return { problem: tooLarge(this.#name, size, limit) };
    const bytes = read(this.#place.fs, this.#path);
    if (!bytes) return {};
    if (this.#parsed && sameBytes(bytes, this.#parsed.bytes)) return this.#parsed.checked;
    this.#parsed = { bytes, checked: checkFile(this.#name, bytes) };
    return this.#parsed.checked;
  }

  /** For a broken file. */
  async #standIn(text: string | undefined, problem: SoulError): Promise<Version> {
    const good = await this.#lastGood();
    const wasEmptiedByCommit = text !== undefined && good?.problem !== undefined;
    return { text: good?.text ?? "", problem: wasEmptiedByCommit ? undefined : problem };
  }

  /** For a missing file. During a person's merge or rebase, the working tree is left to them. */
  async #restore(): Promise<Version> {
    const { fs, gitdir } = this.#place;
    let problem: SoulError | undefined;
    if (!operationUnderWay(this.#place)) {
      // Many souls have no spark, and the index can tell so without loading any git code.
      if (read(fs, join(gitdir, "index"))?.includes(this.#name) === false) return { text: "" };
      problem = await (await this.#store()).restore(this.#name).then(() => undefined, asSoulError);
    }
    return { text: (await this.#lastGood())?.text ?? "", problem };
  }

  async #lastGood(): Promise<Checked | undefined> {
    return (await this.#store()).lastGood(this.#name);
  }

  #stamp(paths: string[]): string {
    let stamp = "";
    for (const path of paths) stamp += stampOf(stat(this.#place.fs, path));
    return stamp;
  }
}

function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs};` : ";";
}
