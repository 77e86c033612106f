import { join } from "node:path";
import { PROFILE } from "../documents/files.ts";
import { Profile } from "../documents/profile.ts";
import { type Repository, remoteNames, scratch, trackedPaths } from "../git/index.ts";
import { erasingMarker } from "../gitdir/layout.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { SoulError } from "../util/errors.ts";
import { list, stat, writeDurably } from "../util/fs.ts";
import { takeLock } from "../util/lock.ts";
import { clip, searchable } from "../util/text.ts";
import { type Erasure, linesOf, type Request, withoutLabel, withoutMarker } from "./erasure.ts";
import { finish, replaceHistory } from "./rewrite.ts";
import { blankLines, readLines } from "./scrub.ts";
import { History, LARGEST_SEARCHED, type Plan } from "./search.ts";

// Searches, asks, writes a second history beside the first, moves the branch to it, and destroys the first.
// Until the branch moves, running it again starts over. Once it has, the next open finishes the job.

export type Matches = {
  /** Every wording of the matching entries. */
  entries: string[];
  /** The user's words that go with them. */
  evidence: string[];
  /** The text elsewhere: in prose that has since been deleted, a commit message, a journal or a rescued file. */
  passages: string[];
};

/** One thing that a person can choose to erase, and the earlier wordings and evidence that go with it. */
export type Choice = { text: string; includes: string[] };

type Answer = boolean | string[];
type Phase = "searching" | "rewriting" | "sweeping";

export type ForgetOptions = {
  /** Sees what would be erased. It returns true for all of it, false for none, or the `text` of each choice to erase. */
  confirm?: (matches: Matches, choices: Choice[]) => Answer | Promise<Answer>;
  /** `done` counts commits. */
  onProgress?: (progress: { phase: Phase; done: number }) => void;
};

export type Cleared = {
  /** The commit that ends the rewritten history. Absent when no commit had anything to erase. */
  commit?: string;
  /** The files that still have the text: the soul's two outside any entry, or another, now or in its history. */
  remaining: string[];
  /** Git remotes, which keep their own copy. */
  remotes: string[];
};

export type Forgotten = Matches &
  Cleared & {
    /** False when nothing matched, or `confirm` declined. */
    erased: boolean;
  };

/** The conversations that wait to be learned from. */
type Journal = { texts(): string[]; erase(reveals: (text: string) => boolean): void };

const LONGEST_PASSAGE = 200;

/** Erases the entries that have the words of `query`, or the one whose id it is. */
export async function forget(
  store: Store,
  journal: Journal,
  query: string,
  { confirm = () => true, onProgress }: ForgetOptions,
): Promise<Forgotten> {
  // One character is a word in Chinese, but in English it is a slip of the finger.
  if (typeof query !== "string" || /^(\w?|\p{P}+)$/u.test(searchable(query)))
    throw new SoulError("INVALID", "Give at least a word of the text to forget.");
  const job = new Job(store, journal, onProgress);
  let found = await job.search({ query });
  const choices = choicesIn(found);
  const answer = choices.length > 0 && (await confirm(matchesIn(found), choices));
  const erased = Array.isArray(answer) ? answer.length > 0 : Boolean(answer);
  if (erased && Array.isArray(answer)) found = await job.search(narrow(found, choices, answer));
  const commit = erased ? await job.erase(found) : undefined;
  return { ...matchesIn(found), erased, commit, ...(await job.copiesLeft(found.erasure)) };
}

/** Erases all of SOUL.md, and every proposal, rejection and waiting conversation. */
export async function clear(store: Store, journal: Journal, options: ForgetOptions): Promise<Cleared> {
  const job = new Job(store, journal, options.onProgress);
  const found = await job.search("everything");
  return { commit: await job.erase(found), ...(await job.copiesLeft(found.erasure)) };
}

/** Finishes a forget that was cut short, if there is one. */
export async function finishErasing({ repo }: Store): Promise<void> {
  if (stat(repo.fs, erasingMarker(repo))) await asOnlyEraser(repo, () => finish(repo));
}

/** Keeps out any other forget, and any repack, which would put the old objects back. */
async function asOnlyEraser<T>(repo: Repository, work: () => Promise<T>): Promise<T> {
  await repo.packer.idle;
  const packing = await takeLock(repo.fs, repo.packer.lockPath);
  return work().finally(() => packing.release());
}

type Found = Plan & { passages: string[] };

/** One call of `forget` or `clear`. */
class Job {
  readonly #store: Store;
  readonly #journal: Journal;
  readonly #history: History;
  readonly #reporter: (phase: Phase) => (done: number) => void;

  constructor(store: Store, journal: Journal, onProgress: ForgetOptions["onProgress"]) {
    this.#store = store;
    this.#journal = journal;
    this.#reporter = (phase) => (done) => onProgress?.({ phase, done });
    this.#history = new History(store.repo, this.#reporter("searching"));
  }

  async search(request: Request): Promise<Found> {
    await finishErasing(this.#store);
    return this.#store.inspect(async (editor) => {
      const plan = await this.#history.plan(editor, request);
      return { ...plan, passages: plan.erasure.isTotal ? [] : await this.#passages(plan) };
    });
  }

