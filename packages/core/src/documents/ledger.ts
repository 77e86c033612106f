import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { digest, similarity } from "../util/text.ts";
import { type Edit, type Proposal, textOf } from "./change.ts";
import type { Details } from "./list-item.ts";
import { align } from "./merge-blocks.ts";
import { type Entry, entryId, type Profile } from "./profile.ts";
import { changedFields, SPARK_FIELDS, type Spark, type SparkField } from "./spark.ts";

export const LEDGER = ".records/ledger";

/** A union merge can't conflict, even in a clone with no merge driver. What it garbles is never read. */
export const LEDGER_ATTRIBUTES = { path: ".records/.gitattributes", text: "ledger merge=union -text\n" };

const HEADER = "# git-soul ledger, format 2. Rewritten with each change, so edits here don't last.";
/** Every commit rewrites the ledger, so the lists that grow with history keep only their newest records. */
const MOST_TURNS = 200;
const MOST_REMOVED = 500;
/** An entry that takes another's place is a rewording of it if they are at least this similar. */
const ALIKE = 0.25;

/** "undone": a person undid this change. "declined": a person rejected a proposal of it. */
export type Objection = "undone" | "declined";

/** What the two files can't say about themselves. It never reaches the prompt. Every list is oldest first. */
export type Ledger = {
  /** Whether this soul has ever had a spark. */
  named: boolean;
  /** The last budget that a program set. It holds for programs that set none. */
  budget?: number;
  /** The entries outside the Archive that a model wrote. The rest are a person's, or pinned. */
  learned: Map<string, "learned" | "corrected">;
  /** The month and cues of entries whose own line doesn't have them. */
  details: Map<string, Details>;
  /** The entries that a conversation removed or replaced. If one comes back, a person undid that. */
  removed: Set<string>;
  /** The texts that a person removed or declined, by id. */
  rejected: Map<string, string>;
  /** By `changeKey`. A rejected text counts as undone without a record here. */
  objections: Map<string, Objection>;
  proposals: Map<string, Proposal>;
  /** Hashes of the turns that were learned from. */
  turns: Set<string>;
};

/** The two files at one moment. */
export type Contents = { profile: Profile; spark?: Spark };

/** Who changed the files. What a model adds is learned, and what a person removes is rejected. */
export type Cause = "model" | "person" | "withdrawal" | "upkeep";

const ProposalShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({
    id: v.string(),
    change: v.variant("op", [
      v.looseObject({ op: v.picklist(["add", "update"]), text: v.string() }),
      v.looseObject({ op: v.literal("remove"), id: v.string() }),
      v.looseObject({ op: v.literal("identity"), spark: v.looseObject({ callsign: v.string() }) }),
    ]),
  }),
);

/** A line that someone damaged is skipped, so that it can't stop every later write. */
export function parseLedger(text: string): Ledger {
  const ledger: Ledger = {
    named: false,
    learned: new Map(),
    details: new Map(),
    removed: new Set(),
    rejected: new Map(),
    objections: new Map(),
    proposals: new Map(),
    turns: new Set(),
  };
  for (const [, kind, value = ""] of text.matchAll(/^(\w+) ?([^\r\n]*)/gm)) {
    if (kind === "named") ledger.named = true;
    if (kind === "budget" && Number.parseFloat(value) >= 0) ledger.budget = Number.parseFloat(value);
    if (kind === "learned" || kind === "corrected") ledger.learned.set(value, kind);
    if (kind === "removed") ledger.removed.add(value);
    if (kind === "rejected") ledger.rejected.set(entryId(value), value);
    if (kind === "undone" || kind === "declined") ledger.objections.set(value, kind);
    if (kind === "turn") ledger.turns.add(value);
    if (kind === "details") {
      const [, id = "", month, cues] = /^(\S*) ?(\d{4}-\d\d)? ?(.+)?/.exec(value) ?? [];
      ledger.details.set(id, { month, cues: cues?.split(", ") ?? [] });
    }
    const parsed = kind === "proposed" ? v.safeParse(ProposalShape, value) : undefined;
    if (parsed?.success) ledger.proposals.set(parsed.output.id, JSON.parse(value));
  }
  return ledger;
}

export function formatLedger(ledger: Ledger): string {
  const { named, budget, learned, details, removed, rejected, objections, proposals, turns } = ledger;
  const lines = [
    HEADER,
    ...(named ? ["named"] : []),
    ...(budget === undefined ? [] : [`budget ${budget}`]),
    ...Array.from(rejected.values(), (text) => `rejected ${text.replace(/\s+/g, " ")}`),
    ...Array.from(objections, ([key, objection]) => `${objection} ${key}`),
    ...Array.from(proposals.values(), (proposal) => `proposed ${JSON.stringify(proposal)}`),
    ...Array.from(removed, (id) => `removed ${id}`).slice(-MOST_REMOVED),
    ...Array.from(turns, (turn) => `turn ${turn}`).slice(-MOST_TURNS),
    ...Array.from(details, ([id, { month, cues }]) =>
      ["details", id, month, cues.join(", ")].filter(Boolean).join(" "),
    ),
    ...Array.from(learned, ([id, kind]) => `${kind} ${id}`),
  ];
  return `${lines.join("\n")}\n`;
}

/** The id of every entry that the records name. */
export function idsIn({ learned, details, removed, rejected, objections }: Ledger): string[] {
  const contested = Array.from(objections.keys(), (key) => key.slice(key.indexOf(":") + 1));
  return [...learned.keys(), ...details.keys(), ...removed, ...rejected.keys(), ...contested];
}

