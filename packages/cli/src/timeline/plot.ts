import { count, day } from "../format.ts";
import type { Point } from "./history.ts";
import { type Html, html } from "./html.ts";

/** With more changes than this, only reverts get a dot. */
const MOST_DOTS = 150;

/** Positions are percentages, so the lines stretch to any width while labels and dots keep their size. */
export function plot(points: Point[]): Html {
  const [start, end] = [points[0]?.time ?? 0, points.at(-1)?.time ?? 0];
  const largest = points.reduce((most, { size }) => Math.max(most, size), 1);
  const ceiling = Math.ceil(largest / 2) * 2;
  // Changes that all fall in one second are spread evenly.
  const x = ({ time }: Point, index: number): number =>
    percent(end > start ? (time - start) / (end - start) : index / (points.length - 1 || 1));
  const y = (size: number): number => percent(1 - size / ceiling);
  const steps = (height: (point: Point) => number): string =>
    `M0 100${points.map((point, index) => `H${x(point, index)}V${y(height(point))}`).join("")}H100`;

  const all = steps(({ size }) => size);
  const unarchived =
    points.some(({ archived }) => archived) && steps(({ size, archived }) => size - archived);
  const grid = [0, ceiling / 2, ceiling].map(
    (size) => html`<line x2="100%" y1="${y(size)}%" y2="${y(size)}%"/>
      <text x="-8" y="${y(size)}%" dy="4" text-anchor="end">${size.toLocaleString("en")}</text>`,
  );
  const dots = points.map((point, index) => {
    const { commit, kind, subject } = point.revision;
    if (kind !== "revert" && points.length > MOST_DOTS) return false;
    return html`<a href="#${commit}" tabindex="-1"><circle class="${kind}" cx="${x(point, index)}%" cy="${y(point.size)}%"
      r="${kind === "revert" ? 5 : 3}"><title>${subject}</title></circle></a>`;
  });
  const summary = `Entries over time, ending at ${count(points.at(-1)?.size ?? 0, "entry", "entries")}`;
  return html`<figure>
    <figcaption>Entries over time${unarchived && ". Those above the dashed line are in the archive."}</figcaption>
    <svg role="img" aria-label="${summary}">
      ${grid}
      <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class="area" d="${unarchived || all}V100Z"/><path class="line" d="${all}"/>
        ${unarchived && html`<path class="line dashed" d="${unarchived}"/>`}
      </svg>
      ${dots}
      <text y="100%" dy="20">${day(start)}</text>
      <text x="100%" y="100%" dy="20" text-anchor="end">${day(end)}</text>
    </svg>
  </figure>`;
}

function percent(share: number): number {
  return Math.round(share * 1000) / 10;
}
