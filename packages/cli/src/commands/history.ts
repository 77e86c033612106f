import type { Provenance, Revision } from "@git-soul/core";
import type { Command } from "commander";
import { failure } from "../failure.ts";
import { day, findReverted, shortId } from "../format.ts";
import { usingSoul } from "../open.ts";
import { jsonOption, limitOption } from "../options.ts";
import { bold, dim, green, type Part, print, printJson, red, yellow } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";

type LogOptions = { limit?: number; verbose?: boolean; json?: boolean };

export function addHistory(program: Command): void {
  program
    .command("log")
    .description("list the changes, newest first")
    .addOption(limitOption("list only the newest"))
    .option("-v, --verbose", "add each change's entries, conversation and evidence")
    .addOption(jsonOption())
    .action(log);
  program
    .command("why")
    .description("show the commit, conversation and words behind an entry")
    .argument("<text...>", "the entry, or some of its words")
    .addOption(jsonOption())
    .action(why);
}

function log({ limit, verbose, json }: LogOptions, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const revisions = await withProgress("Reading history", () => soul.log({ limit }));
    if (json) return printJson(revisions);
    const reverted = findReverted(revisions);
    for (const revision of revisions) {
      print(...headline(revision), dim(reverted.has(revision.commit) ? " (reverted)" : ""));
      if (!verbose) continue;
      for (const text of revision.removed) print(red(`  - ${text}`));
      for (const text of revision.added) print(green(`  + ${text}`));
      printSource(revision);
    }
  });
}

function why(words: string[], { json }: { json?: boolean }, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const text = words.join(" ");
    const found = await withProgress("Reading history", () => soul.why(text));
    if (json) printJson(found);
    if (!found.length)
      throw failure("NOT_FOUND", `No entry matches "${text}". \`git soul log\` lists past ones too.`);
    for (const [index, provenance] of json ? [] : found.entries()) {
      if (index) print();
      printProvenance(provenance);
    }
  });
}

export function printProvenance({ entry, origin }: Provenance): void {
  print(bold(entry.text), dim(entry.section && ` (${entry.section})`));
  if (!origin) {
    print("  Written by hand, and not committed yet.");
    return;
  }
  printField("Commit", yellow(shortId(origin.commit)), ` (${origin.kind}, by ${origin.author})`);
  printField("Date", day(origin.date));
  if (origin.kind === "update") printField("Was", origin.removed.join(", "));
  printSource(origin);
}

export function printSource({ session, model, evidence }: Partial<Revision>): void {
  if (session) printField("Session", session, dim(model ? ` (${model})` : ""));
  if (evidence) printField("You said", `"${evidence}"`);
}

export function printField(label: string, ...parts: Part[]): void {
  print(dim(`  ${label.padEnd(10)}`), ...parts);
}

export function headline({ commit, date, subject }: Revision): Part[] {
  return [yellow(shortId(commit)), dim(` ${day(date)} `), subject];
}
