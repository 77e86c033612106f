import type { Command } from "commander";
import { soulDir } from "../open.ts";
import { print } from "../terminal/print.ts";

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
  // These are here for the help. The entry point runs them without loading the parser.
  hook.command("session-start").description("run by Claude Code: inject the identity");
  hook.command("session-end").description("run by Claude Code: record the conversation, and start a worker");
  hook.command("worker").description("run by session-end: learn from what was recorded");
}

async function install({ user }: { user?: boolean }, command: Command): Promise<void> {
  const { installHooks } = await import("@git-soul/claude-code");
  const dir = soulDir(command);
  const { settings } = await installHooks({ dir, ...scopeOf(user) });
  print(`Installed the hooks in ${settings}. Claude Code now uses the soul in ${dir}.`);
}

async function uninstall({ user }: { user?: boolean }): Promise<void> {
  const { uninstallHooks } = await import("@git-soul/claude-code");
  const { settings, removed } = await uninstallHooks(scopeOf(user));
  print(removed ? `Removed the hooks from ${settings}.` : `There are no git-soul hooks in ${settings}.`);
}

function scopeOf(user: boolean | undefined): { scope: "project" | "user"; cwd: string } {
  return { scope: user ? "user" : "project", cwd: process.cwd() };
}
