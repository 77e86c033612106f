// The command that a client's settings hold for each hook, and how to know it again.

import { join } from "node:path";
import { SoulError, shellWord } from "@git-soul/core/util";

/** All the built files are in one folder. */
export const HOOK_SCRIPT: string = join(import.meta.dirname, "hook.js");

/** The hooks name paths on this machine, so they stay out of the settings.json that a team shares. */
export const PROJECT_SETTINGS = ".claude/settings.local.json";

/** A script beside the settings that finds Node. It keeps the command the same, so Codex goes on trusting it. */
export const LAUNCHER = "git-soul.sh";

/** Node stays where it is on Windows, so there is no launcher. */
export const IS_WINDOWS: boolean = process.platform === "win32";

/** Version 0.1 wrote a program and its `args`. */
export type Handler = { command?: unknown; args?: unknown };

/** A shell that can't find the launcher may exit with 2 or 127, which a client takes as an order to drop the message. */
const NEVER_BLOCK = " || exit 1";

export function hookCommand(launcher: string, args: string[]): string {
  const words = [IS_WINDOWS ? HOOK_SCRIPT : launcher, ...args].map(quote).join(" ");
  return IS_WINDOWS ? `node ${words}` : `/bin/sh ${words}${NEVER_BLOCK}`;
}

/** By shape and not by path, so that a new setup replaces that of a package that has since moved. */
export function isOurs(handler: Handler): boolean {
  return /[\\/](git-soul\.sh|hook\.js|cli\.js hook)['"]? (session-start|prompt|session-end) (.* )?-C /.test(
    lineOf(handler),
  );
}

export function namesSoul(handler: Handler, dir: string): boolean {
  return lineOf(handler)
    .replace(NEVER_BLOCK, "")
    .endsWith(` -C ${handler.args ? dir : quote(dir)}`);
}

function lineOf({ command, args }: Handler): string {
  return [command, args ?? []].flat().join(" ");
}

/** On Windows the shell may be cmd, PowerShell or bash, and they agree only on plain text in double quotes. */
function quote(word: string): string {
  if (!IS_WINDOWS) return shellWord(word);
  if (/[$%`"]/.test(word))
    throw new SoulError("INVALID", `A hook can't name ${word}. Use a path with no $, % or \`.`);
  return /^[\w-]+$/.test(word) ? word : `"${word.replaceAll("\\", "/")}"`;
}
