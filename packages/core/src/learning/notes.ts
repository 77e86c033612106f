import type { Change } from "../documents/change.ts";
import type { Entry } from "../documents/profile.ts";
import { comparable, searchable, similarity } from "../util/text.ts";
import type { Note } from "./reply.ts";

/** Texts this similar are about the same sort of thing. */
const ALIKE = 0.5;

/** An entry as the conversation so far has left it. It has no `stored` while it is only proposed. */
export type Line = { section: string; text: string; evidence: string; removed?: boolean; stored?: Entry };

export function toLines(entries: Entry[]): Line[] {
  return entries.map((stored) => ({ section: stored.section, text: stored.text, evidence: "", stored }));
}

/** Applies one note to the lines, in place. */
export function applyNote(lines: Line[], { op, evidence, text, closest, conflict, section }: Note): void {
  const target = findLine(lines, closest);
  if (op === "remove") {
    if (target) Object.assign(target, { removed: true, evidence });
  } else if (conflict && target && !hasRival(lines, target, text)) Object.assign(target, { text, evidence });
  else lines.push({ section, text, evidence });
}

/**
 * The line that a model meant by `copy`, which may be cut short but not reworded. Entries can differ by one
 * letter, so a near match would be a guess, and a wrong guess overwrites a true entry.
 */
export function findLine(lines: Line[], copy: string): Line | undefined {
  const live = lines.filter(({ removed }) => !removed);
  const whole = live.find(({ text }) => comparable(text) === comparable(copy));
  if (whole) return whole;
  const part = searchable(copy);
  const [only, another] = live.filter(({ text }) => searchable(text).includes(part));
  return only && !another && part.length * 2 >= searchable(only.text).length ? only : undefined;
}

/** Among entries that look alike, small models often name the wrong one. Keeping both loses nothing. */
function hasRival(lines: Line[], target: Line, text: string): boolean {
  const bar = Math.max(ALIKE, similarity(target.text, text));
  return lines.some((line) => !line.removed && similarity(line.text, text) > bar);
}

/** The net effect: what was proposed and then taken back leaves no trace, not even its quote. */
export function toChanges(lines: Line[]): Change[] {
  return lines.flatMap(({ section, text, evidence, removed, stored }): Change[] => {
    if (!stored) return removed ? [] : [{ op: "add", section, text, evidence }];
    if (removed) return [{ op: "remove", id: stored.id, evidence }];
    return comparable(text) === comparable(stored.text)
      ? []
      : [{ op: "update", id: stored.id, text, evidence }];
  });
}
