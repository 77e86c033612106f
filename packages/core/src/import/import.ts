// Brings in another tool's memory: it plans what to add, and then adds all of it in one commit.

import { resolve } from "node:path";
import { checkSize, PROFILE, SPARK, tooLarge } from "../documents/files.ts";
import { cleanCues } from "../documents/list-item.ts";
import { parseMessage } from "../documents/message.ts";
import { appliesTo, type Entry, entryId, type Profile } from "../documents/profile.ts";
import { ARCHIVE, projectSection } from "../documents/sections.ts";
import type { Spark } from "../documents/spark.ts";
import { writeSpark } from "../documents/toml.ts";
import { ancestry } from "../git/index.ts";
import { budgetOf, overflow } from "../store/budget.ts";
import { isBundle, LARGEST_BUNDLE, restoreBundle } from "../store/bundle.ts";
import { isOurs } from "../store/committed.ts";
import { type Editor, LONGEST_TYPED } from "../store/editor.ts";
import { describeCommit } from "../store/log.ts";
import type { Store } from "../store/store.ts";
import { SoulError } from "../util/errors.ts";
import { stat } from "../util/fs.ts";
import { REDACTED, redact } from "../util/secrets.ts";
import { clip, oneLine } from "../util/text.ts";
import { ACCEPTED, type Memory, readSource, type Source } from "./formats.ts";

export type ImportOptions = {
  /** Changes nothing, and returns what would happen. */
  dryRun?: boolean;
  /**
   * Keeps the memories to this project, or with `false` to none, even if they name their own.
   * A function is asked for the project of the folder in which they applied.
   */
  project?: string | false | ((folder: string) => string | undefined);
};

export type Imported = {
  callsign?: string;
  /** Absent if nothing changed. */
  commit?: string;
  /** What another tool's memory adds. Absent for an export or a spark.toml, which replace. */
  memory?: {
    format: string;
    /** The identity, if the soul had none and takes it. */
    spark?: Spark;
    /** Those that don't fit the budget have the section "Archive". */
    added: Entry[];
    /** How many of them lost a secret. */
    redacted: number;
    leftOut: { text: string; reason: string }[];
  };
};

type Arrival = Entry & Pick<Memory, "isOld" | "month" | "cues"> & { isBoundary: boolean };
type Scope = string | false | undefined;
type Report = NonNullable<Imported["memory"]>;

const LONGEST_QUOTED = 100;

export async function importFrom(
  store: Store,
  path: string,
  { dryRun, project, budget }: ImportOptions & { budget?: number },
): Promise<Imported> {
  const { fs, dir } = store.repo;
  const stats = stat(fs, path);
  if (!stats) throw new SoulError("NOT_FOUND", `There is no file ${path}.`);
  if (resolve(path) === dir)
    throw new SoulError("NOT_FOUND", `${path} is this soul's own folder. Name a file in it.`);
  if (stats.size > LARGEST_BUNDLE) throw tooLarge(path, stats.size, LARGEST_BUNDLE);
  const bytes = stats.isDirectory() ? undefined : fs.readFileSync(path);
  if (bytes && isBundle(path, bytes)) return restoreBundle(store, path, bytes, dryRun);

  const source = readSource(fs, path, bytes);
  if (!source?.memories.length && !source?.spark) {
    const why = source ? "it has no memories" : "it is in no known format";
    throw new SoulError(bytes ? "BROKEN_FILE" : "NOT_FOUND", `Can't import ${path}: ${why}. ${ACCEPTED}`);
  }
  const scope = projectFor(source, project);
  const run = async (editor: Editor): Promise<Imported> => {
    const { arrivals, memory } = await plan(editor, source, scope, budget);
    const changes = !dryRun && (arrivals.length || memory.spark);
    const commit = changes ? await commitAll(editor, arrivals, memory) : undefined;
    return { callsign: (editor.spark ?? memory.spark)?.callsign, commit, memory };
  };
  return dryRun ? store.inspect(run) : store.edit(run);
}

function projectFor({ folder }: Source, project: ImportOptions["project"]): Scope {
  if (project === false) return false;
  if (typeof project !== "function") return oneLine(project ?? "") || undefined;
  if (folder !== null) return folder && project(folder);
  const fix = "Name it with --project <name>, or add --everywhere.";
  throw new SoulError("INVALID", `These memories are about one project, whose folder can't be found. ${fix}`);
}

