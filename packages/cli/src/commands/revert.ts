import type { Command } from "commander";
import { failure } from "../failure.ts";
import { usingSoul } from "../open.ts";
import { jsonOption } from "../options.ts";
import { print, printJson } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { headline } from "./history.ts";

export function addRevert(program: Command): void {
  program
    .command("revert")
    .description("undo one change, or all that a conversation changed")
    .argument("[target...]", "a commit, or some words of an entry")
    .option("--session <id>", "the conversation, as `git soul why` shows it")
    .addOption(jsonOption())
    .action(revert);
}

async function revert(
  words: string[],
  { session, json }: { session?: string; json?: boolean },
  command: Command,
): Promise<void> {
  if (words.length > 0 === Boolean(session))
    throw failure("INVALID", "Give either a commit or some words of an entry, or else --session <id>.");
  await usingSoul(command, async (soul) => {
    const target = session ? { session } : words.join(" ");
    const reverted = await withProgress("Reverting", () => soul.revert(target));
    if (json) return printJson(reverted);
    for (const revision of await soul.log({ limit: reverted.commits.length })) print(...headline(revision));
  });
}
