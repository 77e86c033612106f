import { join } from "node:path";
import { PROFILE } from "../documents/files.ts";
import { formatLedger, LEDGER } from "../documents/ledger.ts";
import { formatMessage, subjectOf } from "../documents/message.ts";
import type { BulkObjects, Draft, Repository } from "../git/index.ts";
import {
  linksIn,
  listRefs,
  PackWriter,
  pacer,
  readHead,
  scratch,
  splitHeaders,
  sweep,
  takeGitLocks,
} from "../git/index.ts";
import { erasingMarker } from "../gitdir/layout.ts";
import { signedByUs } from "../store/committed.ts";
import type { Editor } from "../store/editor.ts";
import { SoulError } from "../util/errors.ts";
import { readText, remove, stat, writeDurably } from "../util/fs.ts";
import { ERASED, type Erasure } from "./erasure.ts";
import { isTelling } from "./messages.ts";
import { blankLines, fileScrubbers, fromLedger, SOUL_PATHS } from "./scrub.ts";
import type { History, Plan, Step } from "./search.ts";

type Move = { ref: string; from: string; to: string };
/** What is left to do once the branch has moved. `pack` holds all of the new history. */
type Marker = { moves: Move[]; pack?: string };

/** A signature wouldn't hold for the rewritten commit or tag. */
const SIGNATURE_HEADERS = /\n(gpgsig|gpgsig-sha256|mergetag) .*(\n .*)*/g;
const TAG_SIGNATURE = /^-----BEGIN \w+ SIGNATURE[\s\S]*/m;

/** Writes a second history beside the first, and drafts the move to it. Returns its last commit, if it differs. */
export async function replaceHistory(
  { draft, ledger, profile }: Editor,
  history: History,
  { erasure, messages }: Plan,
  onProgress: (commits: number) => void,
): Promise<string | undefined> {
  const now = {
    [PROFILE]: erasure.fromProfile(profile),
    [LEDGER]: fromLedger(formatLedger(ledger), erasure),
  };
  const rewrite = new Rewrite(history.objects, erasure, now);
  const pace = pacer(onProgress);
  for (const step of history.steps.values()) {
    rewrite.commit(step, messages.get(step.commit.oid));
    await pace();
  }
  const moves = Array.from(listRefs(draft.repo), ([ref, from]) => ({ ref, from, to: rewrite.target(from) }));
  const changed = moves.filter(({ from, to }) => from !== to);
  const pack = await rewrite.pack.save(draft.repo);
  await scheduleFinish(draft, { moves: changed.filter(({ ref }) => ref !== draft.ref), pack });
  const tip = changed.find(({ ref }) => ref === draft.ref)?.to;
  if (!tip) return undefined;

  // With a commit of its own, the new history is never a mere prefix of the old, which a pull would refill.
  draft.tip = tip;
  const summary = erasure.isTotal ? "Erased every entry from history" : "Erased text from history";
  return draft.commit(now, formatMessage({ kind: "forget", summary }), signedByUs());
}

/** Copies history into one new pack, without what is erased. It can be abandoned at any point. */
class Rewrite {
  readonly pack = new PackWriter();
  readonly #packed = new Set<string>();
  readonly #objects: BulkObjects;
  readonly #erasure: Erasure;
  readonly #scrubFile: ReturnType<typeof fileScrubbers>;
  /** The new id of each commit, and of each version of a file. A commit that is left out stands for its parent. */
  readonly #became = new Map<string, string>();
  /** For each new commit, the tree of the old one. */
  readonly #oldTrees = new Map<string, string>();

  constructor(objects: BulkObjects, erasure: Erasure, now: Record<string, string>) {
    this.#objects = objects;
    this.#erasure = erasure;
    this.#scrubFile = fileScrubbers(erasure);
    // When every entry goes, old versions have nothing worth keeping.
    for (const [path, text] of erasure.isTotal ? Object.entries(now) : []) {
      const content = Buffer.from(text);
      this.#scrubFile[path] = () => content;
    }
  }

