// The short way from words to a commit, for the tools that a model calls in the middle of a chat.

import { appliesTo } from "../documents/profile.ts";
import { redact } from "../util/secrets.ts";
import { matchEntries } from "../util/text.ts";
import { commitFindings } from "./commit.ts";
import type { Conversation, Finding } from "./conversation.ts";
import { toEdit, UserWords, vet, withoutSecrets } from "./guards.ts";
import type { Learner } from "./reflect.ts";
import { combineOutcomes, type Outcome } from "./types.ts";

/** How a live tool's change is known to be the user's wish, where there are no words of theirs to quote. */
export type Consent = "confirmed" | "unconfirmed";

/** Commits one change from a live tool at once, past the same guards. `remove` names its entry by `text`. */
export function learnNow(
  { store, journal, policy }: Learner,
  change: { op: "add" | "remove" | "identity"; text?: unknown },
  conversation: Conversation,
  consent?: Consent,
): Promise<Outcome> {
  const turns = conversation.turns.map((turn) => ({
    ...turn,
    text: redact(turn.text),
    follows: redact(turn.follows),
  }));
  const said = new UserWords(turns);
  const refuse = (reason: string): Outcome =>
    combineOutcomes({ skipped: [{ change: withoutSecrets(change), reason }] });

  return store.edit(async (editor) => {
    const matches =
      change.op === "remove"
        ? matchEntries(
            editor.profile.entries.filter((entry) => appliesTo(entry, conversation.project)),
            String(change.text ?? ""),
          )
        : [];
    if (matches.length > 1) return refuse("Several entries match. Give the whole text of one.");
    const named = { ...change, id: matches[0]?.id };

    let finding: Finding | string;
    if (consent || change.op === "identity") {
      const edit = toEdit(named, conversation.sawToolOutput ? said : undefined);
      const doubt =
        consent === "unconfirmed" ? "A tool asked for it, and the user hasn't confirmed it." : undefined;
      finding =
        typeof edit === "string" ? edit : { edit, at: Math.max(Date.now(), turns.at(-1)?.at ?? 0), doubt };
    } else finding = vet(named, said);
    if (typeof finding === "string") return refuse(finding);
    const past = { withdrawn: new Set<number>(), repeatedAt: journal.repeats() };
    return commitFindings(editor, [finding], conversation, { ...policy, past });
  });
}
