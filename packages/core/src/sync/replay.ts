import type { Edit } from "../documents/change.ts";
import { checkFile } from "../documents/check.ts";
import { readDate, withoutDates } from "../documents/dates.ts";
import { FILES, type FileName, PROFILE, SPARK } from "../documents/files.ts";
import {
  type Contents,
  follow,
  formatLedger,
  LEDGER,
  type Ledger,
  mergeLedger,
  parseLedger,
} from "../documents/ledger.ts";
import { readDetails } from "../documents/list-item.ts";
import { type Conflict, mergeFile, type Versions } from "../documents/merge.ts";
import { type CommitMessage, causeOf, formatMessage, parseMessage } from "../documents/message.ts";
import { entryId, Profile } from "../documents/profile.ts";
import { DEFAULT_SECTION, newProfile } from "../documents/sections.ts";
import { changedFields, parseSpark, SPARK_FIELDS, type Spark } from "../documents/spark.ts";
import {
  type Commit,
  Draft,
  diffTrees,
  type Files,
  findLeaf,
  readFileAt,
  signedNow,
  treeOf,
} from "../git/index.ts";
import { isOurs, signedByUs, validText } from "../store/committed.ts";
import { Editor } from "../store/editor.ts";
import { ledgerAt } from "../store/records.ts";
import { SoulError } from "../util/errors.ts";
import { gitCommand } from "../util/text.ts";
import type { Difference } from "./compare.ts";

const CONTESTED = "Two machines changed it at once. The other's change is in use.";

/** Puts the local work on top of the remote's commits, with the same merge that `git revert` uses. */
export class Replay {
  tip: string;
  /** The new id of each commit that was made again. */
  readonly became: Map<string, string> = new Map();
  /** How many commits the remote lacks, and how many of them are changes that became proposals. */
  added = 0;
  conflicts = 0;
  readonly #local: Editor;
  readonly #turns = new Set<string>();
  readonly #seed: Spark | undefined;
  /** How a person would do the same with git, if it takes one. */
  #byHand = "pull --rebase";

  constructor(local: Editor, onto: string, seed: Spark | undefined) {
    this.#local = local;
    this.tip = onto;
    this.#seed = seed;
  }

