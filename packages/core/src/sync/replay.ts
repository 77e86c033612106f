import type { Edit } from "../documents/change.ts";
import { readDate, withoutDates } from "../documents/dates.ts";
import { FILES, type FileName, PROFILE, SPARK } from "../documents/files.ts";
import { follow, formatLedger, LEDGER, type Ledger, parseLedger } from "../documents/ledger.ts";
import { type CommitMessage, causeOf, parseMessage } from "../documents/message.ts";
import { entryId, Profile } from "../documents/profile.ts";
import { newProfile } from "../documents/sections.ts";
import { changedFields, parseSpark, type Spark } from "../documents/spark.ts";
import type { Commit } from "../git/index.ts";
import { Draft, diffTrees, type Files, findLeaf, signedNow, treeOf } from "../git/index.ts";
import { isOurs, validText } from "../store/committed.ts";
import { Editor } from "../store/editor.ts";
import { ledgerAt } from "../store/records.ts";
import { needsPerson, reconcile } from "./reconcile.ts";

const CONTESTED = "Two machines changed it at once. The other's change is in use.";

/** Makes local commits again on top of the remote's, as `git rebase` would with our merge. */
export class Replay {
  tip: string;
  /** The new id of each commit that was kept. */
  readonly became: Map<string, string> = new Map();
  /** How many changes became proposals. */
  conflicts = 0;
  readonly #draft: Draft;
  readonly #seed: Spark | undefined;

  constructor(draft: Draft, onto: string, seed: Spark | undefined) {
    this.#draft = draft;
    this.tip = onto;
    this.#seed = seed;
  }

  async apply(commit: Commit): Promise<void> {
    if (commit.parent.length > 1) return;
    const { repo } = this.#draft;
    const note = parseMessage(commit.message, isOurs(commit));
    const editor = await this.#editor();
    const { ledger } = editor;
    const before = (await ledgerAt(repo, commit.parent[0])) ?? parseLedger("");
    const after = (await ledgerAt(repo, commit.oid)) ?? before;

    // Learned here before word came that a person had reverted it.
    const id = causeOf(note.kind) === "model" ? entryId(note.entry ?? "") : "";
    const isRejected = ledger.rejected.has(id) && !before.rejected.has(id);
    const { files, contested } = isRejected
      ? { files: {}, contested: [] }
      : await this.#merge(commit, editor);

    const decisions = (): string => formatLedger({ ...ledger, learned: new Map() });
    const decided = decisions();
    const profile = PROFILE in files ? Profile.parse(String(files[PROFILE] ?? "")) : editor.profile;
    follow(ledger, editor.profile, profile, causeOf(note.kind));
    carryOver(ledger, before, after, profile);
    if (Object.keys(files).length || decisions() !== decided) {
      if (isOurs(commit) || formatLedger(before) !== formatLedger(after))
        files[LEDGER] = formatLedger(ledger);
      const message = commit.message.replace(/\b[0-9a-f]{40}\b/g, (oid) => this.became.get(oid) ?? oid);
      const committer = signedNow(commit.committer.name, commit.committer.email);
      this.tip = await editor.draft.commit(files, message, commit.author, committer);
      this.became.set(commit.oid, this.tip);
    }
    for (const edit of contested) await this.#propose(edit, note);
  }

  async #merge(commit: Commit, editor: Editor): Promise<{ files: Files; contested: Edit[] }> {
    const { repo } = this.#draft;
    const [parent] = commit.parent;
    const files: Files = {};
    const contested: Edit[] = [];
    for (const change of await diffTrees(repo.objects, await treeOf(repo.objects, parent), commit.tree)) {
      const { path, before, after } = change;
      const name = FILES.find((file) => file === path);
      if (name) {
        const [base, theirs] = [await validText(repo, parent, name), await validText(repo, commit.oid, name)];
        if (!base && this.#isDefault(name, theirs, editor)) continue;
        const ours = editor.text(name);
        const merged = reconcile(name, { base, ours, theirs });
        if (withoutDates(merged.text) !== withoutDates(ours)) files[name] = merged.text || (after && "");
        contested.push(...merged.contested);
      } else if (path !== LEDGER) {
        const current = (await findLeaf(repo.objects, this.tip, path))?.oid;
        if (current === before?.oid) files[path] = after;
        else if (current !== after?.oid) throw needsPerson(path);
      }
    }
    return { files, contested };
  }

  /** What a new soul starts with is nobody's choice, so it gives way to whatever the remote has. */
  #isDefault(name: FileName, text: string, editor: Editor): boolean {
    if (name === PROFILE)
      return editor.text(PROFILE) !== "" && text === newProfile(readDate(text, "created") ?? "");
    const wasNamed = editor.ledger.named || editor.text(SPARK) !== "";
    return wasNamed && this.#seed !== undefined && !changedFields(parseSpark(text).spark, this.#seed).length;
  }

  async #propose(edit: Edit, { session, model, evidence = "" }: CommitMessage): Promise<void> {
    const editor = await this.#editor();
    if (await editor.propose({ ...edit, evidence }, CONTESTED, { session, model })) this.conflicts++;
    this.tip = editor.draft.tip as string;
  }

  /** An editor on the new history, which takes the files there for the working ones. */
  async #editor(): Promise<Editor> {
    const draft = new Draft(this.#draft.repo, this.#draft.ref, this.tip);
    for (const name of FILES) draft.seen.set(name, await draft.read(name));
    return Editor.open(draft);
  }
}

/** Repeats in `ledger` what a commit did to its own, as far as that still fits `profile`. */
function carryOver(ledger: Ledger, before: Ledger, after: Ledger, profile: Profile): void {
  ledger.named ||= after.named;
  if (after.budget !== before.budget) ledger.budget = after.budget;
  for (const id of before.proposals.keys()) if (!after.proposals.has(id)) ledger.proposals.delete(id);
  for (const [id, proposal] of after.proposals)
    if (!before.proposals.has(id)) ledger.proposals.set(id, proposal);
  for (const [id, text] of after.rejected) {
    if (!before.rejected.has(id) && !profile.find(id)) ledger.rejected.set(id, text);
  }
  for (const [id, kind] of after.learned) {
    if (!before.learned.has(id) && profile.find(id)) ledger.learned.set(id, kind);
  }
}
