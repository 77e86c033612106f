import type { Revision } from "@git-soul/core";

/** What became of an entry after a commit added it. */
export type Fate = { origin: Revision; archivedBy?: Revision; endedBy?: Revision };

/** How many entries there were after one commit, and how many of those were archived. */
export type Point = { revision: Revision; time: number; size: number; archived: number };

export type History = {
  points: Point[];
  /** For each commit, the fates of the entries that it added, in order. */
  fates: Map<Revision, Fate[]>;
  /** The fate of the last entry to have had this text. */
  fateOf(text: string): Fate | undefined;
};

/** Follows each entry through the commits. */
export function replay(oldestFirst: Revision[]): History {
  const latest = new Map<string, Fate>();
  const fates = new Map<Revision, Fate[]>();
  const [present, archived] = [new Set<string>(), new Set<string>()];
  let time = Number.NEGATIVE_INFINITY;

  const points = oldestFirst.map((revision): Point => {
    const mark = (key: string, change: Partial<Fate>): Fate => {
      const fate = Object.assign(latest.get(key) ?? { origin: revision }, change);
      latest.set(key, fate);
      return fate;
    };
    for (const key of revision.removed.map(keyOf)) {
      mark(key, { endedBy: revision });
      present.delete(key);
      archived.delete(key);
    }
    const added = revision.added.map(keyOf).map((key) => {
      // Undoing a removal brings the same entry back. Anything else that adds it starts afresh.
      if (!revision.reverts && !present.has(key)) latest.delete(key);
      present.add(key);
      return mark(key, { endedBy: undefined, archivedBy: undefined });
    });
    fates.set(revision, added);
    for (const key of revision.archived?.map(keyOf) ?? []) {
      mark(key, { archivedBy: revision });
      archived.add(key);
    }
    for (const key of revision.restored?.map(keyOf) ?? []) {
      mark(key, { archivedBy: undefined });
      archived.delete(key);
    }
    // A sync or a wrong clock can put an older date on a later commit.
    time = Math.max(time, Date.parse(revision.date));
    return { revision, time, size: present.size, archived: archived.size };
  });
  return { points, fates, fateOf: (text) => latest.get(keyOf(text)) };
}

/** Respacing or repunctuating an entry by hand isn't logged as a change, so it mustn't make a second one here. */
function keyOf(text: string): string {
  return text.toLowerCase().replace(/[\s.!"'`‘’“”]/g, "");
}
