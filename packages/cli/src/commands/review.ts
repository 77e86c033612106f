import type { Proposal, Soul } from "@git-soul/core";
import { type Command, Option } from "commander";
import { exitCodeOf, failure } from "../failure.ts";
import { shortId } from "../format.ts";
import { printWarning, usingSoul } from "../open.ts";
import { interactiveOption, isInteractive, jsonOption } from "../options.ts";
import { choose } from "../terminal/ask.ts";
import { bold, print, printJson, yellow } from "../terminal/print.ts";
import { printField, printSource } from "./history.ts";

type Verdict = "accept" | "reject";
type Decision = { id: string; verdict: Verdict; commit?: string; error?: string };
type ReviewOptions = Partial<Record<Verdict, string[]>> & {
  interactive?: boolean;
  json?: boolean;
};

export function addReview(program: Command): void {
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
      throw failure("INVALID", `Either accept "${id}" or reject it, not both.`);
    if (id !== "all" && !proposals.some((proposal) => proposal.id === id))
      throw failure("NOT_FOUND", `No proposal has the id ${id}. \`git soul review\` lists them.`);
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
