import { basename, dirname, join, normalize, relative } from "node:path";
import git from "isomorphic-git";
import { type Fs, remove, writeDurably } from "../util/fs.ts";
import { scratch } from "./intent.ts";
import { readRaw } from "./objects.ts";
import { storeStaged } from "./publish.ts";
import { Repository, type Transaction } from "./repository.ts";

/** Each pack slows every read, so a small one is stored as loose objects, as git does. */
const MOST_UNPACKED = 100;
/** Where a pack says how many objects it holds. */
const COUNT_OFFSET = 8;

/**
 * Holds a fetch in memory, where it can be judged before any of it is kept. isomorphic-git's fetch and push
 * write packs and refs in place, with no lock or fsync, so they are given `view`, whose writes end up here.
 */
export class Quarantine {
  /** The repository as it would be with the writes. */
  readonly view: Repository;
  readonly #repo: Repository;
  readonly #written = new Map<string, Buffer>();

  constructor(repo: Repository) {
    const { fs } = repo;
    const held = (path: string): Buffer | undefined => this.#written.get(normalize(path));
    const overlay: Fs = Object.assign(Object.create(fs), {
      mkdirSync() {},
      writeFileSync: (path: string, content: string) => this.hold(path, Buffer.from(content)),
      unlinkSync: (path: string) => this.hold(path, Buffer.alloc(0)),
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

  /** Lets `view` see a file that isn't on disk. */
  hold(path: string, content: Buffer): void {
    this.#written.set(normalize(path), content);
  }

  /** Stores the fetched objects durably, and no refs. */
  async admit(transaction: Transaction): Promise<void> {
    const repo = this.#repo;
    for (const [path, pack] of [...this.#written].filter(([name]) => name.endsWith(".pack"))) {
      if (pack.readUInt32BE(COUNT_OFFSET) <= MOST_UNPACKED) await this.#unpack(transaction, path);
      // Git finds a pack by its index, so that comes second.
      else for (const file of [path, path.replace(/pack$/, "idx")]) await this.#keep(file);
    }
    await this.#keep(join(repo.gitdir, "shallow"));
    repo.objects.dropCache();
  }

  async #unpack(transaction: Transaction, path: string): Promise<void> {
    const { objects, dir } = this.view;
    for (const oid of (await git.indexPack({ ...objects.options, filepath: relative(dir, path) })).oids) {
      const { type, content } = await readRaw(this.view, oid);
      this.#repo.objects.add(type, content);
    }
    await storeStaged(transaction);
  }

  async #keep(path: string): Promise<void> {
    const { fs } = this.#repo;
    const content = this.#written.get(path);
    if (!content) return;
    if (!content.length) return remove(fs, path);
    await writeDurably(fs, path, content, { draft: scratch(this.#repo, "fetched-file") });
  }
}
