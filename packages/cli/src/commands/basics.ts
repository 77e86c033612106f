import type { Spark } from "@git-soul/core";
import type { Command } from "commander";
import { failure } from "../failure.ts";
import { shortId, title } from "../format.ts";
import { usingSoul } from "../open.ts";
import { jsonOption } from "../options.ts";
import { print, printDocument, printJson, yellow } from "../terminal/print.ts";

export function addBasics(program: Command): void {
  program
    .command("init")
    .description("create a soul, or make `git revert` work in a fresh clone of one")
    .option("--callsign <name>", "name the agent now, and skip onboarding")
    .option("--class <role>", "its role")
    .option("--aura <text>", "its personality")
    .option("--signal <text>", "its communication style")
    .option("--core <text>", "its directives")
    .action(init);
  program
    .command("remember")
    .description("add an entry")
    .argument("<text...>")
    .option("-s, --section <name>", "the heading to put it under (default: Preferences)")
    .addOption(jsonOption())
    .action(remember);
  program
    .command("prompt")
    .description("print the system prompt that a model gets")
    .addOption(jsonOption())
    .action(prompt);
}

async function init(fields: Partial<Spark>, command: Command): Promise<void> {
  const { callsign } = fields;
  if (!callsign && Object.keys(fields).length)
    throw failure("INVALID", "An identity needs a name. Add --callsign <name>.");
  await usingSoul(
    command,
    async (soul) => {
      const spark = await soul.spark();
      print(`The soul in ${soul.dir} is ready, and \`git revert\` works there.`);
      print(spark ? `It is ${title(spark)}.` : "It has no name yet, and will ask in its first conversation.");
    },
    { create: true, spark: callsign ? { ...fields, callsign } : undefined },
  );
}

function remember(
  words: string[],
  { section, json }: { section?: string; json?: boolean },
  command: Command,
): Promise<void> {
  return usingSoul(
    command,
    async (soul) => {
      const { commit } = await soul.remember(words.join(" "), { section });
      if (json) printJson({ commit: commit ?? null });
      else if (commit) print("Remembered in ", yellow(shortId(commit)), ".");
      else print("That is remembered already.");
    },
    { create: true },
  );
}

function prompt({ json }: { json?: boolean }, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const text = await soul.prompt();
    if (json) printJson({ prompt: text });
    else printDocument(text);
  });
}
