import type { InstallOptions, SettingsOptions } from "./install.ts";

export { runHook } from "./hook.ts";

// The installer is loaded on demand, because Claude Code waits for all that a hook loads.

/** Adds the two hooks to Claude Code's settings, in place of any that an earlier install added. */
export async function installHooks(options: InstallOptions): Promise<{ settings: string }> {
  return (await import("./install.ts")).installHooks(options);
}

export async function uninstallHooks(
  options: SettingsOptions,
): Promise<{ settings: string; removed: boolean }> {
  return (await import("./install.ts")).uninstallHooks(options);
}
