import type { Proposal } from "./change.ts";
import { entryId, type Profile } from "./profile.ts";

export const LEDGER = ".records/ledger";

/** A union merge can't conflict, even in a clone with no merge driver. What it garbles is never read. */
export const LEDGER_ATTRIBUTES = { path: ".records/.gitattributes", text: "ledger merge=union -text\n" };

const HEADER = "# git-soul ledger, format 1. Rewritten with each change, so edits here don't last.";

/** What the two files can't say about themselves. It never reaches the prompt. */
export type Ledger = {
  /** Whether this soul has ever had a spark. */
  named: boolean;
  /** The last budget that a program set, so that one which sets none doesn't retire its entries. */
  budget?: number;
  /** The ids of the entries that a model wrote, oldest first. The rest are a person's. */
  learned: Map<string, "learned" | "corrected">;
  /** The texts that a person removed, by id, oldest first. */
  rejected: Map<string, string>;
  proposals: Map<string, Proposal>;
};

export function parseLedger(text: string): Ledger {
  const ledger: Ledger = { named: false, learned: new Map(), rejected: new Map(), proposals: new Map() };
  for (const [, kind, value = ""] of text.matchAll(/^(\w+) ?([^\r\n]*)/gm)) {
    if (kind === "named") ledger.named = true;
    if (kind === "budget" && Number.parseFloat(value) >= 0) ledger.budget = Number.parseFloat(value);
    if (kind === "learned" || kind === "corrected") ledger.learned.set(value, kind);
    if (kind === "rejected") ledger.rejected.set(entryId(value), value);
    const proposal = kind === "proposed" ? parseProposal(value) : undefined;
    if (proposal) ledger.proposals.set(proposal.id, proposal);
  }
  return ledger;
}

function parseProposal(json: string): Proposal | undefined {
  try {
    const proposal = JSON.parse(json) as Proposal;
    return typeof proposal.id === "string" && proposal.change.op ? proposal : undefined;
  } catch {
    // A line that someone damaged mustn't stop every later write.
    return undefined;
  }
}

export function formatLedger({ named, budget, learned, rejected, proposals }: Ledger): string {
  return `${[
    HEADER,
    ...(named ? ["named"] : []),
    ...(budget === undefined ? [] : [`budget ${budget}`]),
    ...Array.from(rejected.values(), (text) => `rejected ${text.replace(/\s+/g, " ")}`),
    ...Array.from(proposals.values(), (proposal) => `proposed ${JSON.stringify(proposal)}`),
    ...Array.from(learned, ([id, kind]) => `${kind} ${id}`),
  ].join("\n")}\n`;
}

/** Who changed the profile. What a model adds is learned, and what a person removes is rejected. */
export type Cause = "model" | "person" | "upkeep";

/** Brings the ledger up to date with one change to the profile. */
export function follow(ledger: Ledger, before: Profile, after: Profile, cause: Cause): void {
  if (before.text === after.text) return;
  const { added, removed } = after.changesSince(before);
  // A person's entry stays theirs when a model corrects it.
  const isLearned = cause === "model" && removed.every(({ id }) => ledger.learned.has(id));
  for (const { id, text } of removed) {
    ledger.learned.delete(id);
    if (cause === "person") ledger.rejected.set(id, text);
  }
  for (const { id } of added) {
    ledger.rejected.delete(id);
    if (isLearned) ledger.learned.set(id, removed.length ? "corrected" : "learned");
  }
}

/** Adds the records of a history that was merged or imported. */
export function absorb(ledger: Ledger, other: Ledger): void {
  ledger.named ||= other.named;
  ledger.budget = other.budget ?? ledger.budget;
  for (const [id, kind] of other.learned) ledger.learned.set(id, kind);
  for (const [id, text] of other.rejected) ledger.rejected.set(id, text);
  for (const [id, proposal] of other.proposals) ledger.proposals.set(id, proposal);
}
