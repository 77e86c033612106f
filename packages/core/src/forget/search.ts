import { checkFile } from "../documents/check.ts";
import { PROFILE, SPARK } from "../documents/files.ts";
import { formatLedger, LEDGER, LEDGER_ATTRIBUTES } from "../documents/ledger.ts";
import { readDetails, readItem } from "../documents/list-item.ts";
import { parseMessage, subjectOf } from "../documents/message.ts";
import { Profile } from "../documents/profile.ts";
import type { Commit, Repository } from "../git/index.ts";
import {
  BulkObjects,
  checkErasable,
  Differ,
  linksIn,
  listRefs,
  pacer,
  parentsFirst,
  splitHeaders,
  unreachableContents,
} from "../git/index.ts";
import { isOurs, isUntouched, profileAt } from "../store/committed.ts";
import type { Editor } from "../store/editor.ts";
import { Erasure, linesOf, type Mention, memoize, type Request, withoutLabel } from "./erasure.ts";
import { namedIn, quotesIn, scrubMessages } from "./messages.ts";
import { BLOCK_START, mentionsInRecord, passagesInRecord, readLines, SOUL_PATHS } from "./scrub.ts";

/** A commit, and what it did to the entries. */
export type Step = Mention & { commit: Commit };

/** What a request stands for, and the new message of each commit that needs one. */
export type Plan = { request: Request; erasure: Erasure; messages: Map<string, string> };

export const LARGEST_SEARCHED: number = 8 * 1024 * 1024;

/** All that any branch or tag has ever said. Each commit and each version of a file is read once. */
export class History {
  readonly objects: BulkObjects;
  /** By commit id, each after its parents. */
  readonly steps: Map<string, Step> = new Map();
  readonly #repo: Repository;
  /** The distinct lines of the two files and of tag messages. */
  readonly #lines = new Set<string>();
  readonly #records = new Set<string>();
  /** The same for each tracked file that isn't the soul's, by path. */
  readonly #otherFiles = new Map<string, Set<string>>();
  readonly #knownSteps = new Map<string, Step>();
  /** By id, the path at which a file or folder was last read. */
  readonly #readAt = new Map<string, string>();
  readonly #differOf = memoize(() => new Differ());
  readonly #pace: () => Promise<void>;
  #last?: { state: string; plan: Plan };

  constructor(repo: Repository, onProgress: (commits: number) => void) {
    this.objects = new BulkObjects(repo);
    this.#repo = repo;
    this.#pace = pacer(onProgress);
  }

