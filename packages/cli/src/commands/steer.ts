import { type Entry, type Proposal, type Soul, SoulError } from "@git-soul/core";
import { ARCHIVE } from "@git-soul/core/internal";
import { type Command, Option } from "commander";
import {
  exitCodeOf,
  interactiveOption,
  isInteractive,
  jsonOption,
  limitOption,
  usingSoul,
} from "../command.ts";
import { count, day, shortId } from "../format.ts";
import { bold, choose, dim, print, printJson, printWarning, withProgress, yellow } from "../terminal.ts";
import { printRemoval } from "./edit.ts";
import { headline, printField, printProvenance, printSource } from "./look.ts";

type Verdict = "accept" | "reject";
type Decision = { id: string; verdict: Verdict; commit?: string; error?: string };
type ReviewOptions = Partial<Record<Verdict, string[]>> & {
  interactive?: boolean;
  json?: boolean;
};
type PruneOptions = { limit?: number; remove?: string[]; interactive?: boolean; json?: boolean };
type Removal = Entry & { commit: string };

export function addSteer(program: Command): void {
  program
    .command("revert")
    .description("undo one change, or all that a conversation changed")
    .argument("[target...]", "a commit, or some words of an entry")
    .option("--session <id>", "the conversation, as `git soul why` shows it")
    .addOption(jsonOption())
    .action(revert);
  program
    .command("review")
    .description("accept or reject the changes that wait for you")
    .addOption(new Option("--accept <id...>", 'accept these proposals, or "all"').conflicts("interactive"))
    .addOption(new Option("--reject <id...>", 'reject these proposals, or "all"').conflicts("interactive"))
    .addOption(interactiveOption())
    .addOption(jsonOption())
    .action((options: ReviewOptions, command: Command) =>
      usingSoul(command, (soul) => review(soul, options)),
    );
  program
    .command("prune")
    .description("go through the entries that have gone longest without a change")
    .addOption(limitOption("how many to go through").default(10))
    .addOption(new Option("--remove <id...>", "remove these entries").conflicts("interactive"))
    .addOption(interactiveOption())
    .addOption(jsonOption())
    .action((options: PruneOptions, command: Command) => usingSoul(command, (soul) => prune(soul, options)));
  program
    .command("retry")
    .description("put parked conversations back in line to be learned from")
    .option(
      "--any-provider",
      "let any model learn from those that wait, not only the provider that held them",
    )
    .addOption(jsonOption())
    .action(retry);
}

async function revert(
  words: string[],
  { session, json }: { session?: string; json?: boolean },
  command: Command,
): Promise<void> {
  if (words.length > 0 === Boolean(session))
    throw new SoulError("INVALID", "Give either a commit or some words of an entry, or else --session <id>.");
  await usingSoul(command, async (soul) => {
    const target = session ? { session } : words.join(" ");
    const reverted = await withProgress("Reverting", () => soul.revert(target));
    if (json) return printJson(reverted);
    for (const revision of await soul.log({ limit: reverted.commits.length })) print(...headline(revision));
  });
}

async function review(soul: Soul, options: ReviewOptions): Promise<void> {
  const proposals = await soul.proposals();
  if (options.accept || options.reject) {
    const decisions: Decision[] = [];
    for (const [id, verdict] of verdictsOn(proposals, options))
      decisions.push(await decide(soul, id, verdict));
    return options.json ? printJson(decisions) : decisions.forEach(printDecision);
  }
  if (options.json) return printJson(proposals);
  if (!proposals.length) return print("No proposal is waiting.");

  for (const proposal of proposals) {
    printProposal(proposal);
    const choice = isInteractive(options) ? await choose("accept", "reject", "skip") : "skip";
    if (choice === "quit") return;
    if (choice !== "skip") printDecision(await decide(soul, proposal.id, choice));
    print();
  }
  if (!isInteractive(options)) print("Decide with `git soul review --accept <id>` or `--reject <id>`.");
}

