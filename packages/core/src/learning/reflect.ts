import { estimateTokenCount } from "tokenx";
import type { Edit } from "../documents/change.ts";
import { appliesTo, type Entry, entryId } from "../documents/profile.ts";
import { ARCHIVE } from "../documents/sections.ts";
import type { Recall } from "../recall/recall.ts";
import { SearchIndex } from "../recall/search.ts";
import { budgetOf, learnedTokens } from "../store/budget.ts";
import type { Editor } from "../store/editor.ts";
import type { Store } from "../store/store.ts";
import { messageOf, SoulError } from "../util/errors.ts";
import { redact } from "../util/secrets.ts";
import { clip, comparable, matchEntries, oneLine, tail } from "../util/text.ts";
import { commitFindings, type Past, type Policy, undoWithdrawn } from "./commit.ts";
import { extractWith } from "./extractor.ts";
import { toEdit, UserWords, vet, withoutSecrets } from "./guards.ts";
import type { Conversation, Finding, Journal } from "./journal.ts";
import type { Attempt } from "./queue.ts";
import {
  CONTEXT_MESSAGES,
  formatMark,
  LONGEST_MESSAGE,
  type Mark,
  type Message,
  newTurns,
  parseMarks,
  stepOf,
  type Turn,
  withdrawals,
} from "./turns.ts";
import { combineOutcomes, type ExtractInput, type Outcome, type Reflector, UnusableReply } from "./types.ts";

/** One model call reads this much. After an overflow it is halved, down to the smallest. */
const WINDOW_TOKENS = { usual: 3000, smallest: 375 };
/** Pieces of a split message overlap, so that a sentence on the cut is whole in one of them. */
const OVERLAP_CHARS = 200;
/** A turn costs this much beyond its text: the end of the reply before it, and its framing. */
const TURN_TOKENS = 40;
const MOST_REJECTED = { shown: 30, relevant: 10 };
/** Each timeout doubles the next try's time, up to this many times, so that a slow model gets there. */
const MOST_DOUBLINGS = 3;
/** Providers share no code for this, so their wordings are matched. */
const OVERFLOW =
  /context[ _-]?(length|size|window|limit)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens|(maximum|max) (number of tokens|prompt length)|token limit/i;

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
  const prepared = await store.inspect((editor) => prepare(journal, path, editor));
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

  for (let tokens = WINDOW_TOKENS.usual; conversation.turns.some(({ text }) => text); ) {
    const { window, rest } = nextWindow(conversation.turns, tokens);
    const isLast = !rest.some(({ text }) => text);
    const messages = messagesOf(window, isLast ? conversation.reply : undefined);
    const opening = messages.findIndex(({ role }) => role === "user");
    let failure: SoulError | undefined;
    try {
      const changes = await extract(learner, reflector, conversation, outcome, {
        ...background(editor, conversation, window, learner),
        context: [...conversation.context, ...messages.slice(0, opening)].filter(({ content }) => content),
        messages: messages.slice(opening),
      });
      outcome.skipped.push(...keepSound(changes, window, conversation));
      outcome.wasAnswered = true;
      Object.assign(conversation, {
        turns: rest,
        context: isOneChat(conversation) ? messages.slice(-CONTEXT_MESSAGES) : [],
      });
    } catch (cause) {
      const isTooLarge = OVERFLOW.test(messageOf(cause)) && tokens > WINDOW_TOKENS.smallest;
      const why = clip(oneLine(redact(messageOf(cause))), 500);
      if (isTooLarge) tokens /= 2;
      else
        failure = new SoulError("REFLECTION_FAILED", `Reflection failed, and will be retried: ${why}`, {
          cause,
        });
    }
    if (journal.version(path) !== version)
      return combineOutcomes(outcome, await reflect(learner, path, reflector));
    journal.write(path, conversation);
    version = journal.version(path);
    if (failure) return { ...outcome, error: failure };
  }

  // With nothing to write, there is no need to wait for a person's git operation.
  if (!conversation.findings?.length) {
    journal.delete(path);
    if (prepared.isFirstMeeting) journal.countGreeting();
    return outcome;
  }
  const repeatedAt = new Map(past.repeatedAt);
  const committed = await store.edit(async (editor) => {
    if (journal.version(path) !== version) return undefined;
    editor.draft.consumes = path;
    shareMarks(editor, conversation);
    return commitFindings(editor, conversation.findings ?? [], conversation, { ...policy, past });
  });
  journal.addMarks(
    [...past.repeatedAt].flatMap(([id, at]) => (repeatedAt.get(id) === at ? [] : `said ${id} ${at}`)),
  );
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
  const known = parseMarks([...editor.ledger.turns, ...lines]);
  if (!conversation.findings) {
    const turns = newTurns(conversation.turns, known, conversation.isNamed);
    const isWhole = isOneChat({ ...conversation, turns });
    const context = isWhole ? conversation.context.slice(0, turns[0]?.follows ? -1 : undefined) : [];
    conversation = {
      ...conversation,
      turns: turns.map((turn) => ({ ...turn, text: redact(turn.text), follows: redact(turn.follows) })),
      context: context.map(({ role, content }) => ({ role, content: redact(content) })),
      reply: isWhole ? redact(conversation.reply ?? "") : undefined,
      findings: [],
    };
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
  const [first] = turns;
  const cut = `A message was over ${LONGEST_MESSAGE} characters long, so only its start and its end were read.`;
  return {
    editor,
    conversation: {
      ...conversation,
      turns,
      findings: conversation.findings?.filter(({ at }) => !withdrawn.has(at)),
    },
    version: journal.version(path),
    past: { withdrawn, repeatedAt: repeatsIn(lines) },
    replaced: [...withdrawnBy].flatMap(([mark, edit]) =>
      ownTimes.has(edit.at) && mayHaveTaught(mark) ? mark.at : [],
    ),
    skipped: turns.filter((turn) => turn.cut && turn.text).map(() => ({ change: undefined, reason: cut })),
    isFirstMeeting: Boolean(first && !editor.spark && !known.some((mark) => follows(first, mark))),
  };
}

