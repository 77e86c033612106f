import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";

const ENDINGS = process.platform === "win32" ? [".exe", ".cmd"] : [""];

/** Every program of this name on the PATH, in order. */
export function onPath(program: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.flatMap((folder) => ENDINGS.map((end) => join(folder, program + end))).filter(fs.existsSync);
}

/** An editor's extension brings its own `claude`, which isn't on the PATH. It is the one that runs the hook. */
export function pathWithRunningClaude(): { PATH?: string } {
  const { CLAUDE_PID: pid = "", PATH } = process.env;
  if (!/^\d+$/.test(pid) || onPath("claude").length) return {};
  const link = `/proc/${pid}/exe`;
  const program = fs.existsSync(link)
    ? fs.realpathSync(link)
    : (spawnSync("/bin/ps", ["-o", "comm=", "-p", pid], { encoding: "utf8" }).stdout?.trim() ?? "");
  return basename(program) === "claude" ? { PATH: `${PATH}${delimiter}${dirname(program)}` } : {};
}
