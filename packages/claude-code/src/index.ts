import type { InstallOptions, SettingsOptions } from "./install.ts";

// Claude Code waits for every hook, so each of these loads only what it needs.

/** Runs `hook session-start`, `hook session-end` or `hook worker`, given all the command's arguments. */
export async function runHook(args: string[]): Promise<void> {
  return (await import("./hook.ts")).runHook(args);
}

/** Adds the two hooks to Claude Code's settings, in place of any that an earlier install added. */
export async function installHooks(options: InstallOptions): Promise<{ settings: string }> {
  return (await import("./install.ts")).installHooks(options);
}

export async function uninstallHooks(
  options: SettingsOptions,
): Promise<{ settings: string; removed: boolean }> {
  return (await import("./install.ts")).uninstallHooks(options);
}
