import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { tempDir } from "./soul.ts";

const CLI = join(import.meta.dirname, "../../dist/cli.js");

/** A user's machine: a home, a project, and an environment that has nothing of this one's but git. */
export function newMachine() {
  const root = tempDir();
  const [home, project, bin] = ["home", "my project", "bin"].map((name) => join(root, name));
  for (const folder of [join(home, "claude"), project, bin]) mkdirSync(folder, { recursive: true });
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(bin, "git"));
  const env = { HOME: home, CLAUDE_CONFIG_DIR: join(home, "claude"), PATH: bin, TMPDIR: root };

  /** Resolves to the output, and rejects unless the exit code is 0. */
  const run = (command, args, { input = "", cwd = project, ...more } = {}) => {
    const running = promisify(execFile)(command, args, { cwd, env: { ...env, ...more } });
    running.child.stdin.on("error", () => {}).end(input);
    return running;
  };
  /** A worker is detached, so the only sign that it has finished is that it is gone. */
  const settled = () => {
    const processes = () => execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" });
    return vi.waitUntil(() => !processes().includes(`worker -C ${root}`), 60_000);
  };
  onTestFinished(settled);
  const gitSoul = (args, options) => run(process.execPath, [CLI, ...args], options);
  return { root, home, project, bin, env, dir: join(project, ".soul"), run, gitSoul, settled };
}
