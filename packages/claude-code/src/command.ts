const { join } = process.getBuiltinModule("node:path");

/** What to pass Node to run a hook. Every built file sits beside the binary. */
export function hookArguments(name: string, dir: string): string[] {
  return [join(import.meta.dirname, "cli.js"), "hook", name, "-C", dir];
}

/** Detached and with no pipes, or Claude Code would wait for it and then kill it. */
export function startWorker(dir: string): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const options = { cwd: dir, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, hookArguments("worker", dir), options)
    // The work is noted, so the next hook starts another.
    .on("error", (error) => console.error(`git-soul: ${error.message}`))
    .unref();
}