/** A session with no name may serve many chats, and one mustn't be another's context. */
function isOneChat({ isNamed, turns }: Conversation): boolean {
  return isNamed || turns.every((turn, index) => !index || follows(turn, turns[index - 1]));
}

function follows(turn: Turn, before: Mark | undefined): boolean {
  const wordsOf = (step = ""): string | undefined => step.split(".")[1];
  return (
    before !== undefined && turn.path.length > 1 && wordsOf(turn.path.at(-2)) === wordsOf(stepOf(before))
  );
}

function repeatsIn(lines: string[]): Map<string, number> {
  const repeats = lines.filter((line) => line.startsWith("said ")).map((line) => line.split(" "));
  return new Map(repeats.map(([, id = "", at]) => [id, Number(at)]));
}

/** Tells other machines of these turns, in case the chat goes on there. It takes effect only with a commit. */
function shareMarks({ ledger }: Editor, { turns, findings = [], isNamed }: Conversation): void {
  const taught = new Set(findings.map(({ at }) => at));
  for (const turn of turns) {
    if (!isNamed && turn.depth === 0 && turn.via !== "history") continue;
    ledger.turns.add(formatMark(taught.has(turn.at) ? turn : { ...turn, path: [stepOf(turn)] }));
  }
}

/** The next turns to read, all from one day, and the turns as they are once those have been read. */
function nextWindow(turns: Turn[], tokens: number): { window: Turn[]; rest: Turn[] } {
  const window: Turn[] = [];
  const dayOf = ({ at }: Turn): string => new Date(at).toDateString();
  let room = tokens;
  const rest = turns.map((turn) => {
    const [first = turn] = window;
    if (!turn.text || room <= 0) return turn;
    const size = estimateTokenCount(turn.text) + (turn.follows ? TURN_TOKENS : 4);
    room -= dayOf(turn) === dayOf(first) ? size : tokens;
    if (room >= 0) {
      window.push(turn);
      return { ...turn, text: "", follows: "" };
    }
    if (window.length) return turn;
    const end = Math.max(2 * OVERLAP_CHARS, Math.floor((turn.text.length * tokens) / size));
    window.push({ ...turn, text: turn.text.slice(0, end).toWellFormed() });
    const text = end < turn.text.length ? turn.text.slice(end - OVERLAP_CHARS).toWellFormed() : "";
    return { ...turn, text, follows: "" };
  });
  return { window, rest };
}

function messagesOf(turns: Turn[], reply = ""): Message[] {
  const exchange = (turn: Turn): Message[] => [
    { role: "assistant", content: turn.follows },
    { role: "user", content: turn.text },
  ];
  return [...turns.flatMap(exchange), { role: "assistant" as const, content: reply }].filter(
    ({ content }) => content,
  );
}

/** What the extractor is told besides the messages. Its size doesn't grow with the Archive or with the rejections. */
function background(
  { profile, ledger, spark, base }: Editor,
  { findings = [], project }: Conversation,
  window: Turn[],
  { recall, policy: { budget } }: Learner,
): Omit<ExtractInput, "messages" | "context" | "signal"> {
  const said = window.map(({ text, follows }) => `${tail(follows, 300)} ${text}`).join("\n");
  const rejected = [...ledger.rejected.values()];
  const relevant = new SearchIndex(rejected.map((text) => ({ text }))).search(said, {
    limit: MOST_REJECTED.relevant,
  });
  const shown = new Set(
    [...relevant.map(({ text }) => text), ...rejected.toReversed()].slice(0, MOST_REJECTED.shown),
  );
  const applies = (entry: Entry): boolean => appliesTo(entry, project);
  const sent = [...(base?.profile.entries ?? []), ...profile.entries].filter(
    (entry) => applies(entry) && entry.section !== ARCHIVE,
  );
  const recalled = recall.forReflection(profile, said, { project });
  return {
    date: new Date(window[0]?.at ?? 0),
    entries: findings.reduce((entries, { edit }) => withEdit(entries, edit), [...sent, ...recalled]),
    rejected: rejected.filter((text) => shown.has(text)),
    spark: base?.spark ?? spark,
    project,
    crowded: learnedTokens(profile, ledger) > budgetOf(ledger, budget) * 0.9,
  };
}

