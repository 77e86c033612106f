#!/usr/bin/env node
import { createRequire } from "node:module";
import { messageOf } from "@git-soul/core/internal";
import { Command, CommanderError } from "commander";
import { EXIT, exitCodeOf } from "./command.ts";
import { addEdit } from "./commands/edit.ts";
import { addListAndSearch, addPin } from "./commands/entries.ts";
import { addForget } from "./commands/forget.ts";
import { addHook } from "./commands/hook.ts";
import { addLook } from "./commands/look.ts";
import { addMcp } from "./commands/mcp.ts";
import { addSetup } from "./commands/setup.ts";
import { addStart } from "./commands/start.ts";
import { addSteer } from "./commands/steer.ts";
import { addSync } from "./commands/sync.ts";
import { addTimeline } from "./commands/timeline.ts";
import { addTransfer } from "./commands/transfer.ts";
import { printError, red, stopAsking } from "./terminal.ts";

const EXAMPLES = `
Examples:
  git soul remember "Uses pnpm, never npm"
  git soul why pnpm
  git soul revert pnpm
  git soul help forget

Exit codes: 1 failed, 2 bad usage or input, 3 not found, 4 conflict, 5 repository busy.`;

async function run(args: string[]): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on("error", ignoreClosedPipe);
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander has already printed its help or its complaint.
    if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.usage;
    else {
      printError(red("error: "), messageOf(error));
      process.exitCode = exitCodeOf(error);
    }
  } finally {
    stopAsking();
  }
}

function createProgram(): Command {
  const program = new Command("git soul")
    .description("See and steer what an agent believes. Every change is a git commit.")
    .option("-C <dir>", "the soul's folder (default: the nearest soul, or else ~/.soul)")
    .version(createRequire(import.meta.url)("../package.json").version)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Run `git soul help` for usage.")
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  const groups = {
    "Start:": [addStart, addSetup],
    "Look:": [addListAndSearch, addLook, addTimeline],
    "Steer:": [addEdit, addPin, addSteer, addForget],
    "Carry:": [addTransfer, addSync, addMcp, addHook],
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

await run(process.argv.slice(2));
