// The short way from words to a commit, for the tools that a model calls in the middle of a chat.

import { appliesTo, type Entry, entryId } from "../documents/profile.ts";
import type { Editor } from "../store/editor.ts";
import { wordMatcher } from "../util/match.ts";
import { redactorFor } from "../util/secrets.ts";
import { matchEntries } from "../util/text.ts";
import { commitFindings, hasErasedSince } from "./commit.ts";
import { type Conversation, type Finding, rewritten, textsIn } from "./conversation.ts";
import { DUPLICATE, saysTheSame, toEdit, UserWords, vet, withoutSecrets } from "./guards.ts";
import type { Learner } from "./reflect.ts";
import { formatMark, type Mark, newTurns, parseMarks, stepOf, type Turn } from "./turns.ts";
import { combineOutcomes, type Outcome } from "./types.ts";

/** How a live tool's change is known to be the user's wish, where there are no words of theirs to quote. */
export type Consent = "confirmed" | "unconfirmed";

/** Commits one change from a live tool at once, past the same guards. `remove` names its entry by `text`. */
export async function learnNow(
  { store, journal, policy }: Learner,
  given: { op: "add" | "remove" | "identity"; text?: unknown },
  conversation: Conversation,
  consent?: Consent,
): Promise<Outcome> {
  // Unlike the extractor, the chat's model has seen the secrets.
  const redact = redactorFor(textsIn(conversation));
  const change = withoutSecrets(given, redact);
  const past = { withdrawn: new Set<number>(), repeatedAt: journal.repeats() };

  const check = async (editor: Editor): Promise<Finding | string> => {
    const { profile, ledger } = editor;
    const matches = change.op === "remove" ? entriesMeant(editor, change.text, conversation.project) : [];
    if (matches.length > 1) return "Several entries match. Give the whole text of one.";
    const named = { ...change, id: matches[0]?.id };
    const turns = asFirstSaid(
      rewritten(conversation, redact),
      parseMarks([...ledger.turns, ...journal.marks()]),
    );
    const said = new UserWords(turns);

    if (consent || change.op === "identity") {
      const edit = toEdit(named, conversation.sawToolOutput ? said : undefined);
      const doubt =
        consent === "unconfirmed" ? "A tool asked for it, and the user hasn't confirmed it." : undefined;
      return typeof edit === "string"
        ? edit
        : { edit, at: Math.max(Date.now(), turns.at(-1)?.at ?? 0), doubt };
    }
    const finding = vet(named, said);
    if (typeof finding === "string") return finding;
    const isResent = !conversation.turns.some(({ at }) => at === finding.at);
    if (isResent && (await hasErasedSince(editor, finding.at)))
      return "Memory was erased after that was said.";
    // A regenerated answer saves the same thing again, in other words.
    for (const saved of conversation.saved) {
      const id = "text" in saved.edit && saysTheSame(saved, finding) ? entryId(saved.edit.text) : "";
      if (!profile.find(id)) continue;
      past.repeatedAt.set(id, finding.at);
      return DUPLICATE;
    }
    return finding;
  };

  const { outcome, made } = await store.edit(async (editor) => {
    const finding = await check(editor);
    if (typeof finding === "string")
      return { outcome: combineOutcomes({ skipped: [{ change, reason: finding }] }) };
    // So that an edit withdraws it on any machine.
    const source = conversation.isNamed && conversation.turns.find(({ at }) => at === finding.at);
    if (source) editor.ledger.turns.add(formatMark(source));
    const outcome = await commitFindings(editor, [finding], conversation, { ...policy, past });
    return { outcome, made: outcome.skipped.length ? undefined : finding };
  });
  if (made) journal.recordSaved(conversation.session, [made]);
  journal.addRepeats(past.repeatedAt);
  return outcome;
}

/** By whole words, so that "tea" never removes "Leads a team". */
function entriesMeant({ profile, base }: Editor, text: unknown, project: string | undefined): Entry[] {
  const query = String(text ?? "");
  const mentions = wordMatcher(query);
  const isMeant = (entry: Entry): boolean =>
    appliesTo(entry, project) && (entry.id === query || mentions(entry.text));
  const own = profile.entries.filter(isMeant);
  // The base's entries can't be removed, and the guards then say so.
  return matchEntries(own.length ? own : (base?.profile.entries.filter(isMeant) ?? []), query);
}

/** A turn that is sent again keeps its first time, by which an edit withdraws it and a later change outranks it. */
function asFirstSaid({ turns, isNamed }: Conversation, known: Mark[]): Turn[] {
  const fresh = newTurns(turns, known, isNamed);
  const freshTimes = new Set(fresh.map(({ at }) => at));
  const marks = [...known, ...fresh];
  return turns.map((turn) => {
    const isIt = (mark: Mark): boolean =>
      stepOf(mark) === stepOf(turn) && (!isNamed || mark.chat === turn.chat);
    return freshTimes.has(turn.at) ? turn : { ...turn, at: marks.findLast(isIt)?.at ?? turn.at };
  });
}
