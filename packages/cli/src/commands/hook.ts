import { HOOKS, installHooks, runHook, uninstallHooks } from "@git-soul/claude-code";
import type { Command } from "commander";
import { soulDir } from "../command.ts";
import { print } from "../terminal.ts";

export function addHook(program: Command): void {
  const hook = program.command("hook").description("install or uninstall the hooks for Claude Code");
  hook
    .command("install")
    .description("give Claude Code this soul, and learn from its conversations")
    .option("--user", "in every project, not only this one")
    .action(install);
  hook
    .command("uninstall")
    .description("remove the hooks, and keep the soul")
    .option("--user", "the hooks that --user installed")
    .action(uninstall);
  // New installs run hook.js, which starts sooner. Those of version 0.1 run these.
  for (const name of HOOKS) {
    hook
      .command(name, { hidden: true })
      .action((_, command: Command) => runHook(name, command.optsWithGlobals().C));
  }
}

function install({ user }: { user?: boolean }, command: Command): void {
  const dir = soulDir(command);
  const { settings } = installHooks({ dir, ...scopeOf(user) });
  print(`Installed the hooks in ${settings}. Claude Code now uses the soul in ${dir}.`);
}

function uninstall({ user }: { user?: boolean }): void {
  const { settings, removed } = uninstallHooks(scopeOf(user));
  print(removed ? `Removed the hooks from ${settings}.` : `There are no git-soul hooks in ${settings}.`);
}

function scopeOf(user: boolean | undefined): { scope: "project" | "user"; cwd: string } {
  return { scope: user ? "user" : "project", cwd: process.cwd() };
}