/** An entry's details, wherever they are kept. */
export function detailsOf(ledger: Ledger, profile: Profile, id: string): Details {
  const [onLine, recorded] = [profile.detailsOf(id), ledger.details.get(id)];
  return {
    ...onLine,
    month: onLine.month ?? recorded?.month,
    cues: onLine.cues.length ? onLine.cues : (recorded?.cues ?? []),
  };
}

/** Equal for edits that make the same change. A new wording is the same change whichever entry it replaces. */
export function changeKey(edit: Edit, spark: Spark | undefined): string {
  if (edit.op === "remove") return `remove:${edit.id}`;
  if (edit.op !== "identity") return `add:${entryId(textOf(edit))}`;
  return identityKey(edit.spark, changedFields(spark, edit.spark)[0] ?? "callsign");
}

export function identityKey(spark: Spark, field: SparkField): string {
  return `${field}:${digest(spark[field]?.trim().toLowerCase() ?? "")}`;
}

/**
 * Repeats in `ledger` what was done to the records between `base` and `theirs`: by a commit that is replayed,
 * by a branch that was merged, or, with no `base`, by the soul that an import came from. Call `follow` next.
 */
export function mergeLedger(ledger: Ledger, theirs: Ledger, base: Ledger = parseLedger("")): void {
  ledger.named ||= theirs.named;
  if (theirs.budget !== base.budget) ledger.budget = theirs.budget ?? ledger.budget;
  for (const name of ["learned", "details", "rejected", "objections", "proposals"] as const) {
    const records: Map<string, unknown> = ledger[name];
    for (const key of base[name].keys()) if (!theirs[name].has(key)) records.delete(key);
    for (const [key, value] of theirs[name]) {
      if (!isDeepStrictEqual(value, base[name].get(key))) records.set(key, value);
    }
  }
  for (const id of base.removed) if (!theirs.removed.has(id)) ledger.removed.delete(id);
  for (const id of theirs.removed) if (!base.removed.has(id)) ledger.removed.add(id);
  for (const turn of theirs.turns) if (!base.turns.has(turn)) ledger.turns.add(turn);
}

/** Brings the ledger up to date with a change to the files. */
export function follow(ledger: Ledger, before: Contents, after: Contents, cause: Cause): void {
  const { added, removed, restored } = after.profile.changesSince(before.profile);
  // A person's entry stays theirs when a model corrects it.
  if (cause === "model" && removed.every(({ id }) => ledger.learned.has(id))) {
    for (const { id } of [...added, ...restored])
      ledger.learned.set(id, removed.length ? "corrected" : "learned");
  }
  for (const { id } of restored) {
    if (!ledger.details.has(id)) ledger.details.set(id, detailsOf(ledger, before.profile, id));
  }
  if (cause === "person") recordObjections(ledger, before, after, removed);
  for (const { id } of added) ledger.objections.delete(`add:${id}`);
  for (const { id } of removed) {
    ledger.objections.delete(`remove:${id}`);
    if (cause === "model" || cause === "withdrawal") ledger.removed.add(id);
  }
  dropOutdated(ledger, after.profile);
}

function recordObjections(ledger: Ledger, before: Contents, after: Contents, removed: Entry[]): void {
  const { learned, objections } = ledger;
  const reworded = removed.length ? rewordings(before.profile, after.profile) : new Map<string, string>();
  for (const { id, text } of removed) {
    const next = reworded.get(id);
    // Going back to the wording that a conversation replaced is no rewording: it undoes that.
    if (next && !ledger.removed.has(next)) {
      const details = ledger.details.get(id);
      if (details) ledger.details.set(next, details);
    } else if (!ledger.removed.has(id)) ledger.rejected.set(id, text);
    learned.delete(id);
  }
  // After an amend or a rebase elsewhere, the ledger may be all that is left of an entry.
  for (const id of learned.keys()) if (!after.profile.find(id)) objections.set(`add:${id}`, "undone");
  for (const id of ledger.removed) if (after.profile.find(id)) objections.set(`remove:${id}`, "undone");
  for (const field of SPARK_FIELDS) {
    const { spark } = before;
    if (spark?.[field] && spark[field] !== after.spark?.[field])
      objections.set(identityKey(spark, field), "undone");
  }
}

/** The id of each entry that was reworded where it stood, with its new id. */
function rewordings(before: Profile, after: Profile): Map<string, string> {
  const pairs = [...align(before.document.blocks, after.document.blocks)].filter(
    ([old, next]) =>
      old.kind === "entry" && old.text !== next.text && similarity(old.text, next.text) >= ALIKE,
  );
  return new Map(pairs.map(([old, next]) => [entryId(old.text), entryId(next.text)]));
}

/** Drops the records that the profile contradicts, or has on an archived line. */
function dropOutdated({ learned, details, removed, rejected }: Ledger, profile: Profile): void {
  for (const id of learned.keys()) if (!profile.find(id) || profile.isArchived(id)) learned.delete(id);
  for (const id of removed) if (profile.find(id)) removed.delete(id);
  for (const id of rejected.keys()) if (profile.find(id)) rejected.delete(id);
  for (const [id, { month, cues }] of details) {
    const onLine = profile.detailsOf(id);
    const addsNothing = (!month || onLine.month) && (!cues.length || onLine.cues.length);
    if (!profile.find(id) || addsNothing) details.delete(id);
  }
}