/** Checks every id before anything changes. "all" covers the proposals that aren't named. */
function verdictsOn(proposals: Proposal[], { accept = [], reject = [] }: ReviewOptions): [string, Verdict][] {
  for (const id of [...accept, ...reject]) {
    if (accept.includes(id) && reject.includes(id))
      throw new SoulError("INVALID", `Either accept "${id}" or reject it, not both.`);
    if (id !== "all" && !proposals.some((proposal) => proposal.id === id))
      throw new SoulError("NOT_FOUND", `No proposal has the id ${id}. \`git soul review\` lists them.`);
  }
  const verdictOn = (id: string): Verdict | undefined => {
    if (accept.includes(id)) return "accept";
    return reject.includes(id) ? "reject" : undefined;
  };
  return proposals.flatMap(({ id }): [string, Verdict][] => {
    const verdict = verdictOn(id) ?? verdictOn("all");
    return verdict ? [[id, verdict]] : [];
  });
}

/** One proposal that can't be applied doesn't hold up the others. */
async function decide(soul: Soul, id: string, verdict: Verdict): Promise<Decision> {
  try {
    return { id, verdict, ...(await soul[verdict](id)) };
  } catch (error) {
    process.exitCode = exitCodeOf(error);
    return { id, verdict, error: (error as Error).message };
  }
}

function printDecision({ id, verdict, commit, error = "" }: Decision): void {
  if (commit)
    print(`${verdict === "accept" ? "Accepted" : "Rejected"} ${id} in `, yellow(shortId(commit)), ".");
  else printWarning({ message: error });
}

function printProposal(proposal: Proposal): void {
  const { id, change, was, reason } = proposal;
  print(yellow(id), " ", bold(describe(proposal)));
  if (change.op === "update" && was) printField("Was", was);
  if (change.op === "identity")
    for (const [key, value] of Object.entries(change.spark)) printField(key, value);
  printField("Reason", reason);
  printSource({ ...proposal, evidence: change.evidence });
}

function describe({ change, was }: Proposal): string {
  switch (change.op) {
    case "add":
      return `Add to ${change.section}: ${change.text}`;
    case "update":
      return `Reword: ${change.text}`;
    case "remove":
      return `Remove: ${was}`;
    case "identity":
      return "Change the identity";
  }
}

async function prune(soul: Soul, options: PruneOptions): Promise<void> {
  if (options.remove) {
    const removals = await removeAll(soul, options.remove);
    return options.json ? printJson(removals) : removals.forEach(printRemoval);
  }
  const stale = await withProgress("Reading history", () => soul.stale({ limit: options.limit }));
  if (options.json) return printJson(stale);
  const archived = (await soul.entries()).filter(({ section }) => section === ARCHIVE).length;
  if (archived)
    print(
      dim(
        `This leaves out ${count(archived, "archived entry", "archived entries")}: see \`git soul list --archived\`.`,
      ),
    );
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
    throw new SoulError("NOT_FOUND", `No entry has the id ${unknown}. \`git soul list\` shows them.`);
  const removals: Removal[] = [];
  // From the end, because a repeated entry's id depends on its position.
  for (const entry of entries.filter(({ id }) => ids.includes(id)).reverse())
    removals.push({ ...entry, ...(await soul.remove(entry.id)) });
  return removals;
}

function retry(
  { anyProvider, json }: { anyProvider?: boolean; json?: boolean },
  command: Command,
): Promise<void> {
  return usingSoul(command, async (soul) => {
    const { conversations } = await soul.retry({ anyProvider });
    if (json) return printJson({ conversations });
    if (!conversations)
      return print(anyProvider ? "No conversation is waiting." : "No conversation is parked.");
    const provider = anyProvider ? "any provider" : "the same provider";
    print(
      `${count(conversations, "conversation")} will be learned from when a session with ${provider} next ends.`,
    );
  });
}
