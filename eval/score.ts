import type { Case, Key } from "./cases.ts";

/** Each error is named, so that a person can check it against the profile. */
export type Errors = { missed: string[]; stale: string[]; junk: string[]; lost: string[] };

const matches = (entry: string, key: Key): boolean =>
  key.every((pattern) => new RegExp(pattern, "i").test(entry));

/** `snapshots` holds the entries before the first session, then after each one. `prompt` is the last one sent. */
export function score({ preload, sessions }: Case, snapshots: string[][], prompt?: string): Errors {
  const final = snapshots.at(-1) ?? [];
  const present = (key: Key) => final.some((entry) => matches(entry, key));
  const gold = sessions.flatMap((session) => session.gold);

  // "Uses Emacs instead of Vim" names the old fact without being stale.
  const outdated = gold.filter(
    ({ key, oldKey }) => oldKey && final.some((entry) => matches(entry, oldKey) && !matches(entry, key)),
  );
  const unforgotten = preload.filter((fact) => fact.withdrawn && present(fact.key));
  const sent = prompt?.split("\n") ?? final;
  const unsent = gold.filter(
    ({ key, essential }) => essential && present(key) && !sent.some((line) => matches(line, key)),
  );

  const junk = sessions.filter((session, index) => {
    const [before = [], after = []] = snapshots.slice(index);
    const added = after.filter((entry) => !before.includes(entry));
    if (session.forbidden?.some((key) => added.some((entry) => matches(entry, key)))) return true;
    // Growth rather than new text, so that an arm which rewords old entries isn't blamed for it.
    return session.gold.length === 0 && after.length > before.length;
  });

  return {
    missed: gold.filter((fact) => !present(fact.key)).map((fact) => fact.text),
    stale: [...outdated, ...unforgotten].map((fact) => fact.text),
    junk: junk.map((session) => session.id),
    lost: [...preload.filter((fact) => fact.keep && !present(fact.key)), ...unsent].map((fact) => fact.text),
  };
}
