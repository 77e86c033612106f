import { appendFileSync, createReadStream, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Imported, type Soul, SoulError } from "@git-soul/core";
import { type Command, Option } from "commander";
import {
  addingToSoul,
  interactiveOption,
  isInteractive,
  jsonOption,
  previewingSoul,
  projectIn,
  usingSoul,
} from "../command.ts";
import { count, shortId, title } from "../format.ts";
import { bold, confirm, dim, print, printJson, withProgress, yellow } from "../terminal.ts";

type Options = {
  project?: string;
  everywhere?: boolean;
  dryRun?: boolean;
  yes?: boolean;
  interactive?: boolean;
  json?: boolean;
};

/** Under each heading of a preview. `--dry-run` lists them all. */
const MOST_SHOWN = 10;
/** Reading stops past the size that an import accepts, which is enough to have it refused. */
const MOST_PIPED = 16 * 1024 * 1024;

export function addTransfer(program: Command): void {
  program
    .command("export")
    .description("write the identity, without its history, to one file")
    .argument("<file>", "such as soul.json")
    .addOption(jsonOption())
    .action(exportTo);
  program
    .command("import")
    .description("add another tool's memory, or restore an export, in one commit")
    .argument(
      "<path>",
      "CLAUDE.md, AGENTS.md, an OpenClaw or Hermes workspace, Claude Code's memory folder, mem0's JSON, a plain list, an export or a spark.toml. - reads stdin",
    )
    .option("--project <name>", "keep it to this project (default: where it applied before)")
    .addOption(new Option("--everywhere", "let it apply in every project").conflicts("project"))
    .option("--dry-run", "only show what would be added and left out")
    .option("-y, --yes", "don't ask first")
    .addOption(interactiveOption())
    .addOption(jsonOption())
    .action((path: string, options: Options, command: Command) =>
      asFile(path, (file) => importFrom(file, options, command)),
    );
}

function exportTo(file: string, { json }: { json?: boolean }, command: Command): Promise<void> {
  return usingSoul(command, async (soul) => {
    const exported = await soul.export(file);
    if (json) printJson(exported);
    else print(`Wrote ${count(exported.bytes, "byte")} to ${file}.`);
  });
}

/** A pipe can be read only once, and an import is read for its preview too. */
async function asFile(path: string, use: (file: string) => Promise<void>): Promise<void> {
  if (path !== "-" && !statSync(path, { throwIfNoEntry: false })?.isFIFO()) return use(path);
  const folder = mkdtempSync(join(tmpdir(), "git-soul-"));
  const file = join(folder, "input");
  try {
    writeFileSync(file, "");
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      appendFileSync(file, chunk);
      if (statSync(file).size > MOST_PIPED) break;
    }
    await use(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function importFrom(path: string, options: Options, command: Command): Promise<void> {
  const { dryRun, json } = options;
  const ownProject = (folder: string): string | undefined => projectIn(folder, command);
  const project = options.everywhere ? false : (options.project ?? ownProject);
  const run = (soul: Soul, dryRun: boolean): Promise<Imported> =>
    withProgress(dryRun ? "Reading" : "Importing", () => soul.import(path, { project, dryRun }));

  const asks = !options.yes && isInteractive(options);
  if (dryRun || asks) {
    const preview = await previewingSoul(command, (soul) => run(soul, true));
    const { memory, callsign = "an unnamed soul" } = preview;
    if (json) return printJson(preview);
    if (memory) printReport(memory, dryRun ? Number.POSITIVE_INFINITY : MOST_SHOWN);
    else if (dryRun) print(`This would replace the identity with ${callsign}.`);
    if (memory && !memory.added.length && !memory.spark) return print("There is nothing new to import.");
    if (dryRun) return print("Nothing was changed.");
    if (memory && !(await confirm("Import this?"))) throw new SoulError("FAILED", "Nothing was imported.");
  }

  const imported = await addingToSoul(command, (soul) => run(soul, false));
  if (json) return printJson(imported);
  const { memory, commit, callsign = "an unnamed soul" } = imported;
  if (memory && !asks) printReport(memory, MOST_SHOWN);
  if (!commit)
    return print(
      memory ? "There is nothing new to import." : `Nothing changed: this is ${callsign} already.`,
    );
  const what = memory ? `${count(memory.added.length, "entry", "entries")} from ${memory.format}` : callsign;
  print(`Imported ${what} in `, yellow(shortId(commit)), ".");
  if (memory) print(dim(`To undo it: git soul revert ${shortId(commit)}`));
}

function printReport(
  { spark, added, redacted, leftOut }: NonNullable<Imported["memory"]>,
  most: number,
): void {
  const groups = new Map<string, string[]>();
  const file = (heading: string, text: string): void => {
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)?.push(text);
  };
  if (spark) file("Its name and role", title(spark));
  for (const { section, text } of added) if (section !== "Archive") file(section, text);
  for (const { section, text } of added)
    if (section === "Archive") file("Archive, recalled when it bears on a message", text);
  for (const { reason, text } of leftOut) file(`Left out, ${reason}`, text);

  for (const [heading, texts] of groups) {
    print(bold(heading), dim(` (${texts.length.toLocaleString("en")})`));
    for (const text of texts.slice(0, most)) print(`  ${text}`);
    if (texts.length > most)
      print(dim(`  and ${(texts.length - most).toLocaleString("en")} more, which --dry-run lists`));
  }
  if (added.some(({ project }) => project))
    print("A project's entries are sent only in that project. --project and --everywhere choose otherwise.");
  if (redacted) print(`Secrets are redacted in ${count(redacted, "entry", "entries")}.`);
}
