"use client";

import type { Revision } from "git-soul";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { undo } from "@/lib/actions";
import { describe } from "@/lib/describe";
import { Action } from "./action";

/** Says "Memory updated" for the newest change, whichever chat, tab or reflection made it. */
export function Notice() {
  const [unseen, setUnseen] = useState<Revision[]>([]);
  const router = useRouter();
  useEffect(() => {
    const source = new EventSource("/api/changes");
    source.onmessage = ({ data }) => {
      const change: Revision = JSON.parse(data);
      // One reflection can make several changes, which are counted together.
      const isRelated = ({ session, date }: Revision) =>
        session && session === change.session && Date.parse(change.date) - Date.parse(date) < 3000;
      setUnseen((earlier) => [change, ...earlier.filter(isRelated)]);
      router.refresh();
    };
    return () => source.close();
  }, [router]);

  const [change, ...others] = unseen;
  const { label, text, canUndo } = change ? describe(change) : {};
  const isProposal = change?.kind === "propose";
  return (
    <div role="status">
      {change && (
        <div className="notice" key={change.commit}>
          <p>
            <b>{isProposal ? "Waiting for you" : "Memory updated"}</b> {label}: {text}
          </p>
          <div className="actions">
            {canUndo && !change.reverts && <Action run={() => undo(change.commit)}>Undo</Action>}
            {(isProposal || others.length > 0) && (
              <Link href={isProposal ? "/memory" : "/history"} className="button">
                {isProposal ? "Review" : `${others.length} more`}
              </Link>
            )}
            <button type="button" aria-label="Dismiss" onClick={() => setUnseen([])}>
              ✕
            </button>
          </div>
        </div>
      )}
    </div>
  );
}
