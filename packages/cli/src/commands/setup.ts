import { CLIENTS, Connection } from "@git-soul/agents";
import { SoulError } from "@git-soul/core";
import type { Command } from "commander";
import { homeSoul, namedDir } from "../command.ts";
import { mergeDriver } from "../setup/merge-driver.ts";
import { personalSoul } from "../setup/soul.ts";
import type { Part } from "../setup/step.ts";
import { bold, confirm, dim, print, yellow } from "../terminal.ts";

type Options = { yes?: boolean; undo?: boolean };

export function addSetup(program: Command): void {
  program
    .command("setup")
    .description("once for each machine: give every coding agent one soul, in ~/.soul")
    .argument("[url]", "a git remote to clone the soul from, and keep it in sync with")
    .option("-y, --yes", "don't ask first")
    .option("--undo", "take back what setup changed")
    .action(setup);
}

async function setup(url: string | undefined, { yes, undo }: Options, command: Command): Promise<void> {
  const dir = namedDir(command) ?? homeSoul();
  const agents = CLIENTS.map((client) => new Connection(client)).filter((agent) => agent.isInstalled());
  const connecting = agents.map((agent) => ({
    purpose: `So that ${agent.client.name} knows it, and teaches it`,
    planSetup: () => agent.planConnect(dir),
    planUndo: () => agent.planDisconnect(),
  }));
  await carryOut([personalSoul(dir, url), mergeDriver, ...connecting], { yes, undo });
  if (undo) return;
  if (!agents.length)
    print(`None of ${CLIENTS.map(({ name }) => name).join(", ")} is installed. Run this again when one is.`);
  for (const obstacle of agents.map((agent) => agent.obstacle())) if (obstacle) print(yellow(obstacle));
}

async function carryOut(parts: Part[], { yes, undo }: Options): Promise<void> {
  const plans = parts
    .map((part) => ({ part, steps: undo ? part.planUndo() : part.planSetup() }))
    .filter(({ steps }) => steps.length);
  if (!plans.length) return print(undo ? "There is nothing to undo." : "This machine is set up already.");

  for (const { part, steps } of plans) {
    if (!undo) print(bold(`${part.purpose}:`));
    for (const { description, details = [] } of steps) {
      print(`- ${description}`);
      for (const line of details) print(dim(`    ${line}`));
    }
  }
  const isAgreed = yes || (await confirm("Make these changes?"));
  if (isAgreed === undefined)
    throw new SoulError("INVALID", "Nothing was changed. To go ahead unasked, add --yes.");
  if (!isAgreed) throw new SoulError("FAILED", "Nothing was changed.");

  for (const step of plans.flatMap(({ steps }) => steps)) await step.apply();
  print(undo ? "Undone. Your souls are as they were." : "Done. `git soul setup --undo` takes it back.");
}
