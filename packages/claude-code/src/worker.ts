import { type Outcome, openSoul, type Soul } from "@git-soul/core";
import { askClaude } from "./ask.ts";
import type { Due, Inbox } from "./inbox.ts";
import { readTranscript } from "./transcript.ts";

const CLAUDE = { ask: askClaude, provider: "Claude Code", timeoutMs: 5 * 60_000 };
const REVIEW = "Some of what was learned needs your approval. Run `git soul review`.";

/** Learns from every conversation that is due. Core skips the turns that it has seen, so workers may overlap. */
export async function work(dir: string, inbox: Inbox): Promise<void> {
  const notices: unknown[] = [];
  const soul = await openSoul(dir, { onWarning: (warning) => notices.push(warning) });

  // What failed before goes first.
  const outcomes = [await soul.session(CLAUDE).end()];
  for (const conversation of inbox.due()) {
    // One unreadable transcript mustn't hold up the others.
    await learn(soul, conversation).then((outcome) => outcomes.push(outcome), soul.warn);
  }
  await soul.close();
  if (outcomes.some(({ proposed }) => proposed.length)) notices.push(REVIEW);
  if (notices.length) inbox.leaveNotice(notices);
}

async function learn(soul: Soul, conversation: Due): Promise<Outcome> {
  const { turns, model, sawToolOutput } = await readTranscript(conversation);
  const session = soul.session({ ...CLAUDE, session: conversation.session });
  const outcome = await session.end({ messages: turns, model, sawToolOutput });
  // After a failed reflection the journal has the turns. After any other failure, it may not.
  if (!outcome.error || outcome.error.code === "REFLECTION_FAILED") conversation.markJournalled();
  return outcome;
}
