import nodeFs from "node:fs";
import { join, resolve } from "node:path";
import { checkFile } from "./documents/check.ts";
import { FILES, PROFILE, SPARK } from "./documents/files.ts";
import type { Contents } from "./documents/ledger.ts";
import { Profile } from "./documents/profile.ts";
import { parseSpark } from "./documents/spark.ts";
import { messageOf, SoulError, type Warn } from "./util/errors.ts";
import { type Fs, read, sameBytes, stat } from "./util/fs.ts";

/** A folder with a spark.toml, a SOUL.md or both, that is only ever read: a product's persona, or a team's rules. */
export class Base {
  readonly #fs: Fs;
  readonly #dir: string;
  readonly #warn: Warn;
  #bytes: (Buffer | undefined)[];
  #contents: Contents;

  /** Throws if the folder can't be used, so that a bad deploy shows at once. */
  constructor(dir: string, soulFs: Fs, warn: Warn) {
    this.#dir = resolve(dir);
    // The base ships with the app, so it is on the disk even when the soul is in memory.
    this.#fs = stat(soulFs, this.#dir) ? soulFs : nodeFs;
    this.#warn = warn;
    this.#bytes = this.#readFiles();
    this.#contents = this.#parse();
  }

  /** The same object for as long as the files say the same. If they break, their last good version stays in use. */
  read(): Contents {
    const bytes = this.#readFiles();
    if (bytes.every((file, index) => sameBytes(file, this.#bytes[index]))) return this.#contents;
    this.#bytes = bytes;
    try {
      this.#contents = this.#parse();
    } catch (error) {
      this.#warn(error);
    }
    return this.#contents;
  }

  #readFiles(): (Buffer | undefined)[] {
    return FILES.map((name) => read(this.#fs, join(this.#dir, name)));
  }

  #parse(): Contents {
    if (!this.#bytes.some(Boolean)) {
      const fix = "Give a folder that has one of them, and check that it is deployed with the app.";
      throw new SoulError("NOT_FOUND", `The base ${this.#dir} has no ${SPARK} and no ${PROFILE}. ${fix}`);
    }
    const [spark = "", profile = ""] = FILES.map((name, index) => {
      const bytes = this.#bytes[index];
      const { text, problem } = bytes ? checkFile(name, bytes) : {};
      if (problem) throw new SoulError(problem.code, `In the base ${this.#dir}: ${messageOf(problem)}`);
      return text;
    });
    return { spark: parseSpark(spark).spark, profile: Profile.parse(profile) };
  }
}
