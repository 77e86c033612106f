import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { SoulError } from "@git-soul/core";
import type { Command } from "commander";
import { usingSoul } from "../command.ts";
import { count } from "../format.ts";
import { print, withProgress } from "../terminal.ts";
import { timelinePage } from "../timeline/page.ts";

export function addTimeline(program: Command): void {
  program
    .command("timeline")
    .description("write one HTML page of how the identity grew")
    .option("-o, --output <file>", 'where to write it, or "-" for standard output', "soul-timeline.html")
    .action(timeline);
}

async function timeline({ output }: { output: string }, command: Command): Promise<void> {
  if (/(^|[\\/])(SOUL\.md|spark\.toml)$/i.test(output))
    throw new SoulError(
      "INVALID",
      `${output} is a soul's own file. Write to another, such as timeline.html.`,
    );
  await usingSoul(command, async (soul) => {
    const revisions = await withProgress("Reading history", () => soul.log());
    const page = timelinePage(await soul.spark(), await soul.entries(), revisions);
    if (output === "-") return void process.stdout.write(page);
    // The page quotes private conversations.
    writeFileSync(output, page, { mode: 0o600 });
    print(`Wrote ${count(revisions.length, "change")} to ${resolve(output)}.`);
  });
}
