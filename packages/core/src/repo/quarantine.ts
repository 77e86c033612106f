import { basename, dirname, join, normalize } from "node:path";
import { type Fs, flush, remove, within } from "./fs.ts";
import { scratch } from "./intent.ts";
import { Repository } from "./repository.ts";

/** Each pack slows every read, so it counts for far more than its size towards the next repack. */
const PACK_WEIGHT = 128 * 1024;

/**
 * isomorphic-git's fetch and push write packs and refs in place, with no lock or fsync.
 * They are given `view`, whose writes stay in memory, where a fetch can be judged before any of it is kept.
 */
export class Quarantine {
  /** The repository as it would be with the writes. */
  readonly view: Repository;
  readonly #repo: Repository;
  readonly #written = new Map<string, Buffer>();

  constructor(repo: Repository) {
    const { fs } = repo;
    const held = (path: string): Buffer | undefined => this.#written.get(normalize(path));
    const hold = (path: string, content: string): unknown =>
      this.#written.set(normalize(path), Buffer.from(content));
    const overlay: Fs = Object.assign(Object.create(fs), {
      mkdirSync() {},
      writeFileSync: hold,
      unlinkSync: (path: string) => hold(path, ""),
      statSync: (path: string, options?: object) => fs.statSync(held(path) ? repo.gitdir : path, options),
      readFileSync(path: string, options?: BufferEncoding | { encoding?: BufferEncoding }) {
        const encoding = typeof options === "string" ? options : options?.encoding;
        return (encoding ? held(path)?.toString(encoding) : held(path)) ?? fs.readFileSync(path, encoding);
      },
      readdirSync: (path: string) => [
        ...(fs.existsSync(path) ? fs.readdirSync(path) : []),
        ...[...this.#written.keys()].flatMap((file) =>
          dirname(file) === normalize(path) ? basename(file) : [],
        ),
      ],
    });
    this.#repo = repo;
    this.view = new Repository({ ...repo, fs: overlay }, [], repo.warn);
  }

  /** Stores the fetched objects durably, and no refs. The caller holds the write lock. */
  async admit(): Promise<void> {
    const repo = this.#repo;
    const { fs, gitdir } = repo;
    // Git finds a pack by its index, and follows parents as far as `shallow` lets it, so the order matters.
    for (const ending of [".pack", ".idx", join(gitdir, "shallow")]) {
      for (const [path, content] of this.#written) {
        if (!path.endsWith(ending)) continue;
        const temporary = scratch(repo, "fetched-file");
        if (content.length) {
          within(fs, dirname(temporary), () => fs.writeFileSync(temporary, content));
          await flush(fs, [temporary]);
          within(fs, dirname(path), () => fs.renameSync(temporary, path));
          await flush(fs, [dirname(path)]);
        } else remove(fs, path);
        if (ending === ".pack") repo.packer.count(PACK_WEIGHT);
      }
    }
    this.#written.clear();
    repo.objects.dropCache();
  }
}
