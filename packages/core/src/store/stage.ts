import { join } from "node:path";
import { checkFile } from "../documents/check.ts";
import { today } from "../documents/dates.ts";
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
  type Contents,
  follow,
  formatLedger,
  LEDGER,
  LEDGER_ATTRIBUTES,
  type Ledger,
  parseLedger,
} from "../documents/ledger.ts";
import { type CommitMessage, causeOf, formatMessage } from "../documents/message.ts";
import { Profile } from "../documents/profile.ts";
import { newProfile } from "../documents/sections.ts";
import { parseSpark, type Spark } from "../documents/spark.ts";
import { type Draft, type Files, findLeaf, readSetting, signedNow } from "../git/index.ts";
import { linkOnTheWay } from "../gitdir/links.ts";
import { ATTRIBUTES, withDriverNamed } from "../gitdir/settings.ts";
import type { SoulError } from "../util/errors.ts";
import { sameBytes, stat } from "../util/fs.ts";
import { newestValid, signedByUs } from "./committed.ts";
import { loadLedger } from "./records.ts";

/** The new content of either file. A null file is deleted. */
export type Changed = { [SPARK]?: string | null; [PROFILE]?: Profile | null };

/** A file as a write finds it. `text` is what the write builds on. */
type Found = {
  text?: string;
  isHandEdit?: boolean;
  /** HEAD holds a broken version, and `text` is an older one. */
  needsRepair?: boolean;
  /** Why the file can't be written, if it can't. */
  obstacle?: SoulError;
};

export type Start = { draft: Draft; found: Record<FileName, Found>; contents: Contents; ledger: Ledger };

/** Reads the soul as a write finds it. `parsed` spares parsing SOUL.md again, if it still has the same text. */
export async function readStart(draft: Draft, parsed?: Profile): Promise<Start> {
  const found = { [SPARK]: await findFile(draft, SPARK), [PROFILE]: await findFile(draft, PROFILE) };
  const text = found[PROFILE].text ?? newProfile(today());
  const profile = parsed?.text === text ? parsed : Profile.parse(text);
  const contents = { profile, spark: parseSpark(found[SPARK].text ?? "").spark };
  const workingLedger = draft.readWorking(LEDGER);
  const ledger = draft.tip
    ? await loadLedger(draft.repo, draft.tip, contents)
    : parseLedger(workingLedger?.toString() ?? "");
  return { draft, found, contents, ledger };
}

/** The two files and the ledger inside one transaction. Its commits go on top of the person's own edits. */
export class Stage {
  readonly draft: Draft;
  readonly ledger: Ledger;
  /** The ids of the commits made so far, without the person's own edits. */
  readonly commits: string[] = [];
  readonly #found: Record<FileName, Found>;
  #contents: Contents;
  #isReady = false;

  constructor({ draft, found, contents, ledger }: Start) {
    this.draft = draft;
    this.ledger = ledger;
    this.#found = found;
    this.#contents = contents;
  }

  text(name: FileName): string {
    return this.#found[name].text ?? "";
  }

  get profile(): Profile {
    return this.#contents.profile;
  }

  get spark(): Spark | undefined {
    return this.#contents.spark;
  }

  /** Commits the given files, with the ledger brought up to date. */
  async commit(message: CommitMessage, changed: Changed = {}): Promise<string> {
    await this.commitPendingEdits();
    const names = FILES.filter((name) => changed[name] !== undefined);
    for (const name of names) {
      const { obstacle, needsRepair } = this.#found[name];
      if (obstacle) throw obstacle;
      if (needsRepair)
        await this.#write(
          { kind: "repair", summary: `Restore the last valid ${name}` },
          { [name]: this.text(name) },
        );
    }

    // A revert or an import brings its own date.
    const keepsDate = message.kind === "revert" || message.kind === "import";
    const profile = keepsDate ? changed[PROFILE] : changed[PROFILE]?.modifiedOn(today());
    const texts = { [SPARK]: changed[SPARK] ?? undefined, [PROFILE]: profile?.text };
    for (const name of names) {
      checkSize(name, Buffer.byteLength(texts[name] ?? ""));
      this.#found[name] = { text: texts[name] };
    }
    const before = this.#contents;
    this.#contents = {
      profile: names.includes(PROFILE) ? (profile ?? Profile.parse("")) : before.profile,
      spark: parseSpark(this.text(SPARK)).spark,
    };
    follow(this.ledger, before, this.#contents, causeOf(message.kind));
    return this.#write(message, Object.fromEntries(names.map((name) => [name, texts[name]])));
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
      this.#found[PROFILE] = { text: this.profile.text };
      first[PROFILE] = this.profile.text;
    }
    const { path, text } = LEDGER_ATTRIBUTES;
    const isTracked = async (file: string): Promise<unknown> => findLeaf(draft.repo.objects, draft.tip, file);
    if (!(await isTracked(path)) || !(await isTracked(LEDGER))) {
      draft.readWorking(path);
      first[path] = text;
    }
    const summary = Object.keys(first).length ? "Start this soul" : "Name the merge driver for clones";
    const attributes = await attributesToCommit(draft);
    if (attributes) first[ATTRIBUTES] = attributes;
    if (Object.keys(first).length) await this.#write({ kind: "init", summary }, first);
  }

  async #write(message: CommitMessage, files: Files): Promise<string> {
    this.ledger.named ||= this.spark !== undefined;
    const withLedger = { ...files, [LEDGER]: formatLedger(this.ledger) };
    const commit = await this.draft.commit(withLedger, formatMessage(message), signedByUs());
    this.commits.push(commit);
    return commit;
  }
}

async function findFile(draft: Draft, name: FileName): Promise<Found> {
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

/** .gitattributes with the lines that make a clone use the merge driver, unless it has them or is being edited. */
async function attributesToCommit(draft: Draft): Promise<Buffer | undefined> {
  const committed = await draft.read(ATTRIBUTES);
  if (committed && !withDriverNamed(committed, FILES)) return undefined;
  if (linkOnTheWay(draft.repo, ATTRIBUTES)) return undefined;
  const working = draft.readWorking(ATTRIBUTES);
  return draft.tip && !sameBytes(working, committed)
    ? undefined
    : (withDriverNamed(working, FILES) ?? working);
}

async function commitHandEdit(draft: Draft, name: FileName, text: string): Promise<void> {
  const person = signedNow(
    (await readSetting(draft.repo, "user.name")) || "You",
    (await readSetting(draft.repo, "user.email")) || "you@localhost",
  );
  // Dated when it was saved, so that what the user has said since then can still override it.
  const savedAt = Math.floor((stat(draft.repo.fs, join(draft.repo.dir, name))?.mtimeMs ?? Infinity) / 1000);
  const author = { ...person, timestamp: Math.max(0, Math.min(savedAt, person.timestamp)) };
  const message = formatMessage({ kind: "edit", summary: `Changed ${name} by hand` });
  await draft.commit({ [name]: text }, message, author, person);
}
