import type { Entry, Soul } from "@git-soul/core";
import { type Command, Option } from "commander";
import { failure } from "../failure.ts";
import { day, shortId } from "../format.ts";
import { usingSoul } from "../open.ts";
import { interactiveOption, isInteractive, jsonOption, limitOption } from "../options.ts";
import { choose } from "../terminal/ask.ts";
import { dim, print, printJson, yellow } from "../terminal/print.ts";
import { withProgress } from "../terminal/progress.ts";
import { printProvenance } from "./history.ts";

type PruneOptions = { limit?: number; remove?: string[]; interactive?: boolean; json?: boolean };
type Removal = Entry & { commit: string };

export function addPrune(program: Command): void {
  program
    .command("prune")
    .description("go through the entries that have gone longest without a change")
    .addOption(limitOption("how many to go through").default(10))
    .addOption(new Option("--remove <id...>", "remove these entries").conflicts("interactive"))
    .addOption(interactiveOption())
    .addOption(jsonOption())
    .action((options: PruneOptions, command: Command) => usingSoul(command, (soul) => prune(soul, options)));
}

async function prune(soul: Soul, options: PruneOptions): Promise<void> {
  if (options.remove) {
    const removals = await removeAll(soul, options.remove);
    return options.json ? printJson(removals) : removals.forEach(printRemoval);
  }
  const stale = await withProgress("Reading history", () => soul.stale({ limit: options.limit }));
  if (options.json) return printJson(stale);
  if (!stale.length) return print("There is no entry to prune.");

  if (!isInteractive(options)) {
    for (const { entry, origin } of stale)
      print(yellow(entry.id), dim(` ${day(origin?.date ?? Date.now())} `), entry.text);
    return print("Remove one with `git soul prune --remove <id>`.");
  }
  for (const provenance of stale) {
    printProvenance(provenance);
    const choice = await choose("remove", "keep");
    if (choice === "quit") return;
    if (choice === "remove") (await removeAll(soul, [provenance.entry.id])).forEach(printRemoval);
    print();
  }
}

/** Checks every id before anything changes. */
async function removeAll(soul: Soul, ids: string[]): Promise<Removal[]> {
  const entries = await soul.entries();
  const unknown = ids.find((id) => !entries.some((entry) => entry.id === id));
  if (unknown !== undefined)
    throw failure("NOT_FOUND", `No entry has the id ${unknown}. \`git soul prune --json\` lists them.`);
  const removals: Removal[] = [];
  // From the end, because a repeated entry's id depends on its position.
  for (const entry of entries.filter(({ id }) => ids.includes(id)).reverse())
    removals.push({ ...entry, ...(await soul.remove(entry.id)) });
  return removals;
}

function printRemoval({ text, commit }: Removal): void {
  print(`Removed "${text}" in `, yellow(shortId(commit)), ".");
}
