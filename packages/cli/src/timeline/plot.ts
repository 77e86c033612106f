import type { Revision } from "@git-soul/core";
import { count, day } from "../format.ts";
import { type Html, html } from "./html.ts";

/** The number of entries after one change. */
export type Point = { revision: Revision; time: number; size: number };

const [WIDTH, HEIGHT] = [800, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 10, 12, HEIGHT - 26];
/** With more changes than this, only reverts get a dot. */
const MOST_DOTS = 150;

export function sizeOverTime(oldestFirst: Revision[]): Point[] {
  const entries = new Set<string>();
  let time = Number.NEGATIVE_INFINITY;
  return oldestFirst.map((revision) => {
    for (const text of revision.removed) entries.delete(keyOf(text));
    for (const text of revision.added) entries.add(keyOf(text));
    // A sync or a wrong clock can put an older date on a later commit.
    time = Math.max(time, Date.parse(revision.date));
    return { revision, time, size: entries.size };
  });
}

/** Respacing or repunctuating an entry by hand isn't logged as a change, so it mustn't make a second one here. */
function keyOf(text: string): string {
  return text.toLowerCase().replace(/[\s.!"'`‘’“”]/g, "");
}

export function plot(points: Point[]): Html {
  const [start, end] = [points[0]?.time ?? 0, points.at(-1)?.time ?? 0];
  const largest = points.reduce((most, { size }) => Math.max(most, size), 1);
  const ceiling = Math.ceil(largest / 2) * 2;
  // Changes that all fall in one second are spread evenly.
  const share = (time: number, index: number): number =>
    end > start ? (time - start) / (end - start) : index / (points.length - 1 || 1);
  const y = (size: number): number => Math.round(BOTTOM - (size / ceiling) * (BOTTOM - TOP));
  const placed = points.map(({ revision, time, size }, index) => ({
    revision,
    x: Math.round(LEFT + share(time, index) * (RIGHT - LEFT)),
    y: y(size),
  }));

  const line = `M${LEFT} ${BOTTOM}${placed.map((point) => `H${point.x}V${point.y}`).join("")}H${RIGHT}`;
  const grid = [0, ceiling / 2, ceiling].map(
    (size) => html`<path class="grid" d="M${LEFT} ${y(size)}H${RIGHT}"/>
      <text x="${LEFT - 8}" y="${y(size) + 4}" text-anchor="end">${size}</text>`,
  );
  const dots = placed.filter(({ revision }) => revision.reverts || points.length <= MOST_DOTS).map(dot);
  const summary = `Entries over time, ending at ${count(points.at(-1)?.size ?? 0, "entry", "entries")}`;
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${summary}">
    ${grid}
    <path class="area" d="${line}V${BOTTOM}Z"/><path class="line" d="${line}"/>
    ${dots}
    <text x="${LEFT}" y="${HEIGHT - 4}">${day(start)}</text>
    <text x="${RIGHT}" y="${HEIGHT - 4}" text-anchor="end">${day(end)}</text>
  </svg>`;
}

function dot({
  revision: { commit, kind, subject },
  x,
  y,
}: {
  revision: Revision;
  x: number;
  y: number;
}): Html {
  return html`<a href="#${commit}" tabindex="-1">
    <circle class="${kind}" cx="${x}" cy="${y}" r="${kind === "revert" ? 5 : 3}"><title>${subject}</title></circle>
  </a>`;
}
