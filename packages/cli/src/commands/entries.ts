// The commands that show what is known today, and choose what is in every prompt.

import { type Entry, SoulError } from "@git-soul/core";
import { ARCHIVE } from "@git-soul/core/internal";
import type { Command } from "commander";
import { jsonOption, limitOption, readingSoul, usingSoul } from "../command.ts";
import { shortId } from "../format.ts";
import { bold, dim, print, printJson, yellow } from "../terminal.ts";
import { findEntry } from "./edit.ts";

type Options = { json?: boolean };

export function addListAndSearch(program: Command): void {
  program
    .command("list")
    .description("list the entries, section by section")
    .option("--archived", "list only those in the Archive")
    .addOption(jsonOption())
    .action(list);
  program
    .command("search")
    .description("find the entries that bear on some words, best first")
    .argument("<words...>", "a topic or a question")
    .option("--project <name>", "search this project's entries too")
    .addOption(limitOption("how many to show").default(10))
    .addOption(jsonOption())
    .action(search);
}

export function addPin(program: Command): void {
  program
    .command("pin")
    .description("keep an entry in every prompt, whatever the budget")
    .argument("<entry...>", "its id, or some of its words")
    .addOption(jsonOption())
    .action(pin);
}

function list({ archived, json }: Options & { archived?: boolean }, command: Command): Promise<void> {
  return readingSoul(command, async (soul) => {
    const entries = (await soul.entries()).filter(({ section }) => !archived || section === ARCHIVE);
    if (json) return printJson(entries);
    if (!entries.length)
      return print(
        archived ? "The Archive is empty." : "There are no entries yet. Add one with `git soul remember`.",
      );
    for (const [index, { id, section, text, project }] of entries.entries()) {
      if (section !== entries[index - 1]?.section) {
        if (index) print();
        print(
          bold(section || "No heading"),
          dim(section === ARCHIVE ? " (sent when a message bears on them)" : ""),
        );
      }
      print("  ", yellow(id), ` ${text}`, dim(project && section === ARCHIVE ? ` (in ${project})` : ""));
    }
  });
}

function search(
  words: string[],
  { json, ...options }: Options & { limit: number; project?: string },
  command: Command,
): Promise<void> {
  return readingSoul(command, async (soul) => {
    const query = words.join(" ");
    const found = await soul.search(query, options);
    if (json) printJson(found);
    else
      for (const { id, text, section } of found)
        print(yellow(id), ` ${text}`, dim(section && ` (${section})`));
    if (!found.length && options.limit > 0) {
      const hint = options.project ? "" : projectHint(await soul.entries());
      throw new SoulError("NOT_FOUND", `No entry bears on "${query}".${hint}`);
    }
  });
}

function projectHint(entries: Entry[]): string {
  return entries.some(({ project }) => project)
    ? " To search a project's entries too, add --project <name>."
    : "";
}

function pin(words: string[], { json }: Options, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const { id, text } = await findEntry(soul, words.join(" "));
    const { commit } = await soul.pin(id);
    if (json) printJson({ id, text, commit: commit ?? null });
    else if (commit) print(`Pinned "${text}" in `, yellow(shortId(commit)), ".");
    else print(`"${text}" is pinned already.`);
  });
}
