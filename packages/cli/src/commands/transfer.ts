import { existsSync } from "node:fs";
import type { Command } from "commander";
import { failure } from "../failure.ts";
import { count, shortId } from "../format.ts";
import { usingSoul } from "../open.ts";
import { jsonOption } from "../options.ts";
import { print, printJson, yellow } from "../terminal/print.ts";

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
  // A mistyped name shouldn't leave an empty soul behind.
  if (!existsSync(file)) throw failure("NOT_FOUND", `There is no file ${file}.`);
  await usingSoul(
    command,
    async (soul) => {
      const imported = await soul.import(file);
      const name = imported.callsign ?? "an unnamed soul";
      if (json) printJson(imported);
      else if (imported.commit) print(`Imported ${name} in `, yellow(shortId(imported.commit)), ".");
      else print(`Nothing changed: this is ${name} already.`);
    },
    { create: true },
  );
}
