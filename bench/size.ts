// What `npm install` puts on disk for each, alone in a new folder. This is the only part that needs the registry.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { newDir } from "./fixtures.ts";
import { printTable } from "./measure.ts";
import manifest from "./package.json" with { type: "json" };

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const pinned = (...names: (keyof typeof manifest.dependencies)[]): string[] =>
  names.map((name) => `${name}@${manifest.dependencies[name]}`);

const packed = newDir();
const tarball = run(packed, "npm", "pack", "--ignore-scripts", "--silent", join(import.meta.dirname, ".."));
const INSTALLS = {
  "git-soul": [join(packed, tarball.trim().split("\n").at(-1) as string)],
  Supermemory: pinned("@supermemory/tools"),
  mem0: pinned("mem0ai"),
  Mastra: pinned("@mastra/memory", "@mastra/libsql"),
};

const rows = Object.entries(INSTALLS).map(([name, specs]) => {
  const dir = newDir();
  run(dir, "npm", "install", "--prefix", dir, "--ignore-scripts", ...specs);
  const kibibytes = Number.parseInt(run(dir, "du", "-sk", "node_modules"), 10);
  const { packages } = JSON.parse(readFileSync(join(dir, "node_modules/.package-lock.json"), "utf8"));
  return [name, `${(kibibytes / 1024).toFixed(1)} MiB`, String(Object.keys(packages).length)];
});
printTable(["Installed", "Size", "Packages"], rows);
