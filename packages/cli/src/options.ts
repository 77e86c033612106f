import { InvalidArgumentError, Option } from "commander";

// The options that several commands share.

export function jsonOption(): Option {
  return new Option("--json", "print JSON");
}

export function limitOption(description: string): Option {
  return new Option("-n, --limit <count>", description).argParser(wholeNumber);
}

export function interactiveOption(): Option {
  return new Option("-i, --interactive", "ask even when the input isn't a terminal").conflicts("json");
}

export function isInteractive({ interactive, json }: { interactive?: boolean; json?: boolean }): boolean {
  return interactive ?? Boolean(!json && process.stdin.isTTY && process.stdout.isTTY);
}

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number, such as 10.");
  return Number(value);
}
