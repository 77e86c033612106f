import { type Entry, LAST_DAY } from "./profile.ts";
import type { Spark } from "./spark.ts";

type Extras = {
  /** Words that a future message about the entry would hold. They help to find it once it is archived. */
  cues?: string[];
  /** The last day on which a temporary fact holds, as in "2027-03-06". */
  until?: string;
};

/** One edit that an extractor proposes. `evidence` quotes the user's own words. */
export type Edit =
  | ({ op: "add"; section: string; text: string; evidence: string } & Extras)
  | ({ op: "update"; id: Entry["id"]; text: string; evidence: string } & Extras)
  | { op: "remove"; id: Entry["id"]; evidence: string }
  | { op: "identity"; spark: Spark; evidence: string };

/** An edit, or a hint that an entry should be among the first to go when the profile is over budget. */
export type Change = Edit | { op: "expendable"; id: Entry["id"] };

/** The conversation that a change came from. */
export type Source = {
  session?: string;
  model?: string;
  /** When the user said it: ISO 8601, with milliseconds. */
  said?: string;
  /** The assistant's question, if the user's words are only a short answer to it. */
  offer?: string;
};

/** An edit that waits for a person to accept or reject it. */
export type Proposal = Source & {
  id: string;
  change: Edit;
  /** The entry that the change would reword or remove. */
  was?: string;
  /** Why it needs a person. */
  reason: string;
};

/** The entry that an edit writes: its text, ending in its last day if it has one. */
export function textOf({ text, until = "" }: { text: string; until?: string }): string {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(until) && !Number.isNaN(Date.parse(until));
  return isDay ? `${text.replace(LAST_DAY, "").replace(/\.$/, "")} (until ${until})` : text;
}
