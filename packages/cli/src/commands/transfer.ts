import type { Command } from "commander";
import { addingToSoul, jsonOption, usingSoul } from "../command.ts";
import { count, shortId } from "../format.ts";
import { print, printJson, yellow } from "../terminal.ts";

export function addTransfer(program: Command): void {
  program
    .command("export")
    .description("write the identity, without its history, to one file")
    .argument("<file>", "such as soul.json")
    .addOption(jsonOption())
    .action(exportTo);
  program
    .command("import")
    .description("replace the identity, in one commit")
    .argument("<file>", "an export, or a bare spark.toml")
    .addOption(jsonOption())
    .action(importFrom);
}

function exportTo(file: string, { json }: { json?: boolean }, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const exported = await soul.export(file);
    if (json) printJson(exported);
    else print(`Wrote ${count(exported.bytes, "byte")} to ${file}.`);
  });
}

async function importFrom(file: string, { json }: { json?: boolean }, command: Command): Promise<void> {
  const imported = await addingToSoul(command, (soul) => soul.import(file));
  const name = imported.callsign ?? "an unnamed soul";
  if (json) printJson(imported);
  else if (imported.commit) print(`Imported ${name} in `, yellow(shortId(imported.commit)), ".");
  else print(`Nothing changed: this is ${name} already.`);
}
