// What a journal file holds: lines of JSON, which add up to one conversation.

import type { Edit } from "../documents/change.ts";
import type { Owner } from "../util/owner.ts";
import { follows, handOver, type Message, type Turn } from "./turns.ts";

/** Whose conversation it is, and where it may be sent. */
export type Header = {
  session: string;
  /** Whether the app chose the id, which makes the session one chat. */
  isNamed: boolean;
  /** Only a model of this provider may reflect on it. Format 1 didn't say. */
  provider?: string;
  /** The chat's retention, routing and tenant settings, which its reflection must carry too. */
  settings?: object;
  model?: string;
  project?: string;
  sawToolOutput?: boolean;
};

/** An edit that passed the evidence guard, with the time of the message that it quotes. */
export type Finding = { edit: Edit; at: number; offer?: string; doubt?: string };

export type Conversation = Header & {
  /** A turn's text is dropped as a reflection reads it. */
  turns: Turn[];
  /** What came before the turns. */
  context: Message[];
  /** What the assistant said after the last turn. */
  reply?: string;
  /** What the live tools have done already. */
  saved: Finding[];
  /** What a reflection has found so far. Absent until repeats and secrets have been taken out of the turns. */
  findings?: Finding[];
  /** The ids of the entries that the reflection would move to the Archive first. */
  expendable?: string[];
  /** How often it has failed while its provider was working, and how often it has timed out. */
  strikes?: number;
  timeouts?: number;
};

export type Line = Partial<Conversation> & { format: 2; owner?: Owner; history?: Turn[] };

/** The leading newline keeps a line that a crash tore from spoiling the next. */
export function formatLine(line: Line): string {
  return `\n${JSON.stringify(line)}`;
}

/** One at a time, since format 1 could leave a file too large to hold as text. */
export function* linesIn(bytes: Buffer = Buffer.alloc(0)): Generator<Line> {
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf("\n", start);
    if (end < 0) end = bytes.length;
    try {
      if (end > start) yield JSON.parse(bytes.toString("utf8", start, end));
    } catch {
      // Torn by a crash or a full disk.
    }
  }
}

/** Undefined if the lines are in format 1. */
export function addUp(lines: Iterable<Line>): Conversation | undefined {
  let conversation: Conversation = { session: "", isNamed: false, turns: [], context: [], saved: [] };
  for (const { format, owner: _, history, turns = [], saved = [], context = [], ...rest } of lines) {
    if (format !== 2) return undefined;
    conversation = {
      ...conversation,
      ...rest,
      sawToolOutput: conversation.sawToolOutput || rest.sawToolOutput,
      context: conversation.turns.length ? conversation.context : context,
      turns: history
        ? handOver(conversation.turns, history, Boolean(rest.isNamed))
        : conversation.turns.concat(turns),
      saved: conversation.saved.concat(saved),
    };
  }
  return conversation;
}

/** The conversation less the sentences and the edits that `reveals` picks out. */
export function without(conversation: Conversation, reveals: (text: string) => boolean): Conversation {
  const clean = (text: string): string => {
    if (!reveals(text)) return text;
    const rest = text
      .split(/(?<=[.!?]\s|[。！？\n])/)
      .filter((sentence) => !reveals(sentence))
      .join("");
    return reveals(rest) ? "" : rest;
  };
  const cleanFinding = (finding: Finding): Finding[] => {
    const { edit, offer } = finding;
    const words = "text" in edit ? [edit.text] : "spark" in edit ? Object.values(edit.spark) : [];
    if (words.some(reveals)) return [];
    const cues = "cues" in edit && { cues: edit.cues?.filter((cue) => !reveals(cue)) };
    const evidence = reveals(edit.evidence) ? "" : edit.evidence;
    return [{ ...finding, edit: { ...edit, ...cues, evidence }, offer: offer && clean(offer) }];
  };
  return {
    ...rewritten(conversation, clean),
    saved: conversation.saved.flatMap(cleanFinding),
    findings: conversation.findings?.flatMap(cleanFinding),
  };
}

/** Everything that was said in it, by either side. */
export function textsIn({ turns, context, reply = "" }: Conversation): string[] {
  return [
    ...turns.flatMap(({ text, follows }) => [text, follows]),
    ...context.map(({ content }) => content),
    reply,
  ];
}

/** The conversation with `rewrite` applied to everything that was said in it. */
export function rewritten(conversation: Conversation, rewrite: (text: string) => string): Conversation {
  const { turns, context, reply } = conversation;
  return {
    ...conversation,
    turns: turns.map((turn) => ({ ...turn, text: rewrite(turn.text), follows: rewrite(turn.follows) })),
    context: context.map(({ role, content }) => ({ role, content: rewrite(content) })),
    reply: reply && rewrite(reply),
  };
}

/** A session with no name may serve many chats, and one mustn't be another's context. */
export function isOneChat({ isNamed, turns }: Conversation): boolean {
  return isNamed || turns.every((turn, index) => !index || follows(turn, turns[index - 1]));
}
