import { join } from "node:path";
import git from "isomorphic-git";
import { checkFile } from "../documents/check.ts";
import { today, writeDate } from "../documents/dates.ts";
import {
  checkSize,
  FILES,
  type FileName,
  PROFILE,
  SIZE_LIMITS,
  SPARK,
  tooLarge,
} from "../documents/files.ts";
import {
  follow,
  formatLedger,
  LEDGER,
  LEDGER_ATTRIBUTES,
  type Ledger,
  parseLedger,
} from "../documents/ledger.ts";
import { type CommitMessage, causeOf, formatMessage } from "../documents/message.ts";
import { newProfile } from "../documents/sections.ts";
import { parseSpark, type Spark } from "../documents/spark.ts";
import type { Draft, Files } from "../git/index.ts";
import { findLeaf, signedNow } from "../git/index.ts";
import type { SoulError } from "../util/errors.ts";
import { sameBytes, stat } from "../util/fs.ts";
import { newestValid, signedByUs } from "./committed.ts";
import { loadLedger } from "./records.ts";

/** A file as a write finds it. `text` is what the write builds on. */
type Found = {
  text?: string;
  isHandEdit?: boolean;
  /** HEAD holds a broken version, and `text` is an older one. */
  needsRepair?: boolean;
  /** Why the file can't be written, if it can't. */
  obstacle?: SoulError;
};

/** The soul inside one transaction. Each `commit` is one change, on top of the person's own edits. */
export class Editor {
  readonly draft: Draft;
  readonly ledger: Ledger;
  readonly #found: Record<FileName, Found>;
  #isReady = false;

  private constructor(draft: Draft, found: Record<FileName, Found>, ledger: Ledger) {
    this.draft = draft;
    this.#found = found;
    this.ledger = ledger;
  }

  static async open(draft: Draft): Promise<Editor> {
    const found = { [SPARK]: await find(draft, SPARK), [PROFILE]: await find(draft, PROFILE) };
    const workingLedger = draft.readWorking(LEDGER);
    const ledger = draft.tip
      ? await loadLedger(draft.repo, draft.tip, found[PROFILE].text ?? "")
      : parseLedger(workingLedger?.toString() ?? "");
    return new Editor(draft, found, ledger);
  }

  text(name: FileName): string {
    return this.#found[name].text ?? "";
  }

  get profile(): string {
    return this.#found[PROFILE].text ?? newProfile(today());
  }

  get spark(): Spark | undefined {
    return parseSpark(this.text(SPARK)).spark;
  }

  /** Commits the ledger as it stands, with the given files. A null file is deleted. */
  async commit(note: CommitMessage, changed: Partial<Record<FileName, string | null>> = {}): Promise<string> {
    await this.commitPendingEdits();
    const files: Files = {};
    for (const name of FILES) {
      let text = changed[name];
      if (text === undefined) continue;
      const { obstacle, needsRepair } = this.#found[name];
      if (obstacle) throw obstacle;
      if (needsRepair)
        await this.#write(
          { kind: "repair", summary: `Restore the last valid ${name}` },
          { [name]: this.text(name) },
        );

      if (name === PROFILE) {
        if (text && note.kind !== "revert" && note.kind !== "import")
          text = writeDate(text, "modified", today());
        follow(this.ledger, this.profile, text ?? "", causeOf(note.kind));
      }
      checkSize(name, Buffer.byteLength(text ?? ""));
      this.#found[name] = { text: text ?? undefined };
      files[name] = text ?? undefined;
    }
    return this.#write(note, files);
  }

  /**
   * Commits the person's edits on their own, so that reverting a change of ours never undoes them.
   * Then adds any file that is missing, since git can't revert a commit that created one which has changed since.
   */
  async commitPendingEdits(): Promise<void> {
    if (this.#isReady) return;
    this.#isReady = true;
    const { draft } = this;
    const first: Files = {};
    for (const name of FILES.filter((file) => this.#found[file].isHandEdit)) {
      if (draft.tip) await commitHandEdit(draft, name, this.text(name));
      else first[name] = this.text(name);
      this.#found[name].needsRepair = false;
    }
    if (this.#found[PROFILE].text === undefined && !this.#found[PROFILE].obstacle) {
      this.#found[PROFILE] = { text: this.profile };
      first[PROFILE] = this.profile;
    }
    const { path, text } = LEDGER_ATTRIBUTES;
    const isTracked = async (file: string): Promise<unknown> => findLeaf(draft.repo.objects, draft.tip, file);
    if (!(await isTracked(path)) || !(await isTracked(LEDGER))) {
      draft.readWorking(path);
      first[path] = text;
    }
    if (Object.keys(first).length) await this.#write({ kind: "init", summary: "Start this soul" }, first);
  }

  #write(note: CommitMessage, files: Files): Promise<string> {
    this.ledger.named ||= this.spark !== undefined;
    return this.draft.commit(
      { ...files, [LEDGER]: formatLedger(this.ledger) },
      formatMessage(note),
      signedByUs(),
    );
  }
}

async function find(draft: Draft, name: FileName): Promise<Found> {
  const size = stat(draft.repo.fs, join(draft.repo.dir, name))?.size ?? 0;
  const oversize = size > SIZE_LIMITS[name] ? tooLarge(name, size, SIZE_LIMITS[name]) : undefined;
  const committed = await draft.read(name);
  const bytes = oversize ? undefined : draft.readWorking(name);
  const working = bytes && checkFile(name, bytes);
  if (working && !working.problem) return { text: working.text, isHandEdit: !sameBytes(bytes, committed) };

  const valid = await newestValid(draft.repo, draft.tip, name);
  // A spark that only lacks its callsign is the person's starting point, unless a named one is committed.
  if (working?.text !== undefined && (!valid || valid.problem)) return { text: working.text };
  const nothingToStandIn = name === PROFILE && !valid ? working?.problem : undefined;
  const needsRepair = valid !== undefined && valid.text !== committed?.toString();
  return { text: valid?.text, needsRepair, obstacle: oversize ?? nothingToStandIn };
}

async function commitHandEdit(draft: Draft, name: FileName, text: string): Promise<void> {
  const setting = (path: string): Promise<string | undefined> =>
    git.getConfig({ ...draft.repo.objects.options, path });
  const person = signedNow(
    (await setting("user.name")) || "You",
    (await setting("user.email")) || "you@localhost",
  );
  await draft.commit(
    { [name]: text },
    formatMessage({ kind: "edit", summary: `Changed ${name} by hand` }),
    person,
  );
}
