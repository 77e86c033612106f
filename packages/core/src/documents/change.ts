import type { Entry } from "./profile.ts";
import type { Spark } from "./spark.ts";

/** One edit that an extractor proposes. `evidence` quotes the user's own words. */
export type Edit =
  | { op: "add"; section: string; text: string; evidence: string }
  | { op: "update"; id: Entry["id"]; text: string; evidence: string }
  | { op: "remove"; id: Entry["id"]; evidence: string }
  | { op: "identity"; spark: Spark; evidence: string };

/** An edit, or a hint that an entry should be among the first to go when the profile is over budget. */
export type Change = Edit | { op: "expendable"; id: Entry["id"] };

/** The conversation that a change came from. */
export type Source = { session?: string; model?: string };

/** An edit that waits for a person to accept or reject it. */
export type Proposal = Source & {
  id: string;
  change: Edit;
  /** The entry that the change would reword or remove. */
  was?: string;
  /** Why it needs a person. */
  reason: string;
};
