import { type ForgetOptions, type Forgotten, type Soul, SoulError } from "@git-soul/core";
import type { Command } from "commander";
import { EXIT, jsonOption, usingSoul } from "../command.ts";
import { shellWord } from "../format.ts";
import {
  bold,
  confirm,
  pick,
  print,
  printError,
  printJson,
  printWarning,
  withProgress,
} from "../terminal.ts";

type Options = { yes?: boolean; dryRun?: boolean; json?: boolean };
type Asked = Parameters<NonNullable<ForgetOptions["confirm"]>>;
type Matches = Asked[0];
type Choices = Asked[1];

const PHASES = {
  searching: "Searching commits",
  rewriting: "Rewriting commits",
  sweeping: "Removing the old commits",
};

export function addForget(program: Command): void {
  program
    .command("forget")
    .description("erase entries from all of history, with no undo")
    .argument("<text...>", "whole words of what to erase, or an entry's id")
    .option("-y, --yes", "don't ask first")
    .option("--dry-run", "only show what would be erased")
    .addOption(jsonOption())
    .action((words: string[], options: Options, command: Command) =>
      usingSoul(command, (soul) => forget(soul, words.join(" "), options)),
    );
}

async function forget(soul: Soul, text: string, { yes, dryRun, json }: Options): Promise<void> {
  const forgotten = await withProgress(PHASES.searching, (progress) =>
    soul.forget(text, {
      onProgress: ({ phase, done }) => progress.show(`${PHASES[phase]}: ${done.toLocaleString("en")}`),
      confirm(matches, choices) {
        progress.hide();
        if (!json) printMatches(matches, print);
        else if (!yes && !dryRun) printMatches(matches, printError);
        return !dryRun && (yes || ask(choices));
      },
    }),
  );
  const { entries, evidence, passages, remaining, erased } = forgotten;
  if (json) printJson(forgotten);
  else if (erased) printErased(soul, forgotten);

  for (const file of remaining) printWarning({ message: stillIn(file) });
  if (!entries.length && !evidence.length && !passages.length) throw await nothingMatches(soul, text);
  if (!erased && !dryRun) throw new SoulError("FAILED", "Nothing was erased.");
  if (remaining.length) process.exitCode = EXIT.failed;
}

async function ask(choices: Choices): Promise<boolean | string[]> {
  const options = choices.map(({ text, includes }) => ({
    label: text,
    hint: includes.length ? `with: ${includes.join("; ")}` : undefined,
  }));
  const places = choices.length > 1 ? await pick("Which of these? Space unticks one.", options) : [0];
  if (!places.length) return false;
  const isAll = places.length === choices.length;
  const what = isAll ? "this" : `${places.length} of the ${choices.length}`;
  const answer = await confirm(`Erase ${what} from all of history? There is no undo.`);
  if (answer === undefined)
    throw new SoulError("INVALID", "Nothing was erased. To go ahead unasked, add --yes.");
  return answer && (isAll || choices.filter((_, place) => places.includes(place)).map(({ text }) => text));
}

function stillIn(file: string): string {
  return file === "SOUL.md" || file === "spark.toml"
    ? `${file} has the text outside any entry. Take it out by hand, then run this again.`
    : `${file} has the text, or had it in an earlier commit. Take it out by hand, and out of history with git filter-repo.`;
}

async function nothingMatches(soul: Soul, text: string): Promise<Error> {
  const [near] = await soul.why(text);
  const hint = near ? ` Only whole words count. Did you mean "${near.entry.text}"?` : "";
  return new SoulError("NOT_FOUND", `Nothing that can be erased matches "${text}".${hint}`);
}

function printMatches({ entries, evidence, passages }: Matches, printLine: typeof print): void {
  const groups = { "Entries and earlier wordings": entries, Evidence: evidence, "Other text": passages };
  for (const [heading, texts] of Object.entries(groups)) {
    if (texts.length) printLine(bold(`${heading}:`));
    for (const text of texts) printLine(`  ${text}`);
  }
}

function printErased({ dir }: Soul, { commit, remotes }: Forgotten): void {
  print("Erased from this repository.", commit ? " Later commits have new ids." : "");
  if (!remotes.length) return;
  print();
  print(bold("Other copies still have it."), " To finish:");
  print(
    "1. Overwrite the remote before you sync or pull. This drops what others pushed since your last sync:",
  );
  for (const remote of remotes) {
    const push = `git -C ${shellWord(dir)} push --force ${shellWord(remote)}`;
    print(`     ${push} --all && ${push} --tags`);
  }
  print("2. On every other device, delete the copy and clone it again.");
  print(
    "3. A server may keep old commits and backups. Ask its host to purge them, or replace the repository.",
  );
}
