import type { Source } from "../documents/change.ts";
import { PROFILE } from "../documents/files.ts";
import { type Kind, parseMessage, subjectOf } from "../documents/message.ts";
import { diffEntries, type Entry, entryId } from "../documents/profile.ts";
import { comparable, searchable, wordMatcher } from "../documents/text.ts";
import { ancestry, type Commit } from "../repo/history.ts";
import type { Repository } from "../repo/repository.ts";
import { isOurs, validText } from "./committed.ts";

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
  /** The user's words that support the change. */
  evidence?: string;
  /** The commit that this one reverts. */
  reverts?: string;
};

/** An entry and the commit that wrote it. A hand edit that is not yet committed has none. */
export type Provenance = { entry: Entry; origin?: Revision };

export async function describeCommit(repo: Repository, commit: Commit): Promise<Revision> {
  const { kind, entry, was, evidence, session, model, reverts } = parseMessage(
    commit.message,
    isOurs(commit),
  );
  let [added, removed] = [entry ? [entry] : [], was ? [was] : []];
  // Our own messages say what changed, which spares a long walk from reading any file.
  if (!entry && !was) {
    const [before, after] = [
      await validText(repo, commit.parent[0], PROFILE),
      await validText(repo, commit.oid, PROFILE),
    ];
    const diff = before === after ? { added: [], removed: [] } : diffEntries(before, after);
    [added, removed] = [diff.added.map(({ text }) => text), diff.removed.map(({ text }) => text)];
  }
  const date = new Date(commit.author.timestamp * 1000).toISOString();
  const subject = subjectOf(commit.message);
  return {
    commit: commit.oid,
    date,
    author: commit.author.name,
    kind,
    subject,
    added,
    removed,
    evidence,
    session,
    model,
    reverts,
  };
}

export async function* revisions(repo: Repository, from: string | undefined): AsyncGenerator<Revision> {
  for await (const commit of ancestry(repo, from)) yield await describeCommit(repo, commit);
}

/** Finds where each entry came from, in one walk. They come back with the longest unchanged first. */
export async function trace(
  repo: Repository,
  from: string | undefined,
  entries: Entry[],
): Promise<Provenance[]> {
  const sought = new Map(entries.map((entry) => [entryId(entry.text), entry]));
  const found = new Map<Entry, Revision>();
  for await (const revision of revisions(repo, sought.size ? from : undefined)) {
    for (const id of revision.added.map(entryId)) {
      const entry = sought.get(id);
      if (!entry) continue;
      found.delete(entry);
      found.set(entry, revision);
      // A revert only brought it back. The user's words are further on.
      if (revision.kind !== "revert") sought.delete(id);
    }
    if (!sought.size) break;
  }
  const committed = Array.from(found, ([entry, origin]) => ({ entry, origin })).reverse();
  return [
    ...committed,
    ...Array.from(sought.values(), (entry) => (found.has(entry) ? [] : { entry })).flat(),
  ];
}

/** The entries that `query` means: the one that it spells out, or those with its words, or with its letters. */
export function matchEntries<T extends { text: string }>(entries: T[], query: string): T[] {
  const [exact, letters] = [comparable(query), searchable(query)];
  const tests = [
    (text: string) => comparable(text) === exact,
    wordMatcher(query),
    (text: string) => searchable(text).includes(letters),
  ];
  for (const test of letters ? tests : []) {
    const matches = entries.filter(({ text }) => test(text));
    if (matches.length) return matches;
  }
  return [];
}
