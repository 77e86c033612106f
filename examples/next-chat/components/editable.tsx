"use client";

import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Problem } from "@/lib/actions";
import { TextBox } from "./text-box";

type Props = {
  text: string;
  save: (text: string) => Promise<Problem> | undefined;
  /** What to show when the text isn't being edited, given the button that starts an edit. */
  children: (editButton: ReactNode) => ReactNode;
};

export function Editable({ text, save, children }: Props) {
  const [isEditing, setEditing] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  const button = useRef<HTMLButtonElement>(null);

  function close() {
    flushSync(() => setEditing(false));
    setProblem(undefined);
    button.current?.focus();
  }
  async function submit(form: FormData) {
    const problem = await save(String(form.get("text")));
    if (problem) setProblem(problem);
    else close();
  }

  if (!isEditing) {
    return children(
      <button type="button" ref={button} onClick={() => setEditing(true)}>
        Edit
      </button>,
    );
  }
  return (
    <form
      className="editor"
      onKeyDown={({ key }) => key === "Escape" && close()}
      onSubmit={(event) => {
        // Not an `action`, which would reset the text even when it is refused.
        event.preventDefault();
        submit(new FormData(event.currentTarget)).catch(() =>
          setProblem("That couldn't be saved. Try again."),
        );
      }}
    >
      <TextBox aria-label="New text" defaultValue={text} />
      <div className="actions">
        <button type="submit" className="primary">
          Save
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
        {problem && <p role="alert">{problem}</p>}
      </div>
    </form>
  );
}
