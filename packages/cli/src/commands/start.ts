import { placeOf } from "@git-soul/agents";
import { type Soul, SoulError, type Spark } from "@git-soul/core";
import { createRepository } from "@git-soul/core/internal";
import { type Command, Option } from "commander";
import { addingToSoul, jsonOption, projectIn, readingSoul, soulDir, using } from "../command.ts";
import { shortId, title } from "../format.ts";
import { print, printDocument, printJson, yellow } from "../terminal.ts";

export function addStart(program: Command): void {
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
    .addOption(new Option("--here", "only for the project that you are in").conflicts("section"))
    .addOption(jsonOption())
    .action(remember);
  program
    .command("prompt")
    .description("print the system prompt that a model gets")
    .option("--here", "as a coding agent gets it in the project that you are in")
    .addOption(jsonOption())
    .action(prompt);
}

async function init(fields: Partial<Spark>, command: Command): Promise<void> {
  const { callsign } = fields;
  if (!callsign && Object.keys(fields).length)
    throw new SoulError("INVALID", "An identity needs a name. Add --callsign <name>.");
  await using(
    soulDir(command, { searchesAbove: false }),
    async (soul) => {
      await createRepository(soul);
      const spark = await soul.spark();
      print(`The soul in ${soul.dir} is ready, and \`git revert\` works there.`);
      print(spark ? `It is ${title(spark)}.` : "It has no name yet, and will ask in its first conversation.");
    },
    { spark: callsign ? { ...fields, callsign } : undefined },
  );
}

async function remember(
  words: string[],
  { section, here, json }: { section?: string; here?: boolean; json?: boolean },
  command: Command,
): Promise<void> {
  const project = here && projectIn(".", command);
  if (project) section = `Project: ${project}`;
  else if (here)
    throw new SoulError(
      "INVALID",
      "This folder is no project, or the soul serves no other. Leave out --here.",
    );
  const { commit } = await addingToSoul(command, (soul) => soul.remember(words.join(" "), { section }));
  if (json) printJson({ commit: commit ?? null });
  else if (commit) print("Remembered in ", yellow(shortId(commit)), ".");
  else print("That is remembered already.");
}

function prompt({ here, json }: { here?: boolean; json?: boolean }, command: Command): Promise<void> {
  const { project, base } = here ? placeOf(process.cwd(), soulDir(command)) : {};
  const show = async (soul: Soul): Promise<void> => {
    const text = await soul.prompt({ project });
    if (json) printJson({ prompt: text });
    else printDocument(text);
  };
  return readingSoul(command, show, { base, environment: !here });
}
