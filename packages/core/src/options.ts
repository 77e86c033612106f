import { checkSpark, type Spark } from "./documents/spark.ts";
import type { RemoteOptions } from "./git/index.ts";
import type { Revision } from "./store/log.ts";
import { SoulError } from "./util/errors.ts";
import type { FileSystem } from "./util/fs.ts";

export type SoulOptions = {
  /** Where the files are: `node:fs` by default, or memfs. */
  fs?: FileSystem;
  /** The identity for a soul that never had one, which skips onboarding. */
  spark?: Spark;
  /** A folder with a spark.toml, a SOUL.md or both, which is only read. Its entries come first, and its spark is the identity. */
  base?: string;
  /** `false` leaves all talk of names out of the prompt, for an app that has its own system prompt. */
  onboarding?: boolean;
  /** The most tokens that learned entries may add to a prompt. The default is the last one set, or else 2,000. */
  budget?: number;
  /** Makes every learned change a proposal that a person accepts or rejects. */
  review?: boolean;
  /** A git server to clone from, push each commit to, and take other machines' changes from. */
  remote?: RemoteOptions;
  /** `false` leaves the working directory and platform out of the prompt. */
  environment?: boolean;
  /** Hears of each commit that this soul makes or pulls, as `log` describes it. `revert(change.commit)` undoes it. */
  onChange?: (change: Revision) => unknown;
  /** Hears of every failure that doesn't reach a caller. The default prints it. */
  onWarning?: (warning: SoulError) => void;
};

/** What `openSouls` imposes on each of its souls. */
export type Tenancy = {
  /** Runs a reflection when there is room for another. */
  limit<T>(reflection: () => Promise<T>): Promise<T>;
  /** Aborts when the user is deleted. */
  deleted: AbortSignal;
};

export function checkOptions(dir: string, { spark, budget }: Pick<SoulOptions, "spark" | "budget">): void {
  if (typeof dir !== "string" || !dir)
    throw new SoulError("INVALID", 'A soul needs a directory, such as ".soul".');
  if (budget !== undefined && !(budget >= 0))
    throw new SoulError("INVALID", "The budget must be a number of tokens.");
  if (spark) checkSpark(spark);
}
