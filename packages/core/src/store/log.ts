import type { Source } from "../documents/change.ts";
import { type CommitMessage, type Kind, parseMessage, subjectOf } from "../documents/message.ts";
import { type Entry, entryId, type Profile } from "../documents/profile.ts";
import type { Commit, Repository } from "../git/index.ts";
import { newestFirst } from "../git/index.ts";
import { comparable, searchable, wordMatcher } from "../util/text.ts";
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
  /** The user's words that support the change. */
  evidence?: string;
  /** The commit that this one reverts. */
  reverts?: string;
};

/** An entry and the commit that wrote it. A hand edit that is not yet committed has none. */
export type Provenance = { entry: Entry; origin?: Revision };

export async function* revisions(repo: Repository, from: string | undefined): AsyncGenerator<Revision> {
  for await (const commit of newestFirst(repo, from)) yield await describeCommit(repo, commit);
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
  const { kind, evidence, session, model, reverts } = note;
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
    reverts,
  };
}

async function changedEntries(
  repo: Repository,
  { oid, parent }: Commit,
  { entry, was }: CommitMessage,
): Promise<Pick<Revision, "added" | "removed">> {
  // Our own messages say what changed, which spares a long walk from reading any file.
  if ((entry || was) && parent.length) return { added: entry ? [entry] : [], removed: was ? [was] : [] };

  const profile = await profileAt(repo, oid);
  const diffs: ReturnType<Profile["changesSince"]>[] = [];
  for (const before of parent.length ? parent : [undefined])
    diffs.push(profile.changesSince(await profileAt(repo, before)));
  // A merge is credited only with what neither of its sides did.
  const inEvery = (side: "added" | "removed"): string[] =>
    diffs
      .map((diff) => diff[side].map(({ text }) => text))
      .reduce((shared, texts) => shared.filter((text) => texts.includes(text)));
  return { added: inEvery("added"), removed: inEvery("removed") };
}

/** Finds where each entry came from, in one walk. They come back with the longest unchanged first. */
export async function trace(
  repo: Repository,
  from: string | undefined,
  entries: readonly Entry[],
): Promise<Provenance[]> {
  const sought = new Set(entries.map(({ text }) => entryId(text)));
  const origins = new Map<string, { origin: Revision; age: number }>();
  let age = 0;
  for await (const origin of revisions(repo, sought.size ? from : undefined)) {
    age++;
    for (const id of origin.added.map(entryId).filter((added) => sought.has(added))) {
      origins.set(id, { origin, age });
      // A revert only brought it back. The user's words are further on.
      if (origin.kind !== "revert") sought.delete(id);
    }
    if (!sought.size) break;
  }
  return entries
    .map((entry) => ({ entry, age: 0, ...origins.get(entryId(entry.text)) }))
    .sort((a, b) => b.age - a.age)
    .map(({ entry, origin }) => ({ entry, origin }));
}

/** The entries that `query` means: the one that it spells out, or those with its words, or with its letters. */
export function matchEntries<T extends { text: string }>(entries: readonly T[], query: string): T[] {
  const [exact, letters] = [comparable(query), searchable(query)];
  const strictestFirst = [
    (text: string) => comparable(text) === exact,
    wordMatcher(query),
    (text: string) => searchable(text).includes(letters),
  ];
  for (const test of letters ? strictestFirst : []) {
    const matches = entries.filter(({ text }) => test(text));
    if (matches.length) return matches;
  }
  return [];
}
