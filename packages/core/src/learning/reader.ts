import { estimateTokenCount } from "tokenx";
import type { Edit } from "../documents/change.ts";
import { appliesTo, type Entry, entryId } from "../documents/profile.ts";
import { ARCHIVE } from "../documents/sections.ts";
import type { Recall } from "../recall/recall.ts";
import { SearchIndex } from "../recall/search.ts";
import { budgetOf, learnedTokens } from "../store/budget.ts";
import type { Editor } from "../store/editor.ts";
import { messageOf, SoulError } from "../util/errors.ts";
import { redact } from "../util/secrets.ts";
import { clip, comparable, oneLine, tail } from "../util/text.ts";
import { type Conversation, type Finding, isOneChat } from "./conversation.ts";
import { extractWith } from "./extractor.ts";
import { saysTheSame, UserWords, vet, withoutSecrets } from "./guards.ts";
import { CONTEXT_MESSAGES, type Message, type Turn } from "./turns.ts";
import {
  type Attempt,
  type Extract,
  type ExtractInput,
  type Outcome,
  type Reflector,
  UnusableReply,
} from "./types.ts";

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
  /context[ _-]?(length|size|window|limit)|(prompt|input|request|payload|entity) (is )?too (long|large)|too many (input )?tokens|max(imum)? (number of tokens|(prompt|model) length)|token limit|input length|reduce the length|max_new_tokens/i;

type Surroundings = { recall: Recall; budget?: number; deleted?: AbortSignal };

/** Shows a conversation to the extractor a window at a time, and replaces the turns that it has read with findings. */
export class Reader {
  readonly #conversation: Conversation;
  readonly #reflector: Reflector;
  readonly #soul: Surroundings;
  #tokens = WINDOW_TOKENS.usual;

  constructor(conversation: Conversation, reflector: Reflector, soul: Surroundings) {
    this.#conversation = conversation;
    this.#reflector = reflector;
    this.#soul = soul;
  }

  get hasMore(): boolean {
    return this.#conversation.turns.some(({ text }) => text);
  }

  /** Adds what was skipped and spent to `attempt`. Returns the error, if the extractor failed. */
  async readNext(editor: Editor, attempt: Attempt): Promise<SoulError | undefined> {
    const conversation = this.#conversation;
    const { window, rest } = nextWindow(conversation.turns, this.#tokens);
    const isLast = !rest.some(({ text }) => text);
    const messages = messagesOf(window, isLast ? conversation.reply : undefined);
    const opening = messages.findIndex(({ role }) => role === "user");
    const input = {
      ...background(editor, conversation, window, this.#soul),
      context: [...conversation.context, ...messages.slice(0, opening)].filter(({ content }) => content),
      messages: messages.slice(opening),
    };
    try {
      const changes = await this.#extract(input, attempt);
      attempt.skipped.push(...keepSound(changes, window, conversation, editor));
      conversation.turns = rest;
      conversation.context = isOneChat(conversation) ? messages.slice(-CONTEXT_MESSAGES) : [];
    } catch (cause) {
      if (OVERFLOW.test(messageOf(cause)) && this.#tokens > WINDOW_TOKENS.smallest) this.#tokens /= 2;
      else {
        const why = clip(oneLine(redact(messageOf(cause))), 500);
        return new SoulError("REFLECTION_FAILED", `Reflection failed, and will be retried: ${why}`, {
          cause,
        });
      }
    }
    return undefined;
  }

  /** Calls the extractor, and gives up on one that never returns. */
  async #extract(input: Omit<ExtractInput, "signal">, attempt: Attempt): Promise<unknown[]> {
    const [conversation, deleted] = [this.#conversation, this.#soul.deleted];
    const { extract, ask, timeoutMs } = this.#reflector;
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
      attempt.usage.inputTokens += inputTokens;
      attempt.usage.outputTokens += outputTokens;
    };
    // Small talk is settled without a model, so it doesn't show that the provider is up.
    const answered = async <T>(reply: Promise<T>): Promise<T> => {
      await reply;
      attempt.wasAnswered = true;
      return reply;
    };
    try {
      const run: Extract | undefined = extract
        ? (input) => answered(extract(input))
        : ask && extractWith((question) => answered(ask({ ...question, signal, settings, onUsage })));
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
  { recall, budget }: Surroundings,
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

/** Adds the changes that pass `vet` to the conversation's findings, and returns the others. */
function keepSound(
  changes: unknown[],
  window: Turn[],
  conversation: Conversation,
  editor: Editor,
): Outcome["skipped"] {
  const said = new UserWords(window);
  const skipped: Outcome["skipped"] = [];
  const hints: string[] = [];
  for (const change of changes) {
    const { op, id } = (change ?? {}) as { op?: unknown; id?: unknown };
    const finding = op === "expendable" ? undefined : vet(change, said, conversation.sawToolOutput);
    if (!finding) hints.push(String(id));
    else if (typeof finding === "string") skipped.push({ change: withoutSecrets(change), reason: finding });
    else {
      const left = leftAfter(conversation.saved, finding);
      if (left) conversation.findings = withFinding(conversation.findings ?? [], left, editor);
      else skipped.push({ change: finding.edit, reason: "A tool has saved it already." });
    }
  }
  if (hints.length) conversation.expendable = hints;
  return skipped;
}

/** What remains to be done of a finding, given what the live tools have saved. */
function leftAfter(saved: Finding[], finding: Finding): Finding | undefined {
  const { edit } = finding;
  const twin = saved.find(
    (other) => saysTheSame(other, finding) ?? comparable(other.edit.evidence) === comparable(edit.evidence),
  )?.edit;
  if (!twin || !("text" in twin)) return finding;
  if (edit.op !== "update") return undefined;
  // The tool added the new fact, and left the one that it outdates.
  const removal = { op: "remove", id: edit.id, evidence: edit.evidence } as const;
  return edit.id === entryId(twin.text) ? finding : { ...finding, edit: removal };
}

/** Keeps only the net effect: what was said and then taken back leaves no trace, not even its quote. */
function withFinding(findings: Finding[], next: Finding, { profile, base }: Editor): Finding[] {
  const { edit } = next;
  const earlier = findings.findLast(
    (found) => "id" in edit && "text" in found.edit && entryId(found.edit.text) === edit.id,
  );
  if (!earlier || (next.doubt && edit.op === "update")) return [...findings, next];
  const others = findings.filter((found) => found !== earlier);
  if ("id" in earlier.edit) return [...others, { ...next, edit: { ...edit, id: earlier.edit.id } as Edit }];
  // The earlier one only repeated an entry, which is still there to be changed.
  if ("id" in edit && (profile.find(edit.id) || base?.profile.find(edit.id))) return [...others, next];
  if (edit.op !== "update" || earlier.edit.op !== "add") return others;
  const { id: _, ...rest } = edit;
  return [...others, { ...next, edit: { ...rest, op: "add", section: earlier.edit.section } }];
}
