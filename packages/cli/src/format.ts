import type { Revision, Spark } from "@git-soul/core";

export { shellWord } from "@git-soul/core/internal";

export function shortId(commit: string): string {
  return commit.slice(0, 7);
}

/** YYYY-MM-DD, in the reader's time zone. */
export function day(date: string | number): string {
  return new Date(new Date(date).getTime() - new Date(date).getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 10);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

export function title(spark: Spark): string {
  return spark.class ? `${spark.callsign}, ${spark.class}` : spark.callsign;
}

/** For each commit that stands reverted, the revert. A revert that was itself reverted doesn't count. */
export function findReverted(newestFirst: Revision[]): Map<string, string> {
  const revertedBy = new Map<string, string>();
  for (const { commit, reverts } of newestFirst) {
    if (reverts && !revertedBy.has(commit)) revertedBy.set(reverts, commit);
  }
  return revertedBy;
}
