import type { Status } from "@git-soul/core";
import type { Command } from "commander";
import { EXIT } from "../failure.ts";
import { count, day, title } from "../format.ts";
import { printWarning, usingSoul } from "../open.ts";
import { jsonOption } from "../options.ts";
import { bold, dim, type Part, print, printJson, red, yellow } from "../terminal/print.ts";

export function addStatus(program: Command): void {
  program
    .command("status")
    .description("show the identity, its size, waiting work and any problem")
    .addOption(jsonOption())
    .action(status);
}

async function status({ json }: { json?: boolean }, command: Command): Promise<void> {
  // Most warnings are among the problems too, and once is enough.
  const warnings: Error[] = [];
  await usingSoul(
    command,
    async (soul) => {
      const found = await soul.status();
      if (json) printJson({ dir: soul.dir, ...found });
      else printStatus(soul.dir, found);
      warnings.filter(({ message }) => !found.problems.includes(message)).forEach(printWarning);
      if (found.problems.length) process.exitCode = EXIT.failed;
    },
    { onWarning: (warning) => warnings.push(warning) },
  );
}

function printStatus(dir: string, status: Status): void {
  const { spark, entries, tokens, waiting, parked, proposals, lastFailure, problems } = status;
  const row = (label: string, ...parts: Part[]): void => print(dim(label.padEnd(14)), ...parts);
  row("Identity", spark ? bold(title(spark)) : "not named yet: it will ask in its next conversation");
  row("Folder", dir);
  row("Profile", `${count(entries, "entry", "entries")}, about ${count(tokens.profile, "token")}`);
  row("Budget", `${tokens.learned.toLocaleString("en")} of ${count(tokens.budget, "token")} learned`);
  row("Waiting", waiting ? `${count(waiting, "conversation")} to learn from` : "nothing");
  row("Proposals", proposals ? yellow(`${proposals}. Decide with \`git soul review\`.`) : "none");
  for (const path of parked) row("Parked", yellow(path));
  if (lastFailure) row("Last failure", red(`${day(lastFailure.date)}: ${lastFailure.message}`));
  for (const problem of problems) row("Problem", red(problem));
}
