import { openSoul } from "@git-soul/core";
import { startWorker } from "./command.ts";
import { type Conversation, Inbox } from "./inbox.ts";
import { describe } from "./notices.ts";

/** Past this many characters, Claude Code gives the model only a short preview. */
const CAP = 10_000;

// A resumed conversation keeps the copy that it started with.
const SUPERSEDES = "\n\nThis identity and profile supersede any earlier version in this conversation.";

type Output = {
  hookSpecificOutput: { hookEventName: "SessionStart"; additionalContext: string };
  systemMessage?: string;
};

export async function start(dir: string, conversation?: Conversation): Promise<Output> {
  const warnings: unknown[] = [];
  const soul = await openSoul(dir, { onWarning: (warning) => warnings.push(warning) });
  const additionalContext = (await soul.prompt({ maxChars: CAP - SUPERSEDES.length })) + SUPERSEDES;
  let notice = "";
  try {
    if (conversation) notice = catchUp(dir, conversation);
  } catch (error) {
    // A soul that can't be written to can still be injected.
    warnings.push(error);
  }
  return {
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext },
    systemMessage: [notice, describe(warnings)].filter(Boolean).join("\n") || undefined,
  };
}

/** Sets a worker on what kills and failures have left, and returns what the last one had to say. */
function catchUp(dir: string, conversation: Conversation): string {
  const inbox = new Inbox(dir);
  const isBehind = inbox.due().length > 0;
  inbox.noteStart(conversation);
  const notice = inbox.takeNotice();
  if (isBehind || notice) startWorker(dir);
  return notice;
}