async function plan(
  editor: Editor,
  { format, memories, spark: offered }: Source,
  scope: Scope,
  budget: number | undefined,
): Promise<{ arrivals: Arrival[]; memory: Report }> {
  const { profile, ledger, base } = editor;
  const earlier = await earlierImports(editor);
  const present = new Map<string, Entry[]>();
  const note = (entry: Entry): unknown =>
    present.set(entryId(entry.text), [...(present.get(entryId(entry.text)) ?? []), entry]);
  [...(base?.profile.entries ?? []), ...profile.entries].forEach(note);

  const objectionTo = ({ id, text, project }: Entry): string | undefined => {
    if (!/[\p{L}\p{N}]/u.test(text.replaceAll(REDACTED, "")))
      return text.includes(REDACTED) ? "a secret" : "empty";
    if (text.length > LONGEST_TYPED) return `longer than ${LONGEST_TYPED} characters`;
    if (present.has(id))
      return present.get(id)?.some((entry) => appliesTo(entry, project)) ? "there already" : undefined;
    // Reverting a whole import rejects none of its entries for good: the next try may only name another project.
    const wasRemoved = earlier.get(id)
      ? earlier.get(id) === "stands"
      : ledger.rejected.has(id) || ledger.removed.has(id);
    return wasRemoved ? "removed or reworded earlier" : undefined;
  };

  const arrivals: Arrival[] = [];
  const leftOut: Report["leftOut"] = [];
  for (const memory of memories) {
    const arrival = toArrival(memory, scope);
    const reason = memory.problem ?? objectionTo(arrival);
    if (reason) leftOut.push({ text: clip(arrival.text, LONGEST_QUOTED), reason });
    else {
      arrivals.push(arrival);
      note(arrival);
    }
  }
  const current = arrivals.filter(({ isOld, isBoundary }) => !isOld && !isBoundary);
  const tooMany = new Set(overflow(editor, current, budgetOf(ledger, budget)));
  for (const arrival of arrivals) arrival.isOld ||= tooMany.has(arrival);

  const own = base?.spark ?? editor.spark;
  if (offered && own && own.callsign !== offered.callsign)
    leftOut.push({
      text: `The identity of ${offered.callsign}`,
      reason: `this soul is ${own.callsign} already`,
    });
  const added = arrivals.map(({ id, section, text, project, isOld }) => ({
    id,
    section: isOld ? ARCHIVE : section,
    text,
    ...(project && { project }),
  }));
  const redacted = added.filter(({ text }) => text.includes(REDACTED)).length;
  return { arrivals, memory: { format, spark: own ? undefined : offered, added, redacted, leftOut } };
}

function toArrival(memory: Memory, scope: Scope): Arrival {
  // A heading or a table's header may be what shows a value to be a secret.
  const text = oneLine(redact(memory.text));
  const project = (scope !== false && (memory.project ?? scope)) || undefined;
  const section = project ? projectSection(project) : memory.section;
  return {
    ...memory,
    id: entryId(text),
    text,
    section,
    project,
    isBoundary: memory.section === "Boundaries",
  };
}

/** For each entry that an import has added, what became of the last such import. */
async function earlierImports({ draft: { repo, tip } }: Editor): Promise<Map<string, "stands" | "reverted">> {
  const fates = new Map<string, "stands" | "reverted">();
  const reverted = new Set<string>();
  for await (const commit of ancestry(repo, tip, { allParents: true })) {
    const { kind, reverts } = parseMessage(commit.message, isOurs(commit));
    if (reverts && !reverted.has(commit.oid)) reverted.add(reverts);
    if (kind !== "import") continue;
    for (const id of (await describeCommit(repo, commit)).added.map(entryId))
      if (!fates.has(id)) fates.set(id, reverted.has(commit.oid) ? "reverted" : "stands");
  }
  return fates;
}

async function commitAll(editor: Editor, arrivals: Arrival[], { format, spark }: Report): Promise<string> {
  await editor.commitPendingEdits();
  const { ledger } = editor;
  checkSize(PROFILE, Buffer.byteLength(editor.profile.text + arrivals.map(({ text }) => text).join("")));
  const bySection = new Map<string, Parameters<Profile["addAll"]>[1]>();
  for (const { id, text, section, isOld, isBoundary, month, cues } of arrivals) {
    const details = { month, cues: cleanCues(cues) };
    const heading = isOld ? ARCHIVE : section;
    if (!bySection.has(heading)) bySection.set(heading, []);
    bySection.get(heading)?.push({ text, details: isOld ? { ...details, from: section } : undefined });
    if (isOld || isBoundary || editor.profile.find(id)) continue;
    // Like what is learned, they count against the budget, and make room for newer entries in time.
    ledger.learned.set(id, "learned");
    ledger.details.set(id, details);
  }
  let { profile } = editor;
  for (const [section, items] of bySection) profile = profile.addAll(section, items);
  const count = `${arrivals.length} ${arrivals.length === 1 ? "entry" : "entries"}`;
  return editor.commit(
    { kind: "import", summary: `${count} from ${format}` },
    { [PROFILE]: profile, [SPARK]: spark && writeSpark(editor.text(SPARK), spark) },
  );
}
