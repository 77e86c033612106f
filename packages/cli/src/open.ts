import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Soul, SoulOptions } from "@git-soul/core";
import type { Command } from "commander";
import { failure } from "./failure.ts";
import { printError, yellow } from "./terminal/print.ts";
import { withProgress } from "./terminal/progress.ts";

type OpenOptions = SoulOptions & {
  /** Only a command that adds something may create a soul. */
  create?: boolean;
};

/** Opens the soul that a command means, and closes it after `work`. */
export async function usingSoul(
  command: Command,
  work: (soul: Soul) => Promise<void>,
  { create, ...options }: OpenOptions = {},
): Promise<void> {
  const dir = soulDir(command);
  if (!create && !hasHistory(dir) && !hasIdentity(dir)) {
    const fix = "Create one with `git soul init`, or name another folder with -C <dir>.";
    throw failure("NOT_A_SOUL", `There is no soul in ${dir}. ${fix}`);
  }
  const { openSoul } = await import("@git-soul/core");
  const soul = await openSoul(dir, { onWarning: printWarning, ...options });
  try {
    await work(soul);
  } finally {
    await withProgress("Packing the repository", () => soul.close());
  }
}

export function soulDir(command: Command): string {
  const { C: named } = command.optsWithGlobals<{ C?: string }>();
  if (named === "") throw failure("INVALID", "-C needs a folder, such as -C .soul.");
  // A project may have a SOUL.md of its own beside its .soul folder.
  const isHere = (): boolean => hasHistory(".") || (hasIdentity(".") && !existsSync(".soul"));
  return resolve(named ?? (isHere() ? "." : ".soul"));
}

export function printWarning({ message }: { message: string }): void {
  printError(yellow("warning: "), message);
}

function hasHistory(dir: string): boolean {
  return [".git/soul", ".records/ledger"].some((path) => existsSync(join(dir, path)));
}

function hasIdentity(dir: string): boolean {
  const spark = join(dir, "spark.toml");
  // Other tools have a spark.toml too.
  return (
    existsSync(join(dir, "SOUL.md")) || (existsSync(spark) && /callsign/i.test(readFileSync(spark, "utf8")))
  );
}
