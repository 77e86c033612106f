import type { Source } from "../documents/change.ts";
import { type CommitMessage, type Kind, parseMessage, subjectOf } from "../documents/message.ts";
import { type Entry, type EntryChanges, entryId } from "../documents/profile.ts";
import type { Commit, Repository } from "../git/index.ts";
import { ancestry } from "../git/index.ts";
import { isOurs, profileAt } from "./committed.ts";

/** One commit, and what it did to the profile. */
export type Revision = Source & {
  commit: string;
  /** ISO 8601, in UTC. */
  date: string;
  author: string;
  kind: Kind;
  subject: string;
  added: string[];
  removed: string[];
  /** The entries that it moved to the Archive, and those that it brought back. */
  archived?: string[];
  restored?: string[];
  /** The user's words that support the change. */
  evidence?: string;
  /** The commit that this one reverts or withdraws. */
  reverts?: string;
};

export type Provenance = {
  entry: Entry;
  /** The commit that wrote it. A hand edit that is not yet committed has none. */
  origin?: Revision;
  /** If a person reworded it with `update`, the commits that wrote its earlier wordings, newest first. */
  earlier?: Revision[];
  /** Whether a person wrote or pinned it, so that the budget never archives it. */
  pinned: boolean;
};

export async function* revisions(repo: Repository, from: string | undefined): AsyncGenerator<Revision> {
  for await (const commit of ancestry(repo, from, { allParents: true }))
    yield await describeCommit(repo, commit);
}

export async function log(repo: Repository, from: string | undefined, limit: number): Promise<Revision[]> {
  const page: Revision[] = [];
  for await (const revision of revisions(repo, limit > 0 ? from : undefined)) {
    if (page.push(revision) >= limit) break;
  }
  return page;
}

export async function describeCommit(repo: Repository, commit: Commit): Promise<Revision> {
  const note = parseMessage(commit.message, isOurs(commit));
  const { kind, evidence, session, model, said, offer, reverts } = note;
  return {
    commit: commit.oid,
    date: new Date(commit.author.timestamp * 1000).toISOString(),
    author: commit.author.name,
    kind,
    subject: subjectOf(commit.message),
    ...(await changedEntries(repo, commit, note)),
    evidence,
    session,
    model,
    said,
    offer,
    reverts,
  };
}

async function changedEntries(
  repo: Repository,
  { oid, parent }: Commit,
  { kind, entry, was, moved }: CommitMessage,
): Promise<Pick<Revision, keyof EntryChanges>> {
  // Our own messages say what changed, which spares a long walk from reading any file.
  if (parent.length) {
    const texts = entry ? [entry] : [];
    if (moved) return { added: [], removed: [], [kind === "retire" ? "archived" : "restored"]: texts };
    if (entry || was || ["pin", "propose", "reject"].includes(kind))
      return { added: texts, removed: was ? [was] : [] };
  }

  const profile = await profileAt(repo, oid);
  const diffs: EntryChanges[] = [];
  for (const before of parent.length ? parent : [undefined])
    diffs.push(profile.changesSince(await profileAt(repo, before)));
  // A merge is credited only with what neither of its sides did.
  const inEvery = (side: keyof EntryChanges): string[] =>
    diffs
      .map((diff) => diff[side].map(({ text }) => text))
      .reduce((shared, texts) => shared.filter((text) => texts.includes(text)));
  const [archived, restored] = [inEvery("archived"), inEvery("restored")];
  return {
    added: inEvery("added"),
    removed: inEvery("removed"),
    ...(archived.length && { archived }),
    ...(restored.length && { restored }),
  };
}

/** Finds where each entry came from, in one walk. They come back with the longest unchanged first. */
export async function trace(
  repo: Repository,
  from: string | undefined,
  entries: readonly Entry[],
): Promise<Omit<Provenance, "pinned">[]> {
  type Trace = { entry: Entry; age: number; wordings: Revision[]; comeback?: Revision };
  const traces = entries.map((entry): Trace => ({ entry, age: 0, wordings: [] }));
  const sought = new Map<string, Trace[]>();
  const seek = (text: string, found: Trace[]): void => {
    sought.set(entryId(text), [...(sought.get(entryId(text)) ?? []), ...found]);
  };
  for (const found of traces) seek(found.entry.text, [found]);

  let age = 0;
  for await (const revision of revisions(repo, sought.size ? from : undefined)) {
    age++;
    for (const id of revision.added.map(entryId)) {
      const found = sought.get(id) ?? [];
      // A revert only brought it back. The user's words are further on.
      const isComeback = revision.kind === "revert" || revision.kind === "withdraw";
      for (const one of found) {
        if (!one.wordings.length) one.age = age;
        if (isComeback) one.comeback = revision;
        else one.wordings.push(revision);
      }
      if (isComeback) continue;
      sought.delete(id);
      if (found.length && revision.kind === "reword" && revision.removed[0]) seek(revision.removed[0], found);
    }
    if (!sought.size) break;
  }
  return traces
    .sort((a, b) => b.age - a.age)
    .map(({ entry, comeback, wordings: [origin = comeback, ...earlier] }) => ({
      entry,
      origin,
      ...(earlier.length && { earlier }),
    }));
}
