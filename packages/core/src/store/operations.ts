import { type Entry, entryId } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import type { Spark } from "../documents/spark.ts";
import { adoptBudget, keepToBudget } from "../learning/apply.ts";
import { SoulError } from "../util/errors.ts";
import { oneLine } from "../util/text.ts";
import { accept, add, type Committed, reject, remove, saveSpark, seedSpark } from "./edits.ts";
import { matchEntries, type Provenance, type Revision, revisions, trace } from "./log.ts";
import { revert, revertSession } from "./revert.ts";
import type { Store } from "./store.ts";

// What `Soul`'s methods do once the durable layer is loaded. Each write is one transaction.

export { exportTo, importFrom } from "./bundle.ts";

const LONGEST_REMEMBERED = 2000;

export async function remember(
  store: Store,
  text: string,
  section: string = DEFAULT_SECTION,
): Promise<Committed> {
  if (typeof text !== "string" || !oneLine(text))
    throw new SoulError("INVALID", "There is no text to remember.");
  if (text.length > LONGEST_REMEMBERED) {
    throw new SoulError(
      "TOO_LARGE",
      `The text is too long: the limit is ${LONGEST_REMEMBERED} characters. Put more in SOUL.md by hand.`,
    );
  }
  const { redact } = await import("../util/secrets.ts");
  const entry = oneLine(redact(text));
  if (entry !== oneLine(text)) store.repo.warn(new SoulError("NOTICE", `A secret was left out: "${entry}"`));
  const heading = oneLine(section).replace(/^#+ /, "") || DEFAULT_SECTION;
  return { commit: await store.edit((editor) => add(editor, heading, entry, { kind: "remember" })) };
}

export async function drop(store: Store, id: string): Promise<{ commit: string }> {
  return { commit: await store.edit((editor) => remove(editor, id, { kind: "drop" })) };
}

export async function saveIdentity(store: Store, spark: Spark): Promise<Committed> {
  return { commit: await store.edit((editor) => saveSpark(editor, spark)) };
}

export async function seed(store: Store, spark: Spark): Promise<void> {
  // Looking first means that an open doesn't wait for a person's git operation in order to change nothing.
  if (await store.inspect(({ ledger }) => ledger.named)) return;
  await store.edit((editor) => seedSpark(editor, spark));
}

export async function undo(
  store: Store,
  target: string | { session: string },
): Promise<{ commit: string; commits: string[] }> {
  if (!target)
    throw new SoulError("INVALID", "Give a commit, the text of an entry, or { session } to revert.");
  const commits = await store.edit(async (editor) =>
    typeof target === "string" ? [await revert(editor, target)] : revertSession(editor, target.session),
  );
  return { commit: commits.at(-1) as string, commits };
}

export function acceptProposal(store: Store, id: string, option?: number): Promise<{ commit: string }> {
  return store.edit(async (editor) => {
    const change = editor.ledger.proposals.get(id)?.change;
    const budget = adoptBudget(editor, option);
    const commit = await accept(editor, id);
    if (change && "text" in change) {
      await keepToBudget(editor, budget, {}, { expendable: [], spared: new Set([entryId(change.text)]) });
    }
    return { commit };
  });
}

export async function rejectProposal(store: Store, id: string): Promise<{ commit: string }> {
  return { commit: await store.edit((editor) => reject(editor, id)) };
}

export async function log(store: Store, limit: number): Promise<Revision[]> {
  const page: Revision[] = [];
  for await (const revision of revisions(store.repo, limit > 0 ? await store.tip() : undefined)) {
    if (page.push(revision) >= limit) break;
  }
  return page;
}

export async function why(store: Store, entries: Entry[], text?: string): Promise<Provenance[]> {
  return trace(store.repo, await store.tip(), text === undefined ? entries : matchEntries(entries, text));
}
