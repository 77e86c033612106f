import { join } from "node:path";
import type { Entry, Soul } from "@git-soul/core";

/** How much of a persona written in prose is kept before entries compete for the room. */
const PROSE_SHARE = 0.25;

const PROSE_BOUNDARIES = /\n#+ \W*boundaries\b.*((?:\n(?!#).*)*)/i;

/** Fits a prompt into `room` characters: the spark, the boundaries, the start of any prose, then the newest entries. */
export async function abridge(soul: Soul, prompt: string, room: number): Promise<string> {
  const [spark = "", ...profile] = prompt.split(/\n\n(?=# Profile\n)/);
  const pointer = `\n\nThis is abridged. The rest is in ${join(soul.dir, "SOUL.md")} and spark.toml beside it: read them when you need more.`;
  const entries = await newestFirst(soul);
  const allProse = `\n\n${proseOf(profile.join("\n\n"))}`;
  const prose = allProse.replace(PROSE_BOUNDARIES, "");
  const paragraphs = PROSE_BOUNDARIES.exec(allProse)?.[1]?.split("\n\n") ?? [];
  const isBoundary = ({ section }: Entry): boolean => section === "Boundaries";

  let left = room - pointer.length;
  const take = (text: string, most: number): string => {
    const kept = text.slice(0, Math.max(0, Math.floor(most))).replace(/\p{Surrogate}$/u, "");
    left -= kept.length;
    return kept;
  };
  const list = (title: string, items: string[]): string => {
    let lines = "";
    for (const text of items) {
      const line = `${lines ? "" : `\n\n## ${title}\n`}\n- ${text}`;
      if (line.length <= left) lines += take(line, left);
    }
    return lines;
  };

  // Even a spark that would fill the room leaves some for the boundaries.
  const sparkStart = take(spark, left / 2);
  const boundaries = list("Boundaries", [
    ...textsOf(entries.filter(isBoundary)),
    ...paragraphs.map((text) => text.trim()).filter(Boolean),
  ]);
  const sparkRest = take(spark.slice(sparkStart.length), left);
  const proseStart = take(prose, left * PROSE_SHARE);
  const newest = list("Newest entries", textsOf(entries.filter((entry) => !isBoundary(entry))));
  const proseRest = take(prose.slice(proseStart.length), left);
  return sparkStart + sparkRest + proseStart + proseRest + boundaries + newest + pointer;
}

function textsOf(entries: Entry[]): string[] {
  return entries.map(({ text }) => text);
}

async function newestFirst(soul: Soul): Promise<Entry[]> {
  const oldestFirst = await soul.stale({ limit: Number.POSITIVE_INFINITY });
  const commitOrder = new Map(oldestFirst.map(({ origin }, index) => [origin?.commit, index]));
  const recency = new Map(
    oldestFirst.map(({ entry, origin }) => [entry.id, commitOrder.get(origin?.commit)]),
  );
  // Of the entries that one commit added, the lowest in the file counts as the newest.
  return (await soul.entries()).reverse().sort((a, b) => (recency.get(b.id) ?? 0) - (recency.get(a.id) ?? 0));
}

/** The text without its list items, and without the headings that are then left empty. */
function proseOf(markdown: string): string {
  return markdown
    .replace(/^ *(?:[-*+]|\d+[.)]) .*(?:\n[ \t]+\S.*)*\n?/gm, "")
    .replace(/^##+ .*\n+(?=#)/gm, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
