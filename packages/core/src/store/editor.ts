import { join } from "node:path";
import git from "isomorphic-git";
import type { Edit, Proposal, Source } from "../documents/change.ts";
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
  follow,
  formatLedger,
  LEDGER,
  LEDGER_ATTRIBUTES,
  type Ledger,
  parseLedger,
} from "../documents/ledger.ts";
import {
  type CommitMessage,
  causeOf,
  formatMessage,
  type Kind,
  LONGEST_EVIDENCE,
} from "../documents/message.ts";
import { type Entry, entryId, noSuchEntry, Profile } from "../documents/profile.ts";
import { DEFAULT_SECTION, newProfile } from "../documents/sections.ts";
import { changedFields, parseSpark, type Spark } from "../documents/spark.ts";
import { writeSpark } from "../documents/toml.ts";
import type { Draft, Files } from "../git/index.ts";
import { findLeaf, signedNow } from "../git/index.ts";
import { SoulError } from "../util/errors.ts";
import { sameBytes, stat } from "../util/fs.ts";
import { redact } from "../util/secrets.ts";
import { clip, digest, oneLine } from "../util/text.ts";
import { adoptBudget, keepToBudget } from "./budget.ts";
import { newestValid, signedByUs } from "./committed.ts";
import { loadLedger } from "./records.ts";

const LONGEST_REMEMBERED = 2000;

/** The new content of either file. A null file is deleted. */
export type Changed = { [SPARK]?: string | null; [PROFILE]?: Profile | null };

