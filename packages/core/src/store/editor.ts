import { type Edit, type Proposal, type Source, textOf } from "../documents/change.ts";
import { today } from "../documents/dates.ts";
import { PROFILE, SPARK } from "../documents/files.ts";
import { type Contents, changeKey, detailsOf, type Objection } from "../documents/ledger.ts";
import { cleanCues, type Details } from "../documents/list-item.ts";
import { type CommitMessage, clipQuotes } from "../documents/message.ts";
import { entryId, isExpired, type Profile } from "../documents/profile.ts";
import { ARCHIVE, DEFAULT_SECTION, isArchive, projectOf } from "../documents/sections.ts";
import { changedFields, type Spark } from "../documents/spark.ts";
import { writeSpark } from "../documents/toml.ts";
import type { Draft } from "../git/index.ts";
import { SoulError } from "../util/errors.ts";
import { redact } from "../util/secrets.ts";
import { digest, oneLine } from "../util/text.ts";
import { makeRoom } from "./budget.ts";
import { readStart, Stage, type Start } from "./stage.ts";

export const LONGEST_TYPED = 2000;

type Trailers = Omit<CommitMessage, "summary">;

/** The soul's edits. Each is one commit, and returns its id, or undefined if there was nothing to change. */
export class Editor extends Stage {
  /** What ships with the app. Learning can neither change nor repeat it. */
  readonly base: Contents | undefined;

  private constructor(start: Start, base: Contents | undefined) {
    super(start);
    this.base = base;
  }

  static async open(
    draft: Draft,
    { parsed, base }: { parsed?: Profile; base?: Contents } = {},
  ): Promise<Editor> {
    return new Editor(await readStart(draft, parsed), base);
  }

  /** Whether a person has undone this same change, or declined a proposal of it. */
  objectionTo(edit: Edit): Objection | undefined {
    const isRejected = "text" in edit && this.ledger.rejected.has(entryId(textOf(edit)));
    return this.ledger.objections.get(changeKey(edit, this.spark)) ?? (isRejected ? "undone" : undefined);
  }

  /** Why the base rules an edit out, if it does. */
  clashWithBase(edit: Edit): string | undefined {
    if (edit.op === "identity") return this.base?.spark && "The identity is set by the base.";
    if ("id" in edit && !this.profile.find(edit.id) && this.base?.profile.find(edit.id))
      return "Its entry belongs to the base, which is only read.";
    return "text" in edit
      ? this.base?.profile.find(entryId(textOf(edit))) && "The base says so already."
      : undefined;
  }

  /** Makes a change that was learned from a conversation. Adding an archived entry brings it back. */
  async apply(edit: Edit, { session, model, said, offer }: Source): Promise<string | undefined> {
    if (this.clashWithBase(edit)) return undefined;
    const origin = { session, model, said, offer, evidence: edit.evidence };
    if (edit.op === "identity") return this.saveSpark(edit.spark, origin);
    if (edit.op === "remove") return this.remove(edit.id, { ...origin, kind: "remove" });
    const details = { cues: cleanCues(edit.cues), month: (said ?? today()).slice(0, 7) };
    return edit.op === "add"
      ? this.#add(edit.section, textOf(edit), { ...origin, kind: "learn" }, details)
      : this.#update(edit.id, textOf(edit), { ...origin, kind: "update" }, details);
  }

