import { type Entry, type Soul, SoulError } from "@git-soul/core";
import { matchEntries, wordMatcher } from "@git-soul/core/internal";
import type { Command } from "commander";
import { jsonOption, usingSoul } from "../command.ts";
import { shortId } from "../format.ts";
import { print, printError, printJson, yellow } from "../terminal.ts";

type Options = { json?: boolean };

const MOST_LISTED = 10;

export function addEdit(program: Command): void {
  program
    .command("edit")
    .description("reword an entry")
    .argument("<entry>", "its id, or some of its words, in quotes if there are several")
    .argument("<text>", "the new wording, in quotes")
    .addOption(jsonOption())
    .action(edit);
  program
    .command("remove")
    .description("remove an entry, so that it isn't learned again")
    .argument("<entry...>", "its id, or some of its words")
    .addOption(jsonOption())
    .action(remove);
}

function edit(words: string, text: string, { json }: Options, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const entry = await findEntry(soul, words);
    const { commit } = await soul.update(entry.id, text);
    if (json) printJson({ was: entry.text, commit: commit ?? null });
    else if (commit) print(`Reworded "${entry.text}" in `, yellow(shortId(commit)), ".");
    else print("It says that already.");
  });
}

function remove(words: string[], { json }: Options, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const entry = await findEntry(soul, words.join(" "));
    const removal = { ...entry, ...(await soul.remove(entry.id)) };
    if (json) printJson(removal);
    else printRemoval(removal);
  });
}

export function printRemoval({ text, commit }: Entry & { commit: string }): void {
  print(`Removed "${text}" in `, yellow(shortId(commit)), ".");
}

/** The one entry that has this id or these words. */
export async function findEntry(soul: Soul, words: string): Promise<Entry> {
  // Part of a word isn't enough to change an entry: "tea" mustn't remove "Leads a team".
  const hasWords = wordMatcher(words);
  const matches = matchEntries(await soul.entries(), words).filter(
    ({ id, text }) => id === words || hasWords(text),
  );
  const [only] = matches;
  if (!only) throw new SoulError("NOT_FOUND", `No entry matches "${words}".`);
  if (matches.length === 1) return only;
  for (const { id, text } of matches.slice(0, MOST_LISTED)) printError(yellow(id), ` ${text}`);
  throw new SoulError(
    "INVALID",
    `${matches.length} entries match "${words}". Give more of the text, or an id.`,
  );
}
