import { hash } from "node:crypto";
import type { Revision, Spark } from "@git-soul/core";
import { count, day, findReverted, shortId } from "../format.ts";
import { type Html, html } from "./html.ts";
import { plot, sizeOverTime } from "./plot.ts";
import { STYLE } from "./style.ts";

/** The page is complete without this. It holds no stored text. */
const SEARCH = `
const search = document.querySelector("input");
const changes = Array.from(document.querySelectorAll("li"), (item) => [item, item.textContent.toLowerCase()]);
search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\\s+/);
  for (const [item, text] of changes) item.hidden = !words.every((word) => text.includes(word));
  const shown = changes.filter(([item]) => !item.hidden).length;
  document.querySelector("output").value = search.value ? shown + " of " + changes.length : "";
});
addEventListener("hashchange", () => {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.hidden) return;
  search.value = "";
  search.dispatchEvent(new Event("input"));
  target.scrollIntoView();
});`;

/** Behind the escaping, this lets no other script run and nothing load. */
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", SEARCH, "base64")}'`;

export function timelinePage(spark: Spark | undefined, newestFirst: Revision[]): string {
  const name = spark?.callsign ?? "An unnamed soul";
  const points = sizeOverTime(newestFirst.toReversed());
  const reverted = findReverted(newestFirst);
  const sessions = new Set(newestFirst.flatMap(({ session }) => session ?? []));
  const totals = [
    count(points.at(-1)?.size ?? 0, "entry", "entries"),
    count(newestFirst.length, "change"),
    count(sessions.size, "conversation"),
    count(newestFirst.filter(({ reverts }) => reverts).length, "revert"),
  ];
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${name}: timeline</title>
<style>${{ markup: STYLE }}</style>
<main>
  <header>
    <div><h1 dir="auto">${name}</h1><p dir="auto">${spark?.class}</p></div>
    <p class="totals">${totals.map(total)}</p>
  </header>
  <figure><figcaption>Entries over time</figcaption>${plot(points)}</figure>
  <search>
    <input type="search" placeholder="Search entries, evidence and conversations" aria-label="Search the changes">
    <output></output>
  </search>
  <ol>${newestFirst.map((revision) => change(revision, reverted.get(revision.commit)))}</ol>
</main>
<script>${{ markup: SEARCH }}</script>
</html>
`.markup;
}

function total(text: string): Html {
  const [number, noun] = text.split(" ");
  return html`<span><b>${number}</b> ${noun}</span> `;
}

function change(revision: Revision, revertedBy: string | undefined): Html {
  const { commit, date, kind, subject, added, removed, evidence, session, model, reverts } = revision;
  const link = (label: string, target: string): Html =>
    html`<a href="#${target}">${label} ${shortId(target)}</a> `;
  // Where the entries say it all, the subject would only repeat them.
  const needsSubject = kind === "edit" || kind === "import" || added.length + removed.length === 0;
  return html`
<li id="${commit}" class="${kind}${revertedBy && " reverted"}">
  <time datetime="${date}">${day(date)}</time> <span class="kind">${kind}</span>
  <div>
    ${needsSubject && html`<p dir="auto">${subject.replace(`${kind}: `, "")}</p>`}
    ${added.map((text) => html`<ins dir="auto">${text}</ins> `)}
    ${removed.map((text) => html`<del dir="auto">${text}</del> `)}
    ${evidence && html`<q dir="auto">${evidence}</q>`}
    <footer>
      <code>${shortId(commit)}</code> ${[session, model].map((name) => name && html`<bdi>${name}</bdi> `)}
      ${reverts && link("reverts", reverts)}${revertedBy && link("reverted by", revertedBy)}
    </footer>
  </div>
</li>`;
}