  /** Give it parents before their children. */
  commit(step: Step, newMessage: string = step.commit.message): void {
    const { oid, ...old } = step.commit;
    const parents = [...new Set(old.parent.map((parent) => this.#now(parent)))];
    const message = newMessage.replace(/\b[0-9a-f]{40}\b/g, (named) => this.#now(named));
    const [onlyParent] = parents.length === 1 ? parents : [];
    if (onlyParent && this.#isAboutErased(step, message) && this.#addsNothing(onlyParent, old.tree)) {
      this.#became.set(oid, onlyParent);
      return;
    }

    const tree = this.#objects.mapFiles(old.tree, SOUL_PATHS, (path, file) => this.#file(path, file));
    if (tree !== old.tree || message !== old.message || `${parents}` !== `${old.parent}`) {
      const raw = splitHeaders(this.#objects.read(oid).content);
      const links = [`tree ${tree}\n`, ...parents.map((parent) => `parent ${parent}\n`)].join("");
      const headers = raw.headers.replace(/^((tree|parent) .*\n)+/, links).replace(SIGNATURE_HEADERS, "");
      this.#became.set(oid, this.#add("commit", headers, message === old.message ? raw.message : message));
    }
    this.#oldTrees.set(this.#now(oid), old.tree);
    this.#store(this.#now(oid));
  }

  /** Where a ref that points to `oid` has to move. An annotated tag is written again. */
  target(oid: string): string {
    const { type, content } = this.#objects.read(oid);
    if (type === "tag") {
      const { headers, message } = splitHeaders(content);
      const [from = ""] = linksIn(headers);
      const to = this.target(from);
      const unsigned = Buffer.from(message.toString("latin1").replace(TAG_SIGNATURE, ""), "latin1");
      const rest = blankLines(unsigned, (line) => isTelling(line, this.#erasure));
      if (to !== from || rest !== unsigned)
        this.#became.set(oid, this.#add("tag", headers.replace(from, to), rest));
    }
    this.#store(this.#now(oid));
    return this.#now(oid);
  }

  #now(oid: string): string {
    return this.#became.get(oid) ?? oid;
  }

  #file(path: string, oid: string): string {
    if (!this.#became.has(path + oid)) {
      const content = this.#objects.read(oid).content;
      const rest = this.#scrub(path, content);
      this.#became.set(path + oid, rest === content ? oid : this.#objects.add("blob", rest));
    }
    return this.#now(path + oid);
  }

  #scrub(path: string, content: Buffer): Buffer {
    return this.#scrubFile[path]?.(content) ?? content;
  }

  #add(type: "commit" | "tag", headers: string, message: Buffer | string): string {
    return this.#objects.add(
      type,
      Buffer.concat([Buffer.from(`${headers}\n\n`, "latin1"), Buffer.from(message)]),
    );
  }

  #store(oid: string): void {
    this.#objects.copyInto(this.pack, [oid], this.#packed);
    this.#objects.added.clear();
  }

  #isAboutErased({ kind, added, removed }: Step, newMessage: string): boolean {
    if (this.#erasure.isTotal) return true;
    if (subjectOf(newMessage) === `${kind}: ${ERASED}` && kind !== "identity") return true;
    return [...added, ...removed].some((text) => this.#erasure.covers(text));
  }

  /** Whether an old tree, once scrubbed, differs from that of the new `parent` only in our own bookkeeping. */
  #addsNothing(parent: string, tree: string): boolean {
    const substance = (root: string): string =>
      this.#objects.mapFiles(root, SOUL_PATHS, (path, oid) => {
        const rest =
          path === LEDGER ? "" : this.#scrub(path, this.#objects.read(oid).content).toString("latin1");
        const bare = path === PROFILE ? rest.replace(/^modified: .*|[ \t\r\n]+/gm, "") : rest;
        return this.#objects.add("blob", Buffer.from(bare, "latin1"));
      });
    const isSame = substance(this.#oldTrees.get(parent) as string) === substance(tree);
    this.#objects.added.clear();
    return isSame;
  }
}

/** Exists until the branch has moved. While it does, the marker is only a plan, and must not be carried out. */
function tentative(repo: Repository): string {
  return `${erasingMarker(repo)}.tentative`;
}

/** Records what has to follow the draft's transaction, so that every ref moves if its branch does, or none. */
async function scheduleFinish(draft: Draft, marker: Marker): Promise<void> {
  draft.consumes = tentative(draft.repo);
  await write(draft.repo, draft.consumes, "");
  await write(draft.repo, erasingMarker(draft.repo), JSON.stringify(marker));
}

/** Moves the other refs and destroys the old objects, if that is due. It can be cut short and run again. */
export function finish(repo: Repository): Promise<void> {
  const { fs } = repo;
  return repo.exclusively(async (transaction) => {
    if (!stat(fs, erasingMarker(repo))) return;
    if (!stat(fs, tentative(repo))) {
      const stored: Marker | Move[] = JSON.parse(readText(fs, erasingMarker(repo)));
      // Version 0.1 stored the moves alone.
      const { moves, pack }: Marker = Array.isArray(stored) ? { moves: stored } : stored;
      takeGitLocks(transaction);
      await moveRefs(repo, moves);
      await sweep(transaction, pack);
    }
    for (const path of [erasingMarker(repo), tentative(repo)]) remove(fs, path);
  });
}

async function moveRefs(repo: Repository, moves: Move[]): Promise<void> {
  const [refs, head] = [listRefs(repo), await readHead(repo)];
  for (const { ref, from, to } of moves) {
    if (refs.get(ref) === from && ref !== head.ref) await write(repo, join(repo.gitdir, ref), `${to}\n`);
    else if (refs.has(ref) && refs.get(ref) !== to) {
      const message = `${ref} was used part-way through a forget, and may still have the text. Run it again.`;
      repo.warn(new SoulError("NOTICE", message));
    }
  }
}

function write(repo: Repository, path: string, content: string): Promise<void> {
  return writeDurably(repo.fs, path, content, { draft: scratch(repo, "erasing-draft") });
}
