import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export const CLI = join(import.meta.dirname, "../../dist/cli.js");

/** Runs the built command in `cwd`, with `input` as all that is typed. */
export async function cli(cwd, args, { input = "", env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, status };
}

export async function cliJson(cwd, ...args) {
  return JSON.parse((await cli(cwd, [...args, "--json"])).stdout);
}