  erase({ request, erasure }: Found): Promise<string | undefined> {
    const { repo } = this.#store;
    return asOnlyEraser(repo, async () => {
      // Another forget may have been cut short while this one was asking.
      await finish(repo);
      // Before, since a crash would lose the wordings to look for. After, since a write can rescue a file.
      await this.#eraseOutsideGit(erasure);
      const tip = await this.#afterHandEdits(async (editor) => {
        const current = await this.#history.plan(editor, request);
        return replaceHistory(editor, this.#history, current, this.#reporter("rewriting"));
      });
      await this.#eraseOutsideGit(erasure);
      this.#reporter("sweeping")(this.#history.steps.size);
      await finish(repo);
      return tip;
    });
  }

  /** Where the text is that erasing doesn't reach: in the folder, in other tracked files, and on remotes. */
  async copiesLeft(erasure: Erasure): Promise<Omit<Cleared, "commit">> {
    const { repo } = this.#store;
    const { fs, dir } = repo;
    const remaining = [...new Set([...list(fs, dir), ...(await trackedPaths(repo))])].filter((path) => {
      const stats = path.startsWith(".records/")
        ? undefined
        : fs.lstatSync(join(dir, path), { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.size > LARGEST_SEARCHED) return false;
      const content = fs.readFileSync(join(dir, path));
      const rest = path === PROFILE ? Buffer.from(erasure.fromProfile(Profile.parse(`${content}`))) : content;
      // Whole, since a phrase may run over the end of a line.
      return erasure.reveals(
        readLines(rest)
          .map(({ text }) => text)
          .join("\n"),
      );
    });
    const remotes = await remoteNames(repo);
    return { remaining: [...new Set([...remaining, ...this.#history.otherFilesWith(erasure)])], remotes };
  }

  async #passages(plan: Plan): Promise<string[]> {
    const { erasure } = plan;
    const { fs } = this.#store.repo;
    const listed = new Set([...erasure.wordings, ...erasure.evidence].flatMap(linesOf).map(withoutMarker));
    const rescued = this.#rescuedFiles().flatMap((path) => readLines(fs.readFileSync(path)));
    const passages = [
      ...this.#history.passages(plan),
      ...this.#journal.texts().filter(erasure.reveals),
      ...rescued.map(({ text }) => text).filter((line) => erasure.reveals(withoutMarker(line))),
    ].filter((text) => !listed.has(withoutMarker(text)) && !erasure.covers(withoutMarker(text)));
    // Any erasure destroys what is unreachable, so that needs searching only when there is no other reason for one.
    return listed.size || passages.length ? passages : this.#history.unreachablePassages(erasure);
  }

  #eraseOutsideGit(erasure: Erasure): Promise<void> {
    const { repo } = this.#store;
    return repo.exclusively(async () => {
      this.#journal.erase(erasure.isTotal ? () => true : erasure.reveals);
      for (const path of this.#rescuedFiles()) {
        const content = repo.fs.readFileSync(path);
        const rest = blankLines(content, (line) => erasure.reveals(withoutMarker(line)));
        if (rest !== content)
          await writeDurably(repo.fs, path, rest, { draft: scratch(repo, "rescued-draft") });
      }
    });
  }

  /** The copies of broken files that a write had to replace. */
  #rescuedFiles(): string[] {
    const { fs, stateDir } = this.#store.repo;
    return list(fs, join(stateDir, "rescued")).map((name) => join(stateDir, "rescued", name));
  }

  /** Runs `plan` in a transaction that starts with the person's edits committed, so they are rewritten too. */
  async #afterHandEdits<T>(plan: (editor: Editor) => Promise<T>): Promise<T> {
    const outcome = await this.#store.edit(async (editor) => {
      await editor.commitPendingEdits();
      return editor.draft.tip === editor.draft.base ? { result: await plan(editor) } : undefined;
    });
    return outcome ? outcome.result : this.#afterHandEdits(plan);
  }
}

function shown(passage: string): string {
  return clip(passage.trim(), LONGEST_PASSAGE);
}

function matchesIn({ erasure, passages }: Found): Matches {
  const [entries, evidence] = [[...erasure.wordings], [...erasure.evidence]];
  return { entries, evidence, passages: [...new Set(passages.map(shown))] };
}

function choicesIn(found: Found): Choice[] {
  const choices = new Map<string, Choice>();
  for (const text of new Set(Object.values(matchesIn(found)).flat())) {
    const entry = found.erasure.entryBehind(text);
    const choice = choices.get(entry) ?? { text: entry, includes: [] };
    if (text !== entry) choice.includes.push(text);
    choices.set(entry, choice);
  }
  return [...choices.values()];
}

/** The request for only what the person picked. */
function narrow({ passages }: Found, choices: Choice[], answer: string[]): Request {
  const offered = new Set(choices.flatMap(({ text, includes }) => [text, ...includes]));
  const unknown = answer.find((text) => !offered.has(text));
  if (unknown !== undefined)
    throw new SoulError("INVALID", `"${unknown}" isn't one of the matches. Nothing was erased.`);
  // A passage is shown clipped, and is judged without its list marker or its label.
  const formsOf = (text: string): string[] => [
    text,
    ...passages
      .filter((full) => shown(full) === text)
      .flatMap((full) => [full, withoutMarker(full), withoutLabel(full)]),
  ];
  const others = choices.map(({ text }) => text).filter((text) => !answer.includes(text));
  return { picked: new Set(answer.flatMap(formsOf)), spared: new Set(others.flatMap(formsOf)) };
}