  /** Works out what `request` stands for, from all of history and the files as they are now. */
  async plan(editor: Editor, request: Request): Promise<Plan> {
    const { draft, profile, ledger } = editor;
    // Erasing would replace a broken file with an older one, and take the person's edits with it.
    const working = draft.readWorking(PROFILE);
    const problem = working && checkFile(PROFILE, working).problem;
    if (problem) throw problem;
    checkErasable(this.#repo);

    const tips = [...listRefs(this.#repo).values()];
    const spark = [editor.text(SPARK), ...Object.values(editor.spark ?? {})].join("\n");
    const state = JSON.stringify([tips, profile.text, spark]);
    if (this.#last?.state === state && this.#last.plan.request === request) return this.#last.plan;

    // History may have grown since the last call, or been rewritten.
    this.steps.clear();
    for (const oid of tips) await this.#readRef(oid);
    const steps = [...this.steps.values()];
    // A hand edit that is not yet committed adds lines, and records too.
    for (const line of linesOf(profile.text)) this.#lines.add(line);
    for (const line of linesOf(formatLedger(ledger))) this.#records.add(line);
    const uncommitted = changesBetween((await profileAt(this.#repo, draft.tip)).text, profile.text);
    const mentions = [...[...this.#records].flatMap(mentionsInRecord), ...steps, uncommitted];
    const erasure = new Erasure(request, mentions, { profile, spark });
    const messages = scrubMessages(
      steps.map(({ commit }) => commit),
      erasure,
    );
    this.#last = { state, plan: { request, erasure, messages } };
    return this.#last.plan;
  }

  /** The lines of old files and of messages that would go, apart from those of the entries' own commits. */
  passages({ erasure, messages }: Plan): string[] {
    const fromMessages = [...messages].flatMap(([oid, scrubbed]) => {
      const { commit, kind, added, removed, quotes } = this.steps.get(oid) as Step;
      const named = [...added, ...removed, ...namedIn(withoutLabel(subjectOf(commit.message)))];
      if (kind !== "edit" && named.some((text) => erasure.covers(text))) return [];
      const kept = new Set(linesOf(scrubbed));
      return linesOf(commit.message).filter(
        (line) => !kept.has(line) && !quotes.includes(withoutLabel(line)),
      );
    });
    const fromFiles = [...this.#lines].flatMap((line) => {
      const found = erasure.isStaleLine(line) ? [line] : erasure.tellingCues(readDetails(line).cues);
      return found.length && !erasure.covers(readItem(line)) ? found : [];
    });
    const fromRecords = [...this.#records].flatMap((line) => passagesInRecord(line, erasure));
    return [...fromFiles, ...fromRecords, ...fromMessages];
  }

  /** The same for what `git reset` has left behind. */
  async unreachablePassages(erasure: Erasure): Promise<string[]> {
    const lines = new Set<string>();
    for await (const content of unreachableContents(this.#repo, this.objects))
      for (const line of this.#newLines("", content)) lines.add(line);
    return [...lines].filter((line) => erasure.isStaleLine(line));
  }

  /** The other tracked files that have the text in any version. Their history isn't ours to rewrite. */
  otherFilesWith(erasure: Erasure): string[] {
    const found = [...this.#otherFiles].filter(([, lines]) => [...lines].some(erasure.reveals));
    return found.map(([path]) => path).filter((path) => path !== LEDGER_ATTRIBUTES.path);
  }

  async #readRef(oid: string): Promise<void> {
    const { type, content } = this.objects.read(oid);
    if (type === "tag") {
      const { headers, message } = splitHeaders(content);
      for (const { text } of readLines(message)) this.#lines.add(text);
      for (const target of linksIn(headers)) await this.#readRef(target);
    }
    if (type !== "commit" || this.steps.has(oid)) return;
    for (const commit of (await parentsFirst({ ...this.#repo, objects: this.objects }, oid)).values())
      this.steps.set(commit.oid, this.#knownSteps.get(commit.oid) ?? (await this.#readCommit(commit)));
  }

  async #readCommit(commit: Commit): Promise<Step> {
    this.#readTree(commit.tree, "");
    const note = parseMessage(commit.message, isOurs(commit));
    const { kind, entry, was } = note;
    const parent = this.steps.get(commit.parent[0] ?? "")?.commit;
    // Our own messages say what changed, unless a person has amended the commit.
    const { added, removed } =
      (entry || was) && parent && isUntouched(commit)
        ? { added: [], removed: [] }
        : changesBetween(this.#profileIn(parent), this.#profileIn(commit));
    const step = {
      commit,
      kind,
      added: withText(added, entry),
      removed: withText(removed, was),
      quotes: quotesIn(note),
    };
    this.#knownSteps.set(commit.oid, step);
    await this.#pace();
    return step;
  }

  #readTree(tree: string, folder: string): void {
    for (const { name, oid, isFolder } of this.objects.tree(tree)) {
      const path = folder + name;
      if (this.#readAt.get(oid) === path) continue;
      this.#readAt.set(oid, path);
      if (isFolder) this.#readTree(oid, `${path}/`);
      else this.#readFile(path, this.objects.read(oid).content);
    }
  }

  #readFile(path: string, content: Buffer): void {
    if (!SOUL_PATHS.includes(path) && !this.#otherFiles.has(path)) this.#otherFiles.set(path, new Set());
    const lines = this.#otherFiles.get(path) ?? (path === LEDGER ? this.#records : this.#lines);
    if (this.#otherFiles.has(path) && content.length > LARGEST_SEARCHED) return;
    for (const line of this.#newLines(path, content)) lines.add(line);
  }

  /** The lines that the last version read of this file didn't have, and perhaps a few that it did. */
  #newLines(path: string, content: Buffer): string[] {
    const runs = this.#differOf(path).runs(content);
    return runs.flatMap(({ start, end, from }) =>
      from === undefined ? readLines(content, start, end).map(({ text }) => text) : [],
    );
  }

  #profileIn(commit: Commit | undefined): string {
    const file =
      commit && this.objects.tree(commit.tree).find((item) => item.name === PROFILE && !item.isFolder);
    return file ? this.objects.read(file.oid).content.toString() : "";
  }
}

function withText(texts: string[], text: string | undefined): string[] {
  return text && !texts.includes(text) ? [text, ...texts] : texts;
}

/** The entries gained and lost. Only the blocks that differ are parsed, since the file may have thousands. */
function changesBetween(before: string, after: string): Mention {
  const blocksOf = (text: string): string[] => (before === after ? [] : text.split(BLOCK_START));
  const onlyIn = (blocks: string[], others: Set<string>): Profile =>
    Profile.parse(blocks.filter((block) => !others.has(block)).join("\n"));
  const [old, current] = [blocksOf(before), blocksOf(after)];
  const { added, removed } = onlyIn(current, new Set(old)).changesSince(onlyIn(old, new Set(current)));
  return { added: added.map(({ text }) => text), removed: removed.map(({ text }) => text), quotes: [] };
}