  /** Adds an entry as the person's own, or pins it if it is there already. */
  remember(typed: string, section: string = DEFAULT_SECTION): Promise<string | undefined> {
    const text = this.#clean(typed);
    const heading = oneLine(section).replace(/^#+ /, "");
    const known = this.profile.findText(text, projectOf(heading));
    return known ? this.pin(known.id) : this.#add(heading, text, { kind: "remember", said: now() });
  }

  /** Rewords an entry as the person's own. */
  async reword(id: string, typed: string): Promise<string | undefined> {
    const text = this.#clean(typed);
    if (entryId(text) !== id && this.profile.find(entryId(text)))
      throw new SoulError("CONFLICT", `Another entry says "${text}" already. Remove one of the two.`);
    return this.#update(id, text, { kind: "reword", said: now() });
  }

  /** Makes an entry the person's own, so that it is always sent and never archived. */
  async pin(id: string): Promise<string | undefined> {
    const entry = this.profile.get(id);
    if (isExpired(entry))
      throw new SoulError("INVALID", `"${entry.text}" is past its last day. Update it first.`);
    const trailers = { kind: "pin", said: now() } as const;
    if (entry.section === ARCHIVE) return this.#restore(id, DEFAULT_SECTION, trailers);
    if (!this.ledger.learned.has(id)) return undefined;
    await this.commitPendingEdits();
    this.ledger.learned.delete(id);
    return this.commit({ ...trailers, summary: entry.text });
  }

  /** `month` says when it was learned, if the records don't. */
  archive(id: string, { session, model }: Source, month?: string): Promise<string> {
    const { profile, ledger } = this;
    const { text } = profile.get(id);
    const known = detailsOf(ledger, profile, id);
    const details = { cues: known.cues, month: known.month ?? month, from: profile.homeOf(id) };
    const message = {
      kind: "retire",
      summary: text,
      entry: text,
      moved: "to the Archive",
      session,
      model,
    } as const;
    return this.commit(message, { [PROFILE]: profile.move(id, ARCHIVE, details) });
  }

  remove(id: string, trailers: Trailers): Promise<string> {
    const { text } = this.profile.get(id);
    return this.commit({ ...trailers, summary: text, was: text }, { [PROFILE]: this.profile.remove(id) });
  }

  async saveSpark(spark: Spark, origin: Partial<Trailers> = {}): Promise<string | undefined> {
    if (this.base?.spark)
      throw new SoulError("INVALID", `The identity is set by the base. Edit its ${SPARK}.`);
    if (!changedFields(this.spark, spark).length) return undefined;
    const summary = describeSpark(this.spark, spark);
    return this.commit(
      { ...origin, kind: "identity", summary },
      { [SPARK]: writeSpark(this.text(SPARK), spark) },
    );
  }

  /** Records an edit for a person to decide on. Undefined if the same one is waiting already. */
  async propose(edit: Edit, reason: string, source: Source): Promise<Proposal | undefined> {
    const id = digest(JSON.stringify({ ...edit, evidence: undefined, cues: undefined })).slice(0, 7);
    if (this.ledger.proposals.has(id)) return undefined;
    const { evidence, offer } = clipQuotes({ evidence: edit.evidence, offer: source.offer });
    const origin = { session: source.session, model: source.model, said: source.said, offer };
    const was = "id" in edit ? this.profile.get(edit.id).text : undefined;
    const proposal: Proposal = { id, change: { ...edit, evidence }, was, reason, ...origin };
    await this.commitPendingEdits();
    this.ledger.proposals.set(id, proposal);
    await this.commit({ ...origin, kind: "propose", summary: this.#describe(proposal), evidence });
    return proposal;
  }

  async accept(id: string, budget?: number): Promise<string> {
    const proposal = await this.#takeProposal(id);
    const { change, was = "" } = proposal;
    if ("id" in change && !this.profile.find(change.id))
      throw new SoulError(
        "CONFLICT",
        `"${oneLine(was)}" has changed since proposal ${id} was made. Reject it.`,
      );
    this.ledger.budget = budget ?? this.ledger.budget;
    this.ledger.objections.delete(changeKey(change, this.spark));
    const commit = await this.apply(change, { ...proposal, said: now() });
    if (!commit)
      return this.commit({ kind: "reject", summary: `${this.#describe(proposal)} (already there)` });
    if ("text" in change) await makeRoom(this, { added: [entryId(textOf(change))] });
    return commit;
  }

  async reject(id: string): Promise<string> {
    const proposal = await this.#takeProposal(id);
    const { change } = proposal;
    this.ledger.objections.set(changeKey(change, this.spark), "declined");
    if ("text" in change) this.ledger.rejected.set(entryId(textOf(change)), textOf(change));
    return this.commit({ kind: "reject", summary: this.#describe(proposal) });
  }

  /** Drops a waiting proposal without rejecting it, as when the user edits the message that it came from. */
  async withdrawProposal(id: string): Promise<string | undefined> {
    if (!this.ledger.proposals.has(id)) return undefined;
    return this.commit({ kind: "withdraw", summary: this.#describe(await this.#takeProposal(id)) });
  }

  async #add(
    section: string,
    text: string,
    trailers: Trailers,
    details?: Details,
  ): Promise<string | undefined> {
    const heading = section && !isArchive(section) ? section : DEFAULT_SECTION;
    const known = this.profile.findText(text, projectOf(heading));
    if (known)
      return known.section === ARCHIVE && !isExpired(known)
        ? this.#restore(known.id, heading, trailers)
        : undefined;
    await this.commitPendingEdits();
    if (details) this.ledger.details.set(entryId(text), details);
    return this.commit(
      { ...trailers, summary: text, entry: text },
      { [PROFILE]: this.profile.add(heading, text) },
    );
  }

  /** Moves an archived entry back to where it came from, or else to `section`. */
  #restore(id: string, section: string, trailers: Trailers): Promise<string> {
    const { text } = this.profile.get(id);
    const profile = this.profile.move(id, this.profile.homeOf(id) || section);
    return this.commit(
      { ...trailers, summary: text, entry: text, moved: "from the Archive" },
      { [PROFILE]: profile },
    );
  }

  async #update(
    id: string,
    text: string,
    trailers: Trailers,
    learned?: Details,
  ): Promise<string | undefined> {
    const { text: was, section } = this.profile.get(id);
    if (text === was) return undefined;
    await this.commitPendingEdits();
    const old = detailsOf(this.ledger, this.profile, id);
    const details = {
      ...old,
      month: learned?.month ?? old.month,
      cues: learned?.cues.length ? learned.cues : old.cues,
    };
    this.ledger.details.set(entryId(text), details);
    if (!learned) this.ledger.learned.delete(id);
    const profile = this.profile.update(id, text, section === ARCHIVE ? details : { cues: [] });
    return this.commit({ ...trailers, summary: text, entry: text, was }, { [PROFILE]: profile });
  }

  /** Makes one entry of what a person typed, and leaves out any secret. */
  #clean(typed: string): string {
    if (typeof typed !== "string" || !oneLine(typed))
      throw new SoulError("INVALID", "There is no text to remember.");
    if (typed.length > LONGEST_TYPED) {
      const fix = "Put more in SOUL.md by hand.";
      throw new SoulError(
        "TOO_LARGE",
        `The text is too long: the limit is ${LONGEST_TYPED} characters. ${fix}`,
      );
    }
    const text = oneLine(redact(typed));
    if (text !== oneLine(typed))
      this.draft.repo.warn(new SoulError("NOTICE", `A secret was left out: "${text}"`));
    return text;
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
    return change.op === "remove" ? `Remove "${was}"` : textOf(change);
  }
}

function describeSpark(current: Spark | undefined, next: Spark): string {
  if (!current) return next.class ? `${next.callsign}, ${next.class}` : next.callsign;
  return (
    changedFields(current, next)
      .map((key) => `${key} = "${next[key]}"`)
      .join(", ") || next.callsign
  );
}

function now(): string {
  return new Date().toISOString();
}
