import { startWorker } from "./command.ts";
import { type Conversation, Inbox } from "./inbox.ts";
import { describe } from "./notices.ts";
import { start } from "./session-start.ts";

// Importing a built-in module evaluates all its lazy exports, and Claude Code waits for that.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { join, resolve } = process.getBuiltinModule("node:path");
const { parseArgs } = process.getBuiltinModule("node:util");

/**
 * Runs `hook session-start`, `hook session-end` or `hook worker`, given all the command's arguments.
 * It never throws, and never exits with 2, which Claude Code takes as an order to stop.
 */
export async function runHook(args: string[]): Promise<void> {
  // Set for the `claude` that reflects, whose conversation is not one to learn from.
  if (process.env.GIT_SOUL_REFLECTING) return;
  const options = { dir: { type: "string", short: "C" } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const name = positionals[1];
  const soulIn = (cwd = ""): string => resolve(cwd, typeof values.dir === "string" ? values.dir : ".soul");
  let dir = soulIn();
  try {
    if (name === "worker") return await (await import("./worker.ts")).work(dir, new Inbox(dir));
    if (name !== "session-start" && name !== "session-end") {
      process.exitCode = 1;
      return console.error("git-soul: The hooks are session-start and session-end.");
    }
    const { cwd, conversation } = readInput();
    dir = soulIn(cwd);
    if (name === "session-start") print(await start(dir, conversation));
    else if (conversation) await end(dir, conversation);
  } catch (error) {
    if (name === "session-start") print({ systemMessage: describe([error]) });
    else if (!new Inbox(dir).leaveNotice([error])) console.error(describe([error]));
  }
}

async function end(dir: string, conversation: Conversation): Promise<void> {
  // Only core may decide that a folder can hold a soul. SessionStart has nearly always done so.
  if (!existsSync(join(dir, ".git"))) await (await import("@git-soul/core")).openSoul(dir);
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

/** `process.stdout` would load streams and sockets. */
function print(output: object): void {
  writeFileSync(1, `${JSON.stringify(output)}\n`);
}
