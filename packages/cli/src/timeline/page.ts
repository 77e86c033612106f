import { hash } from "node:crypto";
import type { Entry, Revision, Spark } from "@git-soul/core";
import { ARCHIVE } from "@git-soul/core/internal";
import { count, day, findReverted, shortId } from "../format.ts";
import { type Fate, type History, replay } from "./history.ts";
import { type Html, html } from "./html.ts";
import { plot } from "./plot.ts";
import { SEARCH } from "./search.ts";
import { STYLE } from "./style.ts";

/** Behind the escaping, this lets no other script run and nothing load. */
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", SEARCH, "base64")}'`;

/** A section with more entries than this starts folded. */
const MOST_UNFOLDED = 8;

const MEANINGS: Record<Revision["kind"], string> = {
  learn: "Learned from a conversation",
  update: "Corrected in a conversation",
  remove: "Taken back in a conversation",
  retire: "No longer sent with every call: it made room, or its last day passed",
  remember: "Added on request",
  reword: "Reworded on request",
  pin: "Pinned, so it stays in every prompt",
  drop: "Removed on request",
  withdraw: "The message that taught this was edited or taken back",
  identity: "The identity changed",
  propose: "Held for approval",
  reject: "A proposal was turned down",
  revert: "An earlier change was undone",
  import: "Imported",
  forget: "Erased from all of history",
  repair: "A broken file was restored",
  init: "The soul was created",
  edit: "Edited by hand",
};

export function timelinePage(spark: Spark | undefined, today: Entry[], newestFirst: Revision[]): string {
  const name = spark?.callsign ?? "An unnamed soul";
  const history = replay(newestFirst.toReversed());
  const reverted = findReverted(newestFirst);
  const byCommit = new Map(newestFirst.map((revision) => [revision.commit, revision]));
  const archived = today.filter(({ section }) => section === ARCHIVE).length;
  const totals = [
    count(today.length, "entry", "entries"),
    ...(archived ? [count(archived, "archived", "archived")] : []),
    count(newestFirst.length, "change"),
    count(new Set(newestFirst.flatMap(({ session }) => session ?? [])).size, "conversation"),
    count(newestFirst.filter(({ kind }) => kind === "revert").length, "revert"),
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
  ${history.points.some(({ size }) => size > 0) && plot(history.points)}
  <h2>Known today</h2>
  <section id="today">${knownToday(today, history)}</section>
  <h2>Changes, newest first</h2>
  <section id="changes">
    <search>
      <input type="search" placeholder="Search entries, quotes and ids" aria-label="Search the changes">
      <output></output>
    </search>
    <ol>${newestFirst.map((revision) => change(revision, history, byCommit.get(reverted.get(revision.commit) ?? "")))}</ol>
    <p id="no-match" class="note" hidden>No change matches. Try fewer words.</p>
  </section>
</main>
<script>${{ markup: SEARCH }}</script>
</html>
`.markup;
}

function total(text: string): Html {
  const [number, noun] = text.split(" ");
  return html`<span><b>${number}</b> ${noun}</span> `;
}

function knownToday(entries: Entry[], history: History): Html | Html[] {
  if (!entries.length)
    return html`<p class="note">Nothing yet. Entries appear when a conversation teaches one, or when you run
      <code>git soul remember</code>.</p>`;
  const line = ({ text }: Entry): Html => {
    // A hand edit that isn't committed yet has no row to go to.
    const commit = history.fateOf(text)?.origin.commit;
    return html`<p dir="auto">${commit ? html`<a href="#${commit}">${text}</a>` : text}</p>`;
  };
  return [...new Set(entries.map(({ section }) => section))].map((name) => {
    const own = entries.filter(({ section }) => section === name);
    return html`<details${own.length <= MOST_UNFOLDED && " open"}>
      <summary><bdi>${name || "No heading"}</bdi> <small>${own.length}${name === ARCHIVE && ", sent when relevant"}</small></summary>
      ${own.map(line)}
    </details>`;
  });
}

function change(revision: Revision, history: History, revertedBy: Revision | undefined): Html {
  const { commit, date, kind, subject, added, removed, offer, evidence, session, model, reverts } = revision;
  const moved = (texts: string[] | undefined, where: string): Html[] =>
    (texts ?? [])
      .filter((text) => !added.includes(text))
      .map((text) => html`<p><bdi>${text}</bdi> <small>${where}</small></p>`);
  const lines = [
    ...(history.fates.get(revision) ?? []).map((fate, index) => addition(added[index], fate, revertedBy)),
    ...removed.map((text) => html`<p><del dir="auto">${text}</del></p>`),
    ...moved(revision.archived, "moved to the archive"),
    ...moved(revision.restored, "back from the archive"),
  ];
  // Where the entries say it all, the subject would only repeat them.
  const needsSubject = kind === "edit" || kind === "import" || !lines.length;
  const labelled = (label: string, value?: string): Html | undefined =>
    value ? html`<span>${label} <bdi>${value}</bdi></span> ` : undefined;
  return html`
<li id="${commit}" class="${kind}${revertedBy && " reverted"}">
  <time datetime="${date}">${day(date)}</time> <span class="kind">${kind}</span>
  <div>
    ${needsSubject && html`<p><bdi>${subject.replace(`${kind}: `, "")}</bdi></p>`}
    ${lines}
    ${offer && html`<p class="quote">Asked <q dir="auto">${offer}</q></p>`}
    ${evidence && html`<p class="quote"><q dir="auto">${evidence}</q></p>`}
    <footer>
      <span>${MEANINGS[kind]}</span> <span>commit <code>${shortId(commit)}</code></span>
      ${labelled("conversation", session)}${labelled("model", model)}
      ${reverts && link(kind === "withdraw" ? "withdraws" : "reverts", reverts)}
      ${revertedBy && link(revertedBy.kind === "withdraw" ? "withdrawn by" : "reverted by", revertedBy.commit)}
    </footer>
  </div>
</li>`;
}

function addition(text: string | undefined, { endedBy, archivedBy }: Fate, revertedBy?: Revision): Html {
  const entry = html`<ins dir="auto">${text}</ins>`;
  if (!endedBy) return html`<p>${entry} ${archivedBy && link("archived by", archivedBy.commit)}</p>`;
  const verb = endedBy.added.length === 1 ? "replaced" : endedBy.kind === "retire" ? "retired" : "removed";
  return html`<p class="gone">${entry} ${endedBy !== revertedBy && link(`${verb} by`, endedBy.commit)}</p>`;
}

function link(label: string, commit: string): Html {
  return html`<a href="#${commit}">${label} ${shortId(commit)}</a> `;
}