function withEdit(entries: Entry[], edit: Edit): Entry[] {
  const old = "id" in edit ? entries.find(({ id }) => id === edit.id) : undefined;
  const others = entries.filter((entry) => entry !== old);
  if (!("text" in edit)) return others;
  const section = edit.op === "add" ? edit.section : (old?.section ?? "");
  return [
    ...others.filter(({ id }) => id !== entryId(edit.text)),
    { id: entryId(edit.text), section, text: edit.text },
  ];
}

/** Calls the extractor, and gives up on one that never returns. */
async function extract(
  { deleted }: Learner,
  { extract, ask, timeoutMs }: Reflector,
  conversation: Conversation,
  { usage }: Outcome,
  input: Omit<ExtractInput, "signal">,
): Promise<unknown[]> {
  const { settings, timeouts = 0 } = conversation;
  const limit = timeoutMs * 2 ** Math.min(timeouts, MOST_DOUBLINGS);
  const controller = new AbortController();
  const { signal } = controller;
  const onDeleted = (): void => controller.abort(deleted?.reason);
  const timer = setTimeout(() => {
    conversation.timeouts = timeouts + 1;
    controller.abort(new Error(`It timed out after ${limit / 1000} s.`));
  }, limit);
  deleted?.addEventListener("abort", onDeleted);
  const onUsage = ({ inputTokens = 0, outputTokens = 0 }): void => {
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
  };
  try {
    const run =
      extract ?? (ask && extractWith((question) => ask({ ...question, signal, settings, onUsage })));
    if (!run) throw new SoulError("INVALID", "A session needs `ask` or `extract` to learn.");
    // The extractor gets a copy, so that it can't alter what its changes are checked against.
    const changes = await Promise.race([
      run({ ...structuredClone(input), signal }),
      new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
    ]);
    if (Array.isArray(changes)) return changes;
    throw new UnusableReply("The extractor didn't return a list of changes.");
  } finally {
    clearTimeout(timer);
    deleted?.removeEventListener("abort", onDeleted);
  }
}

/** Adds the changes that pass `vet` to the conversation's findings, and returns the others. */
function keepSound(changes: unknown[], window: Turn[], conversation: Conversation): Outcome["skipped"] {
  const said = new UserWords(window);
  const skipped: Outcome["skipped"] = [];
  const hints: string[] = [];
  for (const change of changes) {
    const { op, id } = (change ?? {}) as { op?: unknown; id?: unknown };
    const finding = op === "expendable" ? undefined : vet(change, said, conversation.sawToolOutput);
    if (!finding) hints.push(String(id));
    else if (typeof finding === "string") skipped.push({ change: withoutSecrets(change), reason: finding });
    else if (conversation.saved.some((saved) => isSameStatement(saved, finding.edit)))
      skipped.push({ change: finding.edit, reason: "A tool has saved it already." });
    else conversation.findings = withFinding(conversation.findings ?? [], finding);
  }
  if (hints.length) conversation.expendable = hints;
  return skipped;
}

function isSameStatement(saved: Edit, found: Edit): boolean {
  if (saved.op !== found.op) return false;
  const isSameText = "text" in saved && "text" in found && entryId(saved.text) === entryId(found.text);
  return isSameText || (saved.op === "add" && comparable(saved.evidence) === comparable(found.evidence));
}

/** Keeps only the net effect: what was said and then taken back leaves no trace, not even its quote. */
function withFinding(findings: Finding[], next: Finding): Finding[] {
  const { edit } = next;
  const earlier = findings.findLast(
    (found) => "id" in edit && "text" in found.edit && entryId(found.edit.text) === edit.id,
  );
  if (!earlier || (next.doubt && edit.op === "update")) return [...findings, next];
  const others = findings.filter((found) => found !== earlier);
  if ("id" in earlier.edit) return [...others, { ...next, edit: { ...edit, id: earlier.edit.id } as Edit }];
  if (edit.op !== "update" || earlier.edit.op !== "add") return others;
  const { id: _, ...rest } = edit;
  return [...others, { ...next, edit: { ...rest, op: "add", section: earlier.edit.section } }];
}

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
    const past = { withdrawn: new Set<number>(), repeatedAt: repeatsIn(journal.marks()) };
    return commitFindings(editor, [finding], conversation, { ...policy, past });
  });
}
