import { join } from "node:path";
import { list, type RepoPaths, remove, stat } from "../util/fs.ts";
import { isAbandoned } from "../util/lock.ts";
import { isAlive } from "../util/owner.ts";
import { type Claim, claim, journalFolder, listJournals, readJournal, seal } from "./journal.ts";

/** How long a live journal may go unwritten before another process takes it, by what is known of its owner. */
const SILENCE_MS = { unknown: 30 * 60_000, alive: 24 * 3_600_000 };

/**
 * Claims, one at a time and oldest first, the conversations that no session is looking after:
 * those whose process died, and those whose reflection has to be tried again.
 */
export function* backlog(
  place: RepoPaths,
  isOurs: (path: string) => boolean,
  ignoreDelay: boolean,
): Generator<Claim> {
  for (const path of listJournals(place, "live")) {
    if (!isOurs(path) && isOrphan(place, path)) seal(place, path)?.lock.release();
  }
  for (const path of listJournals(place, "waiting")) {
    if (isOurs(path)) continue;
    const isDue = ignoreDelay || (readJournal(place, path)[0]?.retry?.after ?? 0) <= Date.now();
    const claimed = isDue ? claim(place, path) : undefined;
    if (claimed) yield claimed;
  }
  removeStrays(place, isOurs);
}

function isOrphan(place: RepoPaths, path: string): boolean {
  const alive = isAlive(readJournal(place, path).at(-1)?.owner);
  const silence = Date.now() - (stat(place.fs, path)?.mtimeMs ?? Date.now());
  return alive === false || silence > (alive ? SILENCE_MS.alive : SILENCE_MS.unknown);
}

/** What a killed process leaves beside a journal that has since gone. */
function removeStrays(place: RepoPaths, isOurs: (path: string) => boolean): void {
  const { fs } = place;
  for (const name of list(fs, journalFolder(place))) {
    const journal = /^.*\.waiting(?=\.)/.exec(name)?.[0];
    const [path, stray] = [join(journalFolder(place), journal ?? ""), join(journalFolder(place), name)];
    if (!journal || isOurs(path) || stat(fs, path)) continue;
    // A rewrite that was cut short holds the user's words, and has no owner to wait for.
    if (name.endsWith(".next") || isAbandoned(fs, stray)) remove(fs, stray);
  }
}
