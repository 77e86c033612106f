import { PROFILE, SPARK } from "./documents/files.ts";
import { Profile } from "./documents/profile.ts";
import { parseSpark, type Spark } from "./documents/spark.ts";
import type { Store } from "./store/store.ts";
import type { SoulError, Warn } from "./util/errors.ts";
import type { RepoPaths } from "./util/fs.ts";
import { type Version, WorkingFile } from "./working-file.ts";

export type Identity = { spark?: Spark; profile: Profile; problems: SoulError[] };

/** The fast layer: the two files as they are now. */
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
    const spark = this.#spark.unchanged() ?? (await this.#spark.load());
    const profile = this.#profile.unchanged() ?? (await this.#profile.load());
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
