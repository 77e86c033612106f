// What every command shares: finding and opening its soul, common options, and exit codes.

import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isTeamSoul, placeOf } from "@git-soul/agents";
import { type ErrorCode, openSoul, type Soul, SoulError, type SoulOptions } from "@git-soul/core";
import { isSoul, repoPaths } from "@git-soul/core/internal";
import { type Command, InvalidArgumentError, Option } from "commander";
import { printWarning, withProgress } from "./terminal.ts";

/** Opens the soul that a command means, and closes it after `work`. There must be one. */
export async function usingSoul<T>(
  command: Command,
  work: (soul: Soul) => Promise<T>,
  options: SoulOptions = {},
): Promise<T> {
  const dir = soulDir(command);
  if (isSoul(repoPaths(dir))) return using(dir, work, options);
  const fix = "Create one with `git soul init` or `git soul setup`, or name another folder with -C <dir>.";
  throw new SoulError("NOT_A_SOUL", `There is no soul in ${dir}. ${fix}`);
}

/** For a command that only reads. A person with no soul of their own sees the one that their project tracks. */
export function readingSoul<T>(
  command: Command,
  work: (soul: Soul) => Promise<T>,
  options: SoulOptions = {},
): Promise<T> {
  const dir = soulDir(command);
  const tracked = !namedDir(command) && !isSoul(repoPaths(dir)) && placeOf(process.cwd(), dir).base;
  return tracked ? using(tracked, work, { ...options, base: undefined }) : usingSoul(command, work, options);
}

/**
 * Makes a change, in a new soul if there is none. So that bad input leaves no empty soul behind,
 * `change` is then tried on a throwaway soul first. It must do nothing but change the soul.
 */
export async function addingToSoul<T>(command: Command, change: (soul: Soul) => Promise<T>): Promise<T> {
  const dir = soulDir(command);
  if (!isSoul(repoPaths(dir))) await previewingSoul(command, change);
  return using(dir, change);
}

/** Opens the soul that a command means, or a throwaway one if there is none yet. */
export function previewingSoul<T>(command: Command, work: (soul: Soul) => Promise<T>): Promise<T> {
  const dir = soulDir(command);
  if (isSoul(repoPaths(dir))) return using(dir, work);
  const trial = mkdtempSync(join(tmpdir(), "git-soul-"));
  return using(trial, work, { onWarning() {} }).finally(() => rmSync(trial, { recursive: true }));
}

export async function using<T>(
  dir: string,
  work: (soul: Soul) => Promise<T>,
  options?: SoulOptions,
): Promise<T> {
  const soul = await openSoul(dir, { onWarning: printWarning, ...options });
  try {
    return await work(soul);
  } finally {
    await withProgress("Packing the repository", () => soul.close());
  }
}

/** The folder that -C names, or else the nearest soul, as git finds a repository, or else `~/.soul`, or a new `.soul`. */
export function soulDir(
  command: Command,
  { searchesAbove = true }: { searchesAbove?: boolean } = {},
): string {
  const named = namedDir(command);
  if (named) return named;
  // A project may have a SOUL.md of its own beside its .soul folder.
  const here = resolve(existsSync(".soul") || !isSoul(repoPaths(".")) ? ".soul" : ".");
  const isTeams = isTeamSoul(here);
  if (isTeams && !searchesAbove) {
    const fix = "Edit it by hand, and run `git soul setup` for a soul of your own.";
    throw new SoulError("INVALID", `The project tracks ${here}, so it is only read. ${fix}`);
  }
  if (!searchesAbove || (existsSync(here) && !isTeams)) return here;
  return soulAbove(process.cwd()) ?? (isTeams || isSoul(repoPaths(homeSoul())) ? homeSoul() : here);
}

export function namedDir(command: Command): string | undefined {
  const { C: named } = command.optsWithGlobals<{ C?: string }>();
  if (named === "") throw new SoulError("INVALID", "-C needs a folder, such as -C .soul.");
  return named && resolve(named);
}

/** The soul that `git soul setup` gives to every coding agent. */
export function homeSoul(): string {
  return join(homedir(), ".soul");
}

/** The name of the project that holds `folder`, as the coding agents' hooks would give it to this command's soul. */
export function projectIn(folder: string, command: Command): string | undefined {
  return placeOf(resolve(folder), soulDir(command)).project;
}

function soulAbove(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  // A stray SOUL.md somewhere above doesn't make that whole folder a soul.
  const dir = existsSync(join(parent, ".records/ledger")) ? parent : join(parent, ".soul");
  return isSoul(repoPaths(dir)) && isOwn(dir) && !isTeamSoul(dir) ? dir : soulAbove(parent);
}

/** Anyone can put a soul in a shared folder such as /tmp. Under sudo, the user is the one who ran it. */
function isOwn(dir: string): boolean {
  return !process.getuid || [process.getuid(), Number(process.env.SUDO_UID)].includes(statSync(dir).uid);
}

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

export const EXIT = { failed: 1, usage: 2, notFound: 3, conflict: 4, busy: 5 } as const;

const EXIT_CODES: Partial<Record<ErrorCode, number>> = {
  INVALID: EXIT.usage,
  TOO_LARGE: EXIT.usage,
  NOT_FOUND: EXIT.notFound,
  NOT_A_SOUL: EXIT.notFound,
  CONFLICT: EXIT.conflict,
  BUSY: EXIT.busy,
};

export function exitCodeOf(error: unknown): number {
  return EXIT_CODES[(error as { code: ErrorCode } | undefined)?.code ?? "FAILED"] ?? EXIT.failed;
}
