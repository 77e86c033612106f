import type { Proposal, Provenance, Soul } from "git-soul";
import Form from "next/form";
import { Action } from "@/components/action";
import { EntryCard } from "@/components/entry";
import { accept, eraseAll, reject } from "@/lib/actions";
import { currentSoul } from "@/lib/souls";

export const metadata = { title: "Memory" };

export default async function MemoryPage({ searchParams }: PageProps<"/memory">) {
  const query = String((await searchParams).q ?? "").trim();
  const soul = await currentSoul();
  const [groups, proposals] = await Promise.all([findEntries(soul, query), soul.proposals()]);
  return (
    <main className="page">
      <h1>Memory</h1>
      <p className="muted">
        What Nova knows about you, and why. You can undo Delete. Erase also wipes an entry from the history.
      </p>
      <search>
        <Form action="/memory" className="row" key={query}>
          <input
            type="search"
            name="q"
            defaultValue={query}
            aria-label="Search"
            placeholder="Find an entry"
          />
          <button type="submit" className="outlined">
            Search
          </button>
        </Form>
      </search>

      {proposals.length > 0 && (
        <section>
          <h2>Waiting for you</h2>
          <ul className="cards waiting">
            {proposals.map((proposal) => (
              <ProposalCard key={proposal.id} {...proposal} />
            ))}
          </ul>
        </section>
      )}
      {[...groups].map(([heading, entries]) => (
        <section key={heading}>
          <h2>{heading}</h2>
          <ul className="cards">
            {entries.map((found) => (
              <EntryCard key={found.entry.id} {...found} />
            ))}
          </ul>
        </section>
      ))}
      {groups.size === 0 && (
        <p className="empty">
          {query ? `Nothing matches “${query}”.` : "Nothing yet. Tell Nova about yourself in a chat."}
        </p>
      )}

      <footer className="row">
        <a href="/api/download" className="button outlined">
          Download
        </a>
        <Action run={eraseAll} confirm="Erase all that Nova knows about you? This can't be undone.">
          Erase everything
        </Action>
      </footer>
    </main>
  );
}

/** Every entry under its section, or else the query's matches, best first. */
async function findEntries(soul: Soul, query: string): Promise<Map<string, Provenance[]>> {
  const traced = new Map((await soul.why()).map((found) => [found.entry.id, found]));
  const groups = new Map<string, Provenance[]>();
  for (const { id, section } of await (query ? soul.search(query, { limit: 50 }) : soul.entries())) {
    const [heading, found] = [query ? "Results" : section, traced.get(id)];
    if (found) groups.set(heading, [...(groups.get(heading) ?? []), found]);
  }
  return groups;
}

function ProposalCard({ id, change, was, reason }: Proposal) {
  return (
    <li>
      <div>
        <p>
          {was && <del>{was}</del>} {"text" in change && <ins>{change.text}</ins>}
        </p>
        <p className="source">
          You said <q>{change.evidence}</q>
        </p>
        <p className="source">{reason}</p>
      </div>
      <div className="actions">
        <Action run={accept.bind(null, id)}>{change.op === "remove" ? "Remove it" : "Accept"}</Action>
        <Action run={reject.bind(null, id)}>{change.op === "remove" ? "Keep it" : "Decline"}</Action>
      </div>
    </li>
  );
}
