"use client";

import { type ReactNode, useState, useTransition } from "react";
import type { Problem } from "@/lib/actions";

type Props = { run: () => Promise<Problem>; confirm?: string; children: ReactNode };

/** A button for a server action, which shows any problem beside itself. `confirm` is for what can't be undone. */
export function Action({ run, confirm, children }: Props) {
  const [problem, setProblem] = useState<Problem>();
  const [isPending, startTransition] = useTransition();
  function click() {
    if (isPending || (confirm && !window.confirm(confirm))) return;
    startTransition(async () => setProblem(await run()));
  }
  return (
    <>
      <button type="button" className={confirm && "danger"} aria-disabled={isPending} onClick={click}>
        {children}
      </button>
      {problem && <p role="alert">{problem}</p>}
    </>
  );
}