  /**
   * Makes each local commit again, as `git rebase` would. That would lose what a person wrote in a merge
   * commit or a broken file, and bring back what they reset, so those histories are merged instead.
   */
  async join(difference: Difference): Promise<void> {
    const { outgoing, dropped } = difference;
    if (dropped.length) return this.#merge(difference);
    for (const commit of outgoing) {
      if (commit.parent.length > 1 || (await this.#brokenIn(commit))) return this.#merge(difference);
    }
    for (const commit of outgoing) await this.#pick(commit);
  }

  async #pick(commit: Commit): Promise<void> {
    const { repo } = this.#local.draft;
    const note = parseMessage(commit.message, isOurs(commit));
    const editor = await this.#editor();
    const { ledger } = editor;
    const before = (await ledgerAt(repo, commit.parent[0])) ?? parseLedger("");
    const after = (await ledgerAt(repo, commit.oid)) ?? before;

    // The turns count as learned from even if this commit has nothing left to add.
    for (const turn of after.turns) if (!before.turns.has(turn)) this.#turns.add(turn);
    if (isOverruled(note, editor, before)) return;

    const { files, contested } = await this.#mergeFiles(editor, commit.parent[0], commit.oid);
    const decided = decisionsIn(ledger);
    const isPin =
      note.kind === "pin" &&
      [...ledger.learned.keys()].some((id) => before.learned.has(id) && !after.learned.has(id));
    mergeLedger(ledger, after, before);
    follow(ledger, editor, contentsWith(editor, files), causeOf(note.kind));
    for (const turn of this.#turns) ledger.turns.add(turn);
    if (Object.keys(files).length || isPin || decisionsIn(ledger) !== decided) {
      if (isOurs(commit) || formatLedger(before) !== formatLedger(after))
        files[LEDGER] = formatLedger(ledger);
      const message = commit.message.replace(/\b[0-9a-f]{40}\b/g, (oid) => this.became.get(oid) ?? oid);
      const committer = signedNow(commit.committer.name, commit.committer.email);
      this.tip = await editor.draft.commit(files, message, commit.author, committer);
      this.became.set(commit.oid, this.tip);
      this.added++;
    }
    for (const edit of contested) await this.#propose(edit, note);
  }

  /** One commit that makes all the local changes since `base`, and has the local commits as ancestors. */
  async #merge({ base, outgoing, dropped }: Difference): Promise<void> {
    const { repo, tip: local } = this.#local.draft;
    this.#byHand = "pull --no-rebase";
    const newest = outgoing.at(-1);
    const broken = newest && (await this.#brokenIn(newest));
    if (broken) throw new SoulError("BROKEN_FILE", `Sync has stopped until this is fixed. ${broken.message}`);

    const editor = await this.#editor();
    const { ledger, draft } = editor;
    const { files, contested } = await this.#mergeFiles(editor, base, local);
    mergeLedger(ledger, this.#local.ledger, await ledgerAt(repo, base));
    follow(ledger, editor, contentsWith(editor, files), dropped.length ? "person" : "upkeep");

    const summary = dropped.length ? "Keep the result of a reset, amend or rebase" : "Merge with the remote";
    this.tip = repo.objects.addCommit({
      tree: await draft.treeWith(this.tip, { ...files, [LEDGER]: formatLedger(ledger) }),
      parent: newest ? [this.tip, newest.oid] : [this.tip],
      author: signedByUs(),
      committer: signedByUs(),
      message: formatMessage({ kind: "edit", summary }),
    });
    this.added += outgoing.length + 1;
    for (const edit of contested) await this.#propose(edit, {});
  }

  /** The files that change when what was done from the commit `from` to the commit `to` is done here too. */
  async #mergeFiles(
    editor: Editor,
    from: string | undefined,
    to: string | undefined,
  ): Promise<{ files: Files; contested: Edit[] }> {
    const { repo } = editor.draft;
    const { objects } = repo;
    const files: Files = {};
    const contested: Edit[] = [];
    for (const { path, before, after } of await diffTrees(
      objects,
      await treeOf(objects, from),
      await treeOf(objects, to),
    )) {
      const name = FILES.find((file) => file === path);
      if (name) {
        const [base, theirs] = [await validText(repo, from, name), await validText(repo, to, name)];
        if (!base && this.#isDefault(name, theirs, editor)) continue;
        const ours = editor.text(name);
        const merged = reconcile(name, { base, ours, theirs });
        if (!merged) throw needsPerson(gitCommand(repo.dir, this.#byHand), name);
        if (withoutDates(merged.text) !== withoutDates(ours)) files[name] = merged.text || (after && "");
        contested.push(...merged.contested);
      } else if (path !== LEDGER) {
        const current = (await findLeaf(objects, this.tip, path))?.oid;
        if (current === before?.oid) files[path] = after;
        else if (current === after?.oid) continue;
        else if (path === ".gitattributes" && current && after && !before)
          files[path] = allLines(await objects.blob(current), await objects.blob(after.oid));
        else throw needsPerson(gitCommand(repo.dir, this.#byHand), path);
      }
    }
    return { files, contested };
  }

  /** What is wrong with a file that a person's commit left unreadable, such as one with conflict markers. */
  async #brokenIn(commit: Commit): Promise<SoulError | undefined> {
    for (const name of isOurs(commit) ? [] : FILES) {
      const bytes = await readFileAt(this.#local.draft.repo.objects, commit.oid, name);
      const checked = bytes && checkFile(name, bytes);
      if (checked && checked.text === undefined) return checked.problem;
    }
    return undefined;
  }

  /** What a new soul starts with is nobody's choice, so it gives way to whatever the remote has. */
  #isDefault(name: FileName, text: string, editor: Editor): boolean {
    if (name === PROFILE)
      return editor.text(PROFILE) !== "" && text === newProfile(readDate(text, "created") ?? "");
    const wasNamed = editor.ledger.named || editor.text(SPARK) !== "";
    return wasNamed && this.#seed !== undefined && !changedFields(parseSpark(text).spark, this.#seed).length;
  }

  async #propose(edit: Edit, { evidence = "", ...source }: Partial<CommitMessage>): Promise<void> {
    const editor = await this.#editor();
    if (!(await editor.propose({ ...edit, evidence }, CONTESTED, source))) return;
    this.conflicts++;
    this.added++;
    this.tip = editor.draft.tip as string;
  }

  /** An editor on the new history, which takes the files there for the working ones. */
  async #editor(): Promise<Editor> {
    const draft = new Draft(this.#local.draft, this.#local.draft.ref, this.tip);
    for (const name of FILES) draft.seen.set(name, await draft.read(name));
    return Editor.open(draft);
  }
}

function contentsWith(editor: Editor, files: Files): Contents {
  return {
    profile: PROFILE in files ? Profile.parse(String(files[PROFILE] ?? "")) : editor.profile,
    spark: SPARK in files ? parseSpark(String(files[SPARK] ?? "")).spark : editor.spark,
  };
}

/** Whether a change was made here before word came that a person had undone it, or had pinned its entry. */
function isOverruled({ kind, entry, was }: CommitMessage, { ledger }: Editor, before: Ledger): boolean {
  const id = entryId(entry ?? was ?? "");
  if (kind === "retire") return before.learned.has(id) && !ledger.learned.has(id);
  const objects = ({ rejected, objections }: Ledger): boolean =>
    entry ? rejected.has(id) || objections.has(`add:${id}`) : objections.has(`remove:${id}`);
  return causeOf(kind) === "model" && objects(ledger) && !objects(before);
}

/** The records that are worth a commit even when neither file changes. */
function decisionsIn({ named, budget, rejected, objections, proposals }: Ledger): string {
  return formatLedger({ ...parseLedger(""), named, budget, rejected, objections, proposals });
}

/** A host may have started the remote with a .gitattributes of its own, and the rules of both apply. */
function allLines(...files: Buffer[]): string {
  return `${[...new Set(files.flatMap((file) => file.toString().trimEnd().split(/\r?\n/)))].join("\n")}\n`;
}

function needsPerson(command: string, path: string): SoulError {
  return new SoulError(
    "CONFLICT",
    `Sync has stopped: the same part of ${path} was edited here and on the remote. Run ${command} and settle it. Sync then resumes.`,
  );
}

/**
 * Applies a local change (`theirs`, as in a rebase) to the remote's version (`ours`).
 * Where they clash, the remote's wording stands, and the local one comes back as an edit to propose.
 * Undefined if they clash in a way that only a person can settle.
 */
function reconcile(name: FileName, versions: Versions): { text: string; contested: Edit[] } | undefined {
  const { text, conflicts } = mergeFile(name, versions);
  const isNew = text !== versions.ours && text !== versions.theirs;
  if (isNew && checkFile(name, Buffer.from(text)).problem) return undefined;
  const edits = name === SPARK ? [sparkEdits(conflicts, versions)] : conflicts.map(entryEdits);
  if (!edits.every((some) => some !== undefined)) return undefined;
  return { text: name === SPARK ? text : withoutRepeats(text, versions.ours), contested: edits.flat() };
}

/** The merge matches entries exactly, but two machines may learn the same one with, say, a full stop between them. */
function withoutRepeats(merged: string, remote: string): string {
  const known = new Set(Profile.parse(remote).entries.map(({ text }) => text));
  const profile = Profile.parse(merged);
  const { entries } = profile;
  const kept = new Set(entries.flatMap(({ text }) => (known.has(text) ? entryId(text) : [])));
  return entries
    .filter(({ text }) => !known.has(text) && kept.has(entryId(text)))
    .reduceRight((rest, { id }) => rest.remove(id), profile).text;
}

function entryEdits({ ours, theirs }: Conflict): Edit[] | undefined {
  const block = theirs ?? ours;
  if (block?.kind === "field" && /^(created|modified):/.test(block.source)) return [];
  // A proposal can't express prose, and only a person edits that.
  if (!block || [ours, theirs].some((side) => side && side.kind !== "entry")) return undefined;
  const { text, source, outline } = block;
  const section = readDetails(source).from ?? outline.section;
  if (!ours) return [{ op: "add", section: section || DEFAULT_SECTION, text, evidence: "" }];
  const id = entryId(ours.text);
  if (!theirs) return [{ op: "remove", id, evidence: "" }];
  return id === entryId(text) ? [] : [{ op: "update", id, text, evidence: "" }];
}

function sparkEdits(conflicts: Conflict[], versions: Versions): Edit[] | undefined {
  if (!conflicts.length) return [];
  const [remote, local] = [parseSpark(versions.ours).spark, parseSpark(versions.theirs).spark];
  if (!local) return undefined;
  const spark = remote ? { callsign: remote.callsign } : local;
  for (const { ours, theirs } of conflicts) {
    const field = SPARK_FIELDS.find((key) => key === (theirs ?? ours)?.key);
    if (!field) return undefined;
    spark[field] = local[field] ?? "";
  }
  return [{ op: "identity", spark, evidence: "" }];
}
