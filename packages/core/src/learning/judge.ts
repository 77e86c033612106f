import { type Edit, textOf } from "../documents/change.ts";
import type { Ledger } from "../documents/ledger.ts";
import { entryId, type Profile } from "../documents/profile.ts";
import { changedFields, type Spark } from "../documents/spark.ts";

/** One bad reflection must not be able to wipe a profile. */
const MOST_PER_SESSION: Partial<Record<Edit["op"], number>> = { remove: 3, update: 10, identity: 1 };

export type Verdict = { action: "apply" } | { action: "propose" | "skip"; reason: string };

type State = { profile: Profile; spark?: Spark; ledger: Ledger };

/** Decides on a vetted edit, given the soul as it is now and the edits that the session has already made. */
export function judge(edit: Edit, { profile, spark, ledger }: State, made: Edit[], review: boolean): Verdict {
  const skip = (reason: string): Verdict => ({ action: "skip", reason });
  const propose = (reason: string): Verdict => ({ action: "propose", reason });

  const target = "id" in edit ? profile.find(edit.id) : undefined;
  if ("id" in edit && !target) return skip("Its entry isn't in the profile.");
  if ("text" in edit) {
    const id = entryId(textOf(edit));
    if (profile.find(id) && (edit.op === "update" || !profile.isArchived(id)))
      return skip("It is a duplicate of an entry.");
    if (ledger.rejected.has(entryId(edit.text)))
      return skip("It was rejected: a person reverted or deleted it.");
  }
  if (edit.op === "identity" && !changedFields(spark, edit.spark).length)
    return skip("The identity says so already.");
  const most = MOST_PER_SESSION[edit.op] ?? Number.POSITIVE_INFINITY;
  if (made.filter(({ op }) => op === edit.op).length >= most) {
    return skip(`It is over the limit of ${most} "${edit.op}" changes in one session.`);
  }

  if (edit.op === "identity" && spark) return propose("It changes an established identity.");
  if (target && profile.isBoundary(target.id)) return propose("It removes or rewords a boundary.");
  return review ? propose("Every learned change is reviewed.") : { action: "apply" };
}
