import Link from "next/link";
import { Action } from "@/components/action";
import { Time } from "@/components/time";
import { undo } from "@/lib/actions";
import { describe } from "@/lib/describe";
import { currentSoul } from "@/lib/souls";

const PAGE = 50;

export const metadata = { title: "History" };

export default async function HistoryPage({ searchParams }: PageProps<"/history">) {
  const limit = Math.max(Number((await searchParams).limit) || 0, PAGE);
  const log = await (await currentSoul()).log({ limit });
  const undone = new Set(log.map(({ reverts }) => reverts));
  const changes = log.filter(({ kind }) => kind !== "init");
  return (
    <main className="page">
      <h1>History</h1>
      <p className="muted">Every change to your memory, newest first. Each is a git commit.</p>
      {changes.length === 0 && <p className="empty">Nothing has changed yet.</p>}
      <ul className="cards">
        {changes.map((change) => {
          const { label, text, canUndo } = describe(change);
          return (
            <li key={change.commit}>
              <div>
                <p>
                  <b>{label}:</b> {text}
                </p>
                <p className="source">
                  <Time date={change.date} /> · <code>{change.commit.slice(0, 7)}</code>
                  {change.evidence && (
                    <>
                      {" "}
                      · <q>{change.evidence}</q>
                    </>
                  )}
                </p>
              </div>
              <div className="actions">
                {canUndo && !undone.has(change.commit) && (
                  <Action run={undo.bind(null, change.commit)}>Undo</Action>
                )}
              </div>
            </li>
          );
        })}
      </ul>
      {changes.length === limit && (
        <Link href={`/history?limit=${limit + PAGE}`} scroll={false} className="button">
          Show older
        </Link>
      )}
    </main>
  );
}
