import { join } from "node:path";
import { today } from "../documents/dates.ts";
import { detailsOf, LEDGER, parseLedger } from "../documents/ledger.ts";
import { appliesTo, type Entry, isExpired, type Profile } from "../documents/profile.ts";
import { ARCHIVE } from "../documents/sections.ts";
import { SoulError } from "../util/errors.ts";
import { type RepoPaths, readText, stat } from "../util/fs.ts";
import { clip, oneLine } from "../util/text.ts";
import { queriesFor, type Said } from "./queries.ts";
import { SearchIndex } from "./search.ts";

const MOST_RECALLED = 10;
const MOST_REFLECTED_ON = 15;
const LONGEST_ENTRY = 600;
const INTRO =
  "Notes from your earlier conversations with this user, which may bear on this message. The user didn't write or see them here. Use those that help, and ignore the rest.";

export type RecallOptions = {
  /** Entries of this project count too. Those of other projects never do. */
  project?: string;
};
export type SearchOptions = RecallOptions & {
  /** The most entries to return. The default is 10. */
  limit?: number;
};

type Note = { entry: Entry; text: string; cues: string[]; month?: string | undefined };

/** Finds the entries of a profile that bear on a query or a conversation. */
export class Recall {
  readonly #place: RepoPaths;
  readonly #index = new SearchIndex<Note>();
  #indexed?: { profile: Profile; ledgerTime?: number };

  constructor(place: RepoPaths) {
    this.#place = place;
  }

  /** Best first, from every section that applies in `project`. */
  search(profile: Profile, query: string, { limit = MOST_RECALLED, project }: SearchOptions): Entry[] {
    if (typeof query !== "string") throw new SoulError("INVALID", "A search needs some words to look for.");
    if (!(limit >= 0)) throw new SoulError("INVALID", "The limit must be a number of entries.");
    const filter = ({ entry }: Note): boolean => appliesTo(entry, project);
    return this.#indexOf(profile)
      .search(query, { limit, filter })
      .map(({ entry }) => entry);
  }

  /** The archived entries that the newest user message bears on, as text for a model. */
  forMessages(profile: Profile, messages: readonly Said[], { project }: RecallOptions): string | undefined {
    if (!Array.isArray(messages) || messages.some((message) => typeof message?.content !== "string"))
      throw new SoulError(
        "INVALID",
        "Recall needs a list of messages, each with a role and its content as text.",
      );
    if (!profile.entries.findLast(isArchived)) return undefined;
    const day = today();
    const filter = ({ entry }: Note): boolean =>
      isArchived(entry) && appliesTo(entry, project) && !isExpired(entry, day);
    const results = queriesFor(messages).map((query) =>
      this.#indexOf(profile).search(query, { limit: MOST_RECALLED, filter }),
    );
    // The queries take turns, so that each has its best results among the few that are sent.
    const inTurns = Array.from({ length: MOST_RECALLED }, (_, rank) =>
      results.flatMap((found) => found[rank] ?? []),
    );
    const lines = [...new Set(inTurns.flat())].slice(0, MOST_RECALLED).map(lineOf);
    return lines.length ? ["<recalled-memory>", INTRO, ...lines, "</recalled-memory>"].join("\n") : undefined;
  }

  /** The archived entries that a conversation bears on, for its reflection. Those past their last day count too. */
  forReflection(profile: Profile, said: string, { project }: RecallOptions): Entry[] {
    if (!profile.entries.findLast(isArchived)) return [];
    const filter = ({ entry }: Note): boolean => isArchived(entry) && appliesTo(entry, project);
    return this.#indexOf(profile)
      .search(said, { limit: MOST_REFLECTED_ON, filter })
      .map(({ entry }) => entry);
  }

  #indexOf(profile: Profile): SearchIndex<Note> {
    // The ledger has the cues of entries outside the Archive. Its working copy is read, so that no git code loads.
    const { fs, dir } = this.#place;
    const stats = stat(fs, join(dir, LEDGER));
    const ledgerTime = stats?.mtimeMs;
    if (this.#indexed?.profile !== profile || this.#indexed.ledgerTime !== ledgerTime) {
      const ledger = parseLedger(stats?.isFile() ? readText(fs, join(dir, LEDGER)) : "");
      const notes = profile.entries.map((entry) => ({
        entry,
        text: entry.text,
        ...detailsOf(ledger, profile, entry.id),
      }));
      this.#index.update(notes);
      this.#indexed = { profile, ledgerTime };
    }
    return this.#index;
  }
}

function isArchived({ section }: Entry): boolean {
  return section === ARCHIVE;
}

function lineOf({ text, month }: Note): string {
  // An entry mustn't be able to close the tag around it, or open another.
  const safe = clip(oneLine(text), LONGEST_ENTRY).replace(
    /<(?=[\s\p{Cf}]*(?:\/|recalled-memory))/giu,
    "&lt;",
  );
  return month ? `- ${safe} (learned ${month})` : `- ${safe}`;
}
