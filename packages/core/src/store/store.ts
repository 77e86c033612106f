import { basename, dirname, join } from "node:path";
import type { Checked } from "../documents/check.ts";
import { FILES, type FileName, SPARK } from "../documents/files.ts";
import { type Contents, LEDGER, LEDGER_ATTRIBUTES } from "../documents/ledger.ts";
import type { Profile } from "../documents/profile.ts";
import type { Spark } from "../documents/spark.ts";
import {
  ancestry,
  type Draft,
  findLeaf,
  Repository,
  readFileAt,
  readHead,
  scratch,
  tipBeforeRebase,
  treeOf,
} from "../git/index.ts";
import { checkLayout } from "../gitdir/layout.ts";
import { linkOnTheWay } from "../gitdir/links.ts";
import { hasCode, type Warn } from "../util/errors.ts";
import { link, type RepoPaths, stat, within } from "../util/fs.ts";
import { isOurs, newestValid } from "./committed.ts";
import { Editor } from "./editor.ts";

/** The durable layer. It is loaded only when a call needs more than the two working files. */
export class Store {
  readonly repo: Repository;
  readonly #base: { read(): Contents } | undefined;
  readonly #tidy: () => void;
  /** SOUL.md as the last transaction left it. */
  #parsed: Profile | undefined;
  #newCommits: string[] = [];

  /** `isOneOfMany` frees git's caches after each use, since a server can't keep every user's packs in memory. */
  constructor(place: RepoPaths, warn: Warn, isOneOfMany = false, base?: { read(): Contents }) {
    this.#base = base;
    this.#tidy = () => isOneOfMany && this.repo.objects.dropCache();
    this.repo = new Repository(place, FILES, warn);
  }

  /** Makes changes in one transaction. `plan` may run more than once. */
  async edit<T>(plan: (editor: Editor) => Promise<T>): Promise<T> {
    const run = async (editor: Editor): Promise<[T, string[]]> => [await plan(editor), editor.commits];
    const [result, commits] = await this.repo
      .transact((draft) => this.#withEditor(draft, run))
      .finally(this.#tidy);
    this.#newCommits = this.#newCommits.concat(commits);
    return result;
  }

  /** The commits that edits have made since this was last asked, oldest first. */
  takeNewCommits(): string[] {
    return this.#newCommits.splice(0);
  }

  /** Looks at the soul as a write would find it. */
  inspect<T>(look: (editor: Editor) => T | Promise<T>): Promise<T> {
    return this.repo.inspect((draft) => this.#withEditor(draft, look)).finally(this.#tidy);
  }

  /** Creates the repository, or recovers it from a crash, and gives it a first commit. */
  async setUp(): Promise<void> {
    await this.repo.setUp();
    if (!(await this.tip()))
      await this.edit(async (editor) => editor.draft.tip ?? editor.commitPendingEdits());
  }

  /** Throws for a repository whose history would be misread. */
  async tip(): Promise<string | undefined> {
    checkLayout(this.repo, FILES);
    return (await readHead(this.repo)).oid;
  }

  /** What stands in for a broken or missing file. During a rebase, HEAD has only part of the branch. */
  async lastGood(name: FileName): Promise<Checked | undefined> {
    return newestValid(this.repo, tipBeforeRebase(this.repo) ?? (await readHead(this.repo)).oid, name);
  }

  /** Gives `spark` to a soul that never had one. */
  async seed(spark: Spark): Promise<void> {
    // Looking first means that an open doesn't wait for a person's git operation in order to change nothing.
    if (await this.inspect(({ ledger }) => ledger.named)) return;
    await this.edit(async (editor) => {
      const { draft, ledger } = editor;
      if (ledger.named || draft.readWorking(SPARK)) return;
      // Since our last commit, only history can tell.
      for await (const commit of ancestry(draft.repo, draft.tip)) {
        if (await findLeaf(draft.repo.objects, commit.oid, SPARK)) return;
        if (isOurs(commit) && !commit.message.startsWith("init:")) break;
      }
      await editor.saveSpark(spark);
    });
  }

  /** The names at the top of HEAD's tree. */
  async trackedNames(): Promise<string[]> {
    const tree = await treeOf(this.repo.objects, await this.tip());
    return tree ? (await this.repo.objects.tree(tree)).map(({ path }) => path) : [];
  }

  /** Puts back a missing file that HEAD has, and the records with it. */
  async restore(name: FileName): Promise<void> {
    const { repo } = this;
    const { fs, dir, gitdir, stateDir, objects } = repo;
    if (!(await findLeaf(objects, await this.tip(), name))) return;
    await repo.exclusively(async () => {
      // Git replaces a file by deleting it first.
      if (stat(fs, join(gitdir, "index.lock"))) return;
      for (const path of [name, LEDGER, LEDGER_ATTRIBUTES.path]) {
        const isMissing = !linkOnTheWay(repo, path) && !stat(fs, join(dir, path));
        const bytes = isMissing && (await readFileAt(objects, await this.tip(), path));
        if (!bytes) continue;
        const copy = scratch(repo, `restored-${basename(path)}`);
        within(fs, join(stateDir, "tmp"), () => fs.writeFileSync(copy, bytes));
        try {
          within(fs, dirname(join(dir, path)), () => link(fs, copy, join(dir, path)));
        } catch (error) {
          // Unlike a rename, a link can't overwrite what an editor has just saved.
          if (!hasCode(error, "EEXIST")) throw error;
        }
      }
    });
  }

  async #withEditor<T>(draft: Draft, use: (editor: Editor) => T | Promise<T>): Promise<T> {
    const editor = await Editor.open(draft, { parsed: this.#parsed, base: this.#base?.read() });
    const result = await use(editor);
    this.#parsed = editor.profile;
    return result;
  }
}