type Trailers = Omit<CommitMessage, "summary">;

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
  #profile: Profile;
  #isReady = false;

  private constructor(draft: Draft, found: Record<FileName, Found>, profile: Profile, ledger: Ledger) {
    this.#profile = profile;
    this.draft = draft;
    this.#found = found;
    this.ledger = ledger;
  }

  static async open(draft: Draft): Promise<Editor> {
    const found = { [SPARK]: await find(draft, SPARK), [PROFILE]: await find(draft, PROFILE) };
    const profile = Profile.parse(found[PROFILE].text ?? newProfile(today()));
    const workingLedger = draft.readWorking(LEDGER);
    const ledger = draft.tip
      ? await loadLedger(draft.repo, draft.tip, profile)
      : parseLedger(workingLedger?.toString() ?? "");
    return new Editor(draft, found, profile, ledger);
  }

  text(name: FileName): string {
    return this.#found[name].text ?? "";
  }

  get profile(): Profile {
    return this.#profile;
  }

  get spark(): Spark | undefined {
    return parseSpark(this.text(SPARK)).spark;
  }

  /** Commits a change that was learned from a conversation. Undefined if there was nothing to change. */
  apply(edit: Edit, { session, model }: Source): Promise<string | undefined> {
    const origin = { session, model, evidence: edit.evidence };
    switch (edit.op) {
      case "add":
        return this.#add(edit.section, edit.text, { ...origin, kind: "learn" });
      case "update":
        return this.#update(edit.id, edit.text, { ...origin, kind: "update" });
      case "remove":
        return this.remove(edit.id, { ...origin, kind: "remove" });
      case "identity":
        return this.saveSpark(edit.spark, origin);
    }
  }

  /** Adds an entry as the person's own. */
  remember(text: string, section: string = DEFAULT_SECTION): Promise<string | undefined> {
    if (typeof text !== "string" || !oneLine(text))
      throw new SoulError("INVALID", "There is no text to remember.");
    if (text.length > LONGEST_REMEMBERED) {
      throw new SoulError(
        "TOO_LARGE",
        `The text is too long: the limit is ${LONGEST_REMEMBERED} characters. Put more in SOUL.md by hand.`,
      );
    }
    const entry = oneLine(redact(text));
    if (entry !== oneLine(text))
      this.draft.repo.warn(new SoulError("NOTICE", `A secret was left out: "${entry}"`));
    return this.#add(oneLine(section).replace(/^#+ /, "") || DEFAULT_SECTION, entry, { kind: "remember" });
  }

  remove(id: string, trailers: Trailers): Promise<string> {
    const { text } = this.#entry(id);
    return this.commit({ ...trailers, summary: text, was: text }, { [PROFILE]: this.profile.remove(id) });
  }

  async saveSpark(spark: Spark, origin: Partial<Trailers> = {}): Promise<string | undefined> {
    if (!changedFields(this.spark, spark).length) return undefined;
    const summary = describeSpark(this.spark, spark);
    return this.commit(
      { ...origin, kind: "identity", summary },
      { [SPARK]: writeSpark(this.text(SPARK), spark) },
    );
  }

  /** Records an edit for a person to decide on. Undefined if the same one is waiting already. */
  async propose(edit: Edit, reason: string, { session, model }: Source): Promise<Proposal | undefined> {
    const id = digest(JSON.stringify({ ...edit, evidence: undefined })).slice(0, 7);
    if (this.ledger.proposals.has(id)) return undefined;
    const evidence = clip(edit.evidence, LONGEST_EVIDENCE);
    const was = "id" in edit ? this.#entry(edit.id).text : undefined;
    const proposal: Proposal = { id, change: { ...edit, evidence }, was, reason, session, model };
    await this.commitPendingEdits();
    this.ledger.proposals.set(id, proposal);
    await this.commit({ kind: "propose", summary: this.#describe(proposal), evidence, session, model });
    return proposal;
  }

  async accept(id: string, budgetOption?: number): Promise<string> {
    const budget = adoptBudget(this, budgetOption);
    const proposal = await this.#takeProposal(id);
    const { change, was = "" } = proposal;
    if ("id" in change && !this.profile.find(change.id))
      throw new SoulError(
        "CONFLICT",
        `"${oneLine(was)}" has changed since proposal ${id} was made. Reject it.`,
      );
    const commit =
      (await this.apply(change, proposal)) ??
      (await this.commit({ kind: "reject", summary: `${this.#describe(proposal)} (already there)` }));
    if ("text" in change)
      await keepToBudget(this, budget, {}, { expendable: [], spared: new Set([entryId(change.text)]) });
    return commit;
  }

  async reject(id: string): Promise<string> {
    const proposal = await this.#takeProposal(id);
    const { change } = proposal;
    if ("text" in change) this.ledger.rejected.set(entryId(change.text), change.text);
    return this.commit({ kind: "reject", summary: this.#describe(proposal) });
  }

  /** Commits the ledger as it stands, with the given files. A null file is deleted. */
  async commit(note: CommitMessage, changed: Changed = {}): Promise<string> {
    await this.commitPendingEdits();
    const files: Files = {};
    for (const name of FILES) {
      if (changed[name] === undefined) continue;
      const { obstacle, needsRepair } = this.#found[name];
      if (obstacle) throw obstacle;
      if (needsRepair)
        await this.#write(
          { kind: "repair", summary: `Restore the last valid ${name}` },
          { [name]: this.text(name) },
        );

      const text = name === PROFILE ? this.#setProfile(changed[PROFILE], note.kind) : changed[SPARK];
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
      this.#found[PROFILE] = { text: this.profile.text };
      first[PROFILE] = this.profile.text;
    }
    const { path, text } = LEDGER_ATTRIBUTES;
    const isTracked = async (file: string): Promise<unknown> => findLeaf(draft.repo.objects, draft.tip, file);
    if (!(await isTracked(path)) || !(await isTracked(LEDGER))) {
      draft.readWorking(path);
      first[path] = text;
    }
    if (Object.keys(first).length) await this.#write({ kind: "init", summary: "Start this soul" }, first);
  }

  async #add(section: string, text: string, trailers: Trailers): Promise<string | undefined> {
    if (this.profile.find(entryId(text))) return undefined;
    return this.commit(
      { ...trailers, summary: text, entry: text },
      { [PROFILE]: this.profile.add(section, text) },
    );
  }

  #update(id: string, text: string, trailers: Trailers): Promise<string> {
    const was = this.#entry(id).text;
    return this.commit(
      { ...trailers, summary: text, entry: text, was },
      { [PROFILE]: this.profile.update(id, text) },
    );
  }

  #entry(id: string): Entry {
    const entry = this.profile.find(id);
    if (!entry) throw noSuchEntry(id);
    return entry;
  }

  async #takeProposal(id: string): Promise<Proposal> {
    const proposal = this.ledger.proposals.get(id);
    if (!proposal) throw new SoulError("NOT_FOUND", `No proposal has the id ${id}.`);
    await this.commitPendingEdits();
    this.ledger.proposals.delete(id);
    return proposal;
  }

  #describe({ change, was }: Proposal): string {
    if (change.op === "identity") return describeSpark(this.spark, change.spark);
    return change.op === "remove" ? `Remove "${was}"` : change.text;
  }

  /** Returns the text to write. */
  #setProfile(profile: Profile | null | undefined, kind: Kind): string | undefined {
    const keepsDate = kind === "revert" || kind === "import";
    const next = (keepsDate ? profile : profile?.modifiedOn(today())) ?? Profile.parse("");
    follow(this.ledger, this.#profile, next, causeOf(kind));
    this.#profile = next;
    return profile ? next.text : undefined;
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

function describeSpark(current: Spark | undefined, next: Spark): string {
  if (!current) return next.class ? `${next.callsign}, ${next.class}` : next.callsign;
  return (
    changedFields(current, next)
      .map((key) => `${key} = "${next[key]}"`)
      .join(", ") || next.callsign
  );
}
