import { spawn } from "node:child_process";
import { join } from "node:path";

/** What to pass Node to run a hook. All the built files are in one folder. */
export function hookArguments(name: string, dir: string): string[] {
  return [join(import.meta.dirname, "hook.js"), name, "-C", dir];
}

/** Detached and with no pipes, or Claude Code would wait for it and then kill it. */
export function startWorker(dir: string): void {
  const options = { cwd: dir, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, hookArguments("worker", dir), options)
    // The work is noted, so the next hook starts another.
    .on("error", (error) => console.error(`git-soul: ${error.message}`))
    .unref();
}
