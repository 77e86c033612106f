import { dirname } from "node:path";
import { type AgentStatus, CLIENTS, Connection, claudeCode } from "@git-soul/agents";
import { type Provenance, type Revision, SoulError, type Status } from "@git-soul/core";
import type { Command } from "commander";
import { EXIT, homeSoul, jsonOption, limitOption, projectIn, readingSoul, usingSoul } from "../command.ts";
import { count, day, findReverted, shortId, title } from "../format.ts";
import {
  bold,
  dim,
  green,
  type Part,
  print,
  printJson,
  printWarning,
  red,
  withProgress,
  yellow,
} from "../terminal.ts";

type LogOptions = { limit?: number; verbose?: boolean; json?: boolean };

export function addLook(program: Command): void {
  program
    .command("status")
    .description("show the identity, its size, waiting work, coding agents and any problem")
    .addOption(jsonOption())
    .action(status);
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

async function status({ json }: { json?: boolean }, command: Command): Promise<void> {
  // Most warnings are among the problems too, and once is enough.
  const warnings: Error[] = [];
  await readingSoul(
    command,
    async (soul) => {
      const found = await soul.status();
      const agents = agentsOf(soul.dir);
      const project = agents.length ? projectIn(".", command) : undefined;
      if (json) printJson({ dir: soul.dir, ...found, agents, project });
      else {
        printStatus(soul.dir, found);
        printAgents(agents, project);
      }
      warnings.filter(({ message }) => !found.problems.includes(message)).forEach(printWarning);
      if ([found, ...agents].some(({ problems }) => problems.length)) process.exitCode = EXIT.failed;
    },
    { onWarning: (warning) => warnings.push(warning) },
  );
}

function printStatus(dir: string, status: Status): void {
  const { spark, entries, archived, tokens, waiting, waitingFor, parked, proposals, lastFailure, problems } =
    status;
  row("Identity", spark ? bold(title(spark)) : "not named yet: it will ask in its next conversation");
  row("Folder", dir);
  row("Profile", `${count(entries - archived, "entry", "entries")}, about ${count(tokens.profile, "token")}`);
  if (archived) row("Archive", `${count(archived, "entry", "entries")}, sent when a message bears on them`);
  row("Budget", `${tokens.learned.toLocaleString("en")} of ${count(tokens.budget, "token")} learned`);
  row("Waiting", waiting ? `${count(waiting, "conversation")} to learn from` : "nothing");
  const providers = waitingFor.filter((provider) => provider !== "any").join(", ");
  if (providers)
    row("Waiting for", `${providers}. To let any model learn, run \`git soul retry --any-provider\`.`);
  row("Proposals", proposals ? yellow(`${proposals}. Decide with \`git soul review\`.`) : "none");
  if (parked.length)
    row("Parked", yellow(`${count(parked.length, "conversation")}. Try again with \`git soul retry\`.`));
  if (lastFailure) row("Last failure", red(`${day(lastFailure.date)}: ${lastFailure.message}`));
  for (const problem of problems) row("Problem", red(problem));
}

/** The coding agents that use this soul. For the one in the home folder, also those that could. */
function agentsOf(dir: string): AgentStatus[] {
  const inProject = new Connection(claudeCode, dirname(dir)).status(dir);
  return CLIENTS.map((client) => new Connection(client))
    .filter((connection) => connection.isInstalled())
    .map((connection) => connection.status(dir))
    .filter(({ name }) => !inProject.connected || name !== inProject.name)
    .concat(inProject.connected ? inProject : [])
    .filter(({ connected }) => connected || dir === homeSoul());
}

function printAgents(agents: AgentStatus[], project: string | undefined): void {
  if (project) row("Project", project);
  for (const { name, connected, lastLearned, problems } of agents) {
    const learned = lastLearned ? `last learned on ${day(lastLearned)}` : "has learned nothing yet";
    row(name, connected ? `connected, and ${learned}` : yellow("not connected. Run `git soul setup`."));
    for (const problem of problems) row("", red(problem));
  }
}

function row(label: string, ...parts: Part[]): void {
  print(dim(label.padEnd(14)), ...parts);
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
      throw new SoulError("NOT_FOUND", `No entry matches "${text}". \`git soul log\` lists past ones too.`);
    for (const [index, provenance] of json ? [] : found.entries()) {
      if (index) print();
      printProvenance(provenance);
    }
  });
}

export function printProvenance({ entry, origin, earlier = [] }: Provenance): void {
  print(bold(entry.text), dim(entry.section && ` (${entry.section})`));
  if (!origin) {
    print("  Written by hand, and not committed yet.");
    return;
  }
  printField("Commit", yellow(shortId(origin.commit)), ` (${origin.kind}, by ${origin.author})`);
  printField("Date", day(origin.date));
  for (const revision of [origin, ...earlier]) {
    if (revision.kind === "update" || revision.kind === "reword")
      printField("Was", revision.removed.join(", "));
    printSource(revision);
  }
}

export function printSource({ session, model, said, offer, evidence }: Partial<Revision>): void {
  if (session) printField("Session", session, dim(model ? ` (${model})` : ""));
  if (said && evidence) printField("When", said.replace("T", " ").replace(/:\d\d\.\d+Z$/, " UTC"));
  if (offer) printField("It asked", `"${offer}"`);
  if (evidence) printField("You said", `"${evidence}"`);
}

export function printField(label: string, ...parts: Part[]): void {
  print(dim(`  ${label.padEnd(10)}`), ...parts);
}

export function headline({ commit, date, subject }: Revision): Part[] {
  return [yellow(shortId(commit)), dim(` ${day(date)} `), subject];
}
