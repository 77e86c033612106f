import type { Recall } from "../recall/recall.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { redactorFor } from "../util/secrets.ts";
import { commitFindings, type Past, type Policy, undoWithdrawn } from "./commit.ts";
import { type Conversation, type Finding, isOneChat, rewritten, textsIn } from "./conversation.ts";
import type { Journal } from "./journal.ts";
import { Reader } from "./reader.ts";
import {
  follows,
  formatMark,
  LONGEST_MESSAGE,
  type Mark,
  newTurns,
  parseMarks,
  stepOf,
  withdrawals,
} from "./turns.ts";
import { type Attempt, combineOutcomes, type Outcome, type Reflector } from "./types.ts";

/** The soul that learns. */
export type Learner = {
  store: Store;
  journal: Journal;
  recall: Recall;
  policy: Policy;
  /** Fetches the history that a shallow copy of a remote lacks. */
  completeHistory(): Promise<unknown>;
  deleted?: AbortSignal;
};

/** Learns from one journal, which is deleted by the same transaction that commits. A failure keeps it, and its progress. */
export async function reflect(learner: Learner, path: string, reflector: Reflector): Promise<Attempt> {
  const { store, journal, policy } = learner;
  // Under the write lock, because a crashed transaction may turn out to have consumed the journal.
  const prepared = await store.inspect((editor) => {
    // After an outage, journals are tried in any order. A turn that two of a chat's journals hold
    // belongs to the older, which has the time when it was said.
    for (const older of journal.waitingOf(journal.read(path).session))
      if (older < path && !journal.read(older).findings) prepare(journal, older, editor);
    return prepare(journal, path, editor);
  });
  const { conversation, past, replaced } = prepared;
  let { editor, version } = prepared;
  const outcome: Attempt = combineOutcomes({ skipped: prepared.skipped });

  // Before the model reads the profile, so that it learns again whatever the edit still says.
  if (replaced.length) {
    await learner.completeHistory();
    outcome.withdrawn = await store.edit((editor) => {
      shareMarks(editor, conversation);
      return undoWithdrawn(editor, replaced, past);
    });
    editor = await store.inspect((current) => current);
  }

  const reader = new Reader(conversation, reflector, { ...learner, ...policy });
  while (reader.hasMore) {
    const error = await reader.readNext(editor, outcome);
    // `forget` has erased something from the journal meanwhile, so what was read is out of date.
    if (journal.version(path) !== version)
      return combineOutcomes(outcome, await reflect(learner, path, reflector));
    journal.write(path, conversation);
    version = journal.version(path);
    if (error) return { ...outcome, error };
  }

  // With nothing to write, there is no need to wait for a person's git operation.
  if (!conversation.findings?.length) {
    journal.delete(path);
    if (prepared.isFirstMeeting) journal.countGreeting();
    return outcome;
  }
  const committed = await store.edit(async (editor) => {
    if (journal.version(path) !== version) return undefined;
    editor.draft.consumes = path;
    shareMarks(editor, conversation);
    return commitFindings(editor, conversation.findings ?? [], conversation, { ...policy, past });
  });
  journal.addRepeats(past.repeatedAt);
  return { ...outcome, ...combineOutcomes(outcome, committed ?? (await reflect(learner, path, reflector))) };
}

type Prepared = {
  editor: Editor;
  conversation: Conversation;
  version: string;
  past: Past;
  /** The times of the messages that this conversation's edits withdraw, if they may have taught something. */
  replaced: number[];
  skipped: Outcome["skipped"];
  isFirstMeeting: boolean;
};

/** Takes the repeats, the secrets and the withdrawn turns out of a journal. It is safe to do again. */
function prepare(journal: Journal, path: string, editor: Editor): Prepared {
  let conversation = journal.read(path);
  const lines = journal.marks();
  // A live tool shares the mark of the turn that it saves from, before that turn has been read.
  const unread = new Set(conversation.turns.filter(({ via }) => via !== "history").map(formatMark));
  const known = parseMarks([...[...editor.ledger.turns].filter((line) => !unread.has(line)), ...lines]);
  if (!conversation.findings) {
    const turns = newTurns(conversation.turns, known, conversation.isNamed);
    const isWhole = isOneChat({ ...conversation, turns });
    const context = isWhole ? conversation.context.slice(0, turns[0]?.follows ? -1 : undefined) : [];
    const reply = isWhole ? conversation.reply : undefined;
    const redact = redactorFor(textsIn(conversation));
    conversation = rewritten({ ...conversation, turns, context, reply, findings: [] }, redact);
    if (journal.has(path)) journal.write(path, conversation);
  }
  const recorded = new Set(lines);
  const own = conversation.turns.map(formatMark);
  journal.addMarks(own.filter((line) => !recorded.has(line)));

  const withdrawnBy = withdrawals(parseMarks([...editor.ledger.turns, ...lines, ...own]));
  const withdrawn = new Set(Array.from(withdrawnBy.keys(), ({ at }) => at));
  const ownTimes = new Set(conversation.turns.map(({ at }) => at));
  const mayHaveTaught = ({ at }: Mark): boolean => !ownTimes.has(at) || conversation.saved.length > 0;
  const turns = conversation.turns.map((turn) => (withdrawn.has(turn.at) ? { ...turn, text: "" } : turn));
  const stands = ({ at }: Finding): boolean => !withdrawn.has(at);
  const [first] = turns;
  const cut = `A message was over ${LONGEST_MESSAGE} characters long, so only its start and its end were read.`;
  return {
    editor,
    conversation: {
      ...conversation,
      turns,
      saved: conversation.saved.filter(stands),
      findings: conversation.findings?.filter(stands),
    },
    version: journal.version(path),
    past: { withdrawn, repeatedAt: journal.repeats() },
    replaced: [...withdrawnBy].flatMap(([mark, edit]) =>
      ownTimes.has(edit.at) && mayHaveTaught(mark) ? mark.at : [],
    ),
    skipped: turns.filter((turn) => turn.cut && turn.text).map(() => ({ change: undefined, reason: cut })),
    isFirstMeeting: Boolean(first && !editor.spark && !known.some((mark) => follows(first, mark))),
  };
}

/** Tells other machines of these turns, in case the chat goes on there. It takes effect only with a commit. */
function shareMarks({ ledger }: Editor, { turns, findings = [], isNamed }: Conversation): void {
  const taught = new Set(findings.map(({ at }) => at));
  for (const turn of turns) {
    if (!isNamed && turn.depth === 0 && turn.via !== "history") continue;
    ledger.turns.add(formatMark(taught.has(turn.at) ? turn : { ...turn, path: [stepOf(turn)] }));
  }
}
