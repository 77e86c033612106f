import { Connection, claudeCode, HOOKS, type HookOptions, runHook } from "@git-soul/agents";
import type { Command } from "commander";
import { soulDir } from "../command.ts";
import { print } from "../terminal.ts";

export function addHook(program: Command): void {
  const hook = program.command("hook").description("give Claude Code a soul for one project");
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
  // Hooks run hook.js, which starts sooner. They come here if that has moved, or if version 0.1 installed them.
  for (const name of [...HOOKS, "worker"]) {
    hook
      .command(name, { hidden: true })
      .option("--agent <id>")
      .option("--user")
      .action((options: HookOptions, command: Command) =>
        runHook(name, { ...options, dir: command.optsWithGlobals().C }),
      );
  }
}

function install({ user }: { user?: boolean }, command: Command): void {
  const dir = soulDir(command, { searchesAbove: Boolean(user) });
  const connection = connectionOf(user);
  for (const step of connection.planConnect(dir)) step.apply();
  print(`Installed the hooks in ${connection.settings}. Claude Code now uses the soul in ${dir}.`);
}

function uninstall({ user }: { user?: boolean }): void {
  const connection = connectionOf(user);
  const { settings } = connection;
  const steps = connection.planDisconnect();
  for (const step of steps) step.apply();
  print(steps.length ? `Removed the hooks from ${settings}.` : `There are no git-soul hooks in ${settings}.`);
}

function connectionOf(user: boolean | undefined): Connection {
  return new Connection(claudeCode, user ? undefined : process.cwd());
}
