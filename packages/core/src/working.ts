// The two files as they are now. They are read for every call, so an edit takes effect at once.
// History is consulted, and git's code loaded, only for a file that is missing or broken.

import type { Stats } from "node:fs";
import { join } from "node:path";
import { type Checked, checkFile } from "./documents/check.ts";
import { type FileName, PROFILE, SIZE_LIMITS, SPARK, tooLarge } from "./documents/files.ts";
import { Profile } from "./documents/profile.ts";
import { parseSpark, type Spark } from "./documents/spark.ts";
import { operationUnderWay } from "./gitdir/layout.ts";
import { linkProblem, mayFollow } from "./gitdir/links.ts";
import type { Store } from "./store/store.ts";
import { asSoulError, type SoulError, type Warn } from "./util/errors.ts";
import { lstat, type RepoPaths, read, stat } from "./util/fs.ts";

/** Some disks keep times to two seconds, so only after that can a file's times show that it hasn't changed. */
const SETTLING_MS = 2000;

export type Identity = { spark?: Spark; profile: Profile; problems: SoulError[] };

/** The text to use and, if it isn't the working file's own, why not. */
type Version = { text: string; problem?: SoulError };

export class WorkingTree {
  readonly #spark: WorkingFile;
  readonly #profile: WorkingFile;
  readonly #warn: Warn;
  #last?: { spark: Version; profile: Version; identity: Identity };

  constructor(place: RepoPaths, store: () => Promise<Store>, warn: Warn) {
    this.#spark = new WorkingFile(place, SPARK, store);
    this.#profile = new WorkingFile(place, PROFILE, store);
    this.#warn = warn;
  }

  /** Returns the same object for as long as the files say the same, and warns once of each problem. */
  async read(): Promise<Identity> {
    const [spark, profile] = [await this.#spark.read(), await this.#profile.read()];
    const last = this.#last;
    if (last && isSame(spark, last.spark) && isSame(profile, last.profile)) return last.identity;

    const identity = identityOf(spark, profile);
    this.#last = { spark, profile, identity };
    const reported = last?.identity.problems.map(({ message }) => message) ?? [];
    for (const problem of identity.problems) if (!reported.includes(problem.message)) this.#warn(problem);
    return identity;
  }
}

function isSame(a: Version, b: Version): boolean {
  return a.text === b.text && a.problem?.message === b.problem?.message;
}

function identityOf(sparkFile: Version, profileFile: Version): Identity {
  const { spark, typos } = parseSpark(sparkFile.text);
  const problems = [sparkFile.problem ?? typos, profileFile.problem ?? []].flat();
  return { spark, profile: Profile.parse(profileFile.text), problems };
}

function isUntouched(before: Stats, now: Stats): boolean {
  return (["ino", "size", "mtimeMs", "ctimeMs"] as const).every((field) => before[field] === now[field]);
}

class WorkingFile {
  readonly #place: RepoPaths;
  readonly #name: FileName;
  readonly #path: string;
  readonly #store: () => Promise<Store>;
  #last: { bytes: Buffer; checked: Checked; settled?: Stats } | undefined;

  constructor(place: RepoPaths, name: FileName, store: () => Promise<Store>) {
    this.#place = place;
    this.#name = name;
    this.#path = join(place.dir, name);
    this.#store = store;
  }

  async read(): Promise<Version> {
    const { text, problem } = this.#check();
    if (text !== undefined && !problem) return { text };
    try {
      return await (problem ? this.#standIn(text, problem) : this.#restore());
    } catch (error) {
      // History that can't be read mustn't keep the other file out of the prompt.
      return { text: "", problem: problem ?? asSoulError(error) };
    }
  }

  /** Has neither text nor a problem if the file is missing. */
  #check(): Checked {
    const { fs } = this.#place;
    let stats = lstat(fs, this.#path);
    if (stats?.isSymbolicLink()) {
      if (!mayFollow(this.#place, this.#name)) return { problem: linkProblem(this.#place, this.#name) };
      stats = stat(fs, this.#path);
    }
    const limit = SIZE_LIMITS[this.#name];
    if (stats && stats.size > limit) return { problem: tooLarge(this.#name, stats.size, limit) };
    if (!stats) return {};
    if (this.#last?.settled && isUntouched(this.#last.settled, stats)) return this.#last.checked;

    const settled = Date.now() - stats.ctimeMs > SETTLING_MS ? stats : undefined;
    const bytes = read(fs, this.#path);
    if (!bytes) return {};
    const checked = this.#last?.bytes.equals(bytes) ? this.#last.checked : checkFile(this.#name, bytes);
    this.#last = { bytes, checked, settled };
    return checked;
  }

  /** For a broken file. */
  async #standIn(text: string | undefined, problem: SoulError): Promise<Version> {
    const good = await (await this.#store()).lastGood(this.#name);
    const wasEmptiedByCommit = text !== undefined && good?.problem !== undefined;
    return { text: good?.text ?? "", problem: wasEmptiedByCommit ? undefined : problem };
  }

  /** For a missing file. During a person's merge or rebase, the working tree is left to them. */
  async #restore(): Promise<Version> {
    const { fs, gitdir } = this.#place;
    if (!stat(fs, gitdir)?.isDirectory()) return { text: "" };
    const isBusy = operationUnderWay(this.#place);
    // Many souls have no spark, and the index can tell so without loading any git code.
    if (!isBusy && read(fs, join(gitdir, "index"))?.includes(this.#name) === false) return { text: "" };
    const store = await this.#store();
    const problem = isBusy ? undefined : await store.restore(this.#name).then(() => undefined, asSoulError);
    return { text: (await store.lastGood(this.#name))?.text ?? "", problem };
  }
}
