import { SoulError } from "@git-soul/core";
import type { Command } from "commander";
import { mergeDriver } from "../setup/merge-driver.ts";
import type { Part } from "../setup/step.ts";
import { bold, confirm, dim, print } from "../terminal.ts";

const PARTS: Part[] = [mergeDriver];

export function addSetup(program: Command): void {
  program
    .command("setup")
    .description("once for each machine: make `git revert` work in every clone of a soul")
    .option("-y, --yes", "don't ask first")
    .option("--undo", "take back what setup changed")
    .action(setup);
}

async function setup({ yes, undo }: { yes?: boolean; undo?: boolean }): Promise<void> {
  const plans = PARTS.map((part) => ({ part, steps: undo ? part.planUndo() : part.planSetup() })).filter(
    ({ steps }) => steps.length,
  );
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
