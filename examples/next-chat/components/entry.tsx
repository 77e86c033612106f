"use client";

import type { Provenance } from "git-soul";
import { erase, pin, remove, update } from "@/lib/actions";
import { Action } from "./action";
import { Editable } from "./editable";
import { Time } from "./time";

export function EntryCard({ entry: { id, text }, origin, earlier = [], pinned }: Provenance) {
  // After an edit, the user's words are behind an earlier wording.
  const said = [origin, ...earlier].find((change) => change?.evidence);
  return (
    <li>
      <Editable text={text} save={(text) => update(id, text)}>
        {(editButton) => (
          <>
            <div>
              <p>
                {text} {pinned && <span className="badge">Pinned</span>}
              </p>
              {said && (
                <p className="source">
                  You said <q>{said.evidence}</q> · <Time date={said.said ?? said.date} />
                </p>
              )}
            </div>
            <div className="actions">
              {editButton}
              {!pinned && <Action run={() => pin(id)}>Pin</Action>}
              <Action run={() => remove(id)}>Delete</Action>
              <Action run={() => erase(id)} confirm={`Erase “${text}” for good? This can't be undone.`}>
                Erase
              </Action>
            </div>
          </>
        )}
      </Editable>
    </li>
  );
}
