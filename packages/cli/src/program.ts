import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { addBasics } from "./commands/basics.ts";
import { addForget } from "./commands/forget.ts";
import { addHistory } from "./commands/history.ts";
import { addHook } from "./commands/hook.ts";
import { addPrune } from "./commands/prune.ts";
import { addRevert } from "./commands/revert.ts";
import { addReview } from "./commands/review.ts";
import { addStatus } from "./commands/status.ts";
import { addSync } from "./commands/sync.ts";
import { addTimeline } from "./commands/timeline.ts";
import { addTransfer } from "./commands/transfer.ts";
import { EXIT, exitCodeOf } from "./failure.ts";
import { stopAsking } from "./terminal/ask.ts";
import { printError, red } from "./terminal/print.ts";

const EXAMPLES = `
Examples:
  git soul remember "Uses pnpm, never npm"
  git soul why pnpm
  git soul revert pnpm
  git soul help forget

Exit codes: 1 failed, 2 bad usage or input, 3 not found, 4 conflict, 5 repository busy.`;

export async function run(args: string[]): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", ignoreClosedPipe);
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander has already printed its help or its complaint.
    if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
    else {
      printError(red("error: "), error instanceof Error ? error.message : String(error));
      process.exitCode = exitCodeOf(error);
    }
  } finally {
    stopAsking();
  }
}

function createProgram(): Command {
  const program = new Command("git soul")
    .description("See and steer what an agent believes. Every change is a git commit.")
    .option("-C <dir>", "the soul's folder (default: this folder if it is a soul, else .soul)")
    .version(createRequire(import.meta.url)("../package.json").version)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Run `git soul help` for usage.")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  const groups = {
    "Start:": [addBasics],
    "Look:": [addStatus, addHistory, addTimeline],
    "Steer:": [addRevert, addReview, addPrune, addForget],
    "Carry:": [addTransfer, addSync, addHook],
  };
  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program.commandsGroup("Help:").helpCommand(true);
}

/** `git soul log | head` closes the pipe early. A command that is writing the soul still finishes. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}
