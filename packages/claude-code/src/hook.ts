import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { openSoul } from "@git-soul/core";
import { isSoul, repoPaths } from "@git-soul/core/internal";
import { startWorker } from "./command.ts";
import { type Conversation, Inbox } from "./inbox.ts";
import { describe } from "./notices.ts";
import { start } from "./session-start.ts";
import { work } from "./worker.ts";

export const HOOKS: string[] = ["session-start", "session-end", "worker"];

/** Runs one of `HOOKS`. It never throws, and never exits with 2, which Claude Code takes as an order to stop. */
export async function runHook(name: string, folder = ".soul"): Promise<void> {
  // Set for the `claude` that reflects, whose conversation is not one to learn from.
  if (process.env.GIT_SOUL_REFLECTING) return;
  let dir = resolve(folder);
  try {
    if (name === "worker") return await work(dir, new Inbox(dir));
    if (!HOOKS.includes(name)) {
      process.exitCode = 1;
      return console.error("git-soul: The hooks are session-start and session-end.");
    }
    const { cwd = "", conversation } = readInput();
    dir = resolve(cwd, folder);
    if (name === "session-start") print(await start(dir, conversation));
    else if (conversation) await end(dir, conversation);
  } catch (error) {
    if (name === "session-start") print({ systemMessage: describe([error]) });
    else if (!new Inbox(dir).leaveNotice([error])) console.error(describe([error]));
  }
}

async function end(dir: string, conversation: Conversation): Promise<void> {
  // Only core may decide that a folder can hold a soul. SessionStart has nearly always done so.
  if (!isSoul(repoPaths(dir))) await openSoul(dir);
  new Inbox(dir).noteEnd(conversation);
  startWorker(dir);
}

/** `conversation` is absent for a run that isn't to be learned from. */
function readInput(): { cwd?: string; conversation?: Conversation } {
  const {
    cwd,
    session_id: session,
    transcript_path: transcript,
  } = JSON.parse(readFileSync(0, "utf8") || "{}");
  const { GIT_SOUL_LEARN: learn, CLAUDE_CODE_SESSION_ATTENDED: attended } = process.env;
  const learns = learn ? learn === "1" : attended !== "0";
  if (!learns || typeof session !== "string" || typeof transcript !== "string") return { cwd };
  // A person can resume a conversation that a script began.
  const skipsScripted = learn !== "1" && attended === "1";
  return { cwd, conversation: { session, transcript: resolve(transcript), skipsScripted } };
}

function print(output: object): void {
  console.log(JSON.stringify(output));
}
