import type { Edit } from "../documents/change.ts";
import { checkFile } from "../documents/check.ts";
import { type FileName, PROFILE, SPARK } from "../documents/files.ts";
import { type Conflict, mergeFile, type Versions } from "../documents/merge.ts";
import { entryId, Profile } from "../documents/profile.ts";
import { DEFAULT_SECTION } from "../documents/sections.ts";
import { parseSpark, SPARK_FIELDS } from "../documents/spark.ts";
import { SoulError } from "../util/errors.ts";

/**
 * Applies a local change (`theirs`, as in a rebase) to the remote's version (`ours`).
 * Where they clash, the remote's wording stands, and the local one comes back as an edit to propose.
 */
export function reconcile(name: FileName, versions: Versions): { text: string; contested: Edit[] } {
  const { text, conflicts } = mergeFile(name, versions);
  const isNew = text !== versions.ours && text !== versions.theirs;
  if (isNew && checkFile(name, Buffer.from(text)).problem) throw needsPerson(name);
  if (name === SPARK) return { text, contested: sparkEdits(conflicts, versions) };
  return { text: withoutRepeats(text, versions.ours), contested: conflicts.flatMap(entryEdits) };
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

export function needsPerson(path: string): SoulError {
  return new SoulError(
    "CONFLICT",
    `Sync has stopped: the same part of ${path} was edited here and on the remote. Run \`git pull --rebase\` and settle it. Sync then resumes.`,
  );
}

function entryEdits({ ours, theirs }: Conflict): Edit[] {
  const block = theirs ?? ours;
  if (block?.kind === "field" && /^(created|modified):/.test(block.source)) return [];
  // A proposal can't express prose, and only a person edits that.
  if (!block || [ours, theirs].some((side) => side && side.kind !== "entry")) throw needsPerson(PROFILE);
  const { text, section } = block;
  if (!ours) return [{ op: "add", section: section || DEFAULT_SECTION, text, evidence: "" }];
  const id = entryId(ours.text);
  if (!theirs) return [{ op: "remove", id, evidence: "" }];
  return id === entryId(text) ? [] : [{ op: "update", id, text, evidence: "" }];
}

function sparkEdits(conflicts: Conflict[], versions: Versions): Edit[] {
  if (!conflicts.length) return [];
  const [remote, local] = [parseSpark(versions.ours).spark, parseSpark(versions.theirs).spark];
  if (!local) throw needsPerson(SPARK);
  const spark = remote ? { callsign: remote.callsign } : local;
  for (const { ours, theirs } of conflicts) {
    const field = SPARK_FIELDS.find((key) => key === (theirs ?? ours)?.key);
    if (!field) throw needsPerson(SPARK);
    spark[field] = local[field] ?? "";
  }
  return [{ op: "identity", spark, evidence: "" }];
}
