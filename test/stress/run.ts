import "../support/setup.ts";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { besideGit } from "./beside-git.ts";
import { disk } from "./disk.ts";
import { FAULTS, faults, STARTS } from "./faults.ts";
import { kills } from "./kills.ts";
import { alone, writeFromCalls, writeFromProcesses } from "./writers.ts";

// Usage: pnpm stress [--quick] [scenario ...]. Each throws if a guarantee is broken, and returns its figures.

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" } },
  allowPositionals: true,
});
const shrink = values.quick ? 25 : 1;

const PROCESSES = { processes: 8, changes: 100 / shrink };
const CALLS = { calls: 200 / shrink };
const KILLS = { count: 250 / shrink };
const DISK = { changes: 10_000 / shrink };

const SCENARIOS = {
  processes: (dir) => alone(dir, writeFromProcesses, PROCESSES),
  calls: (dir) => alone(dir, writeFromCalls, CALLS),
  "processes-beside-git": (dir) => besideGit(dir, writeFromProcesses, PROCESSES),
  "calls-beside-git": (dir) => besideGit(dir, writeFromCalls, CALLS),
  kills: (dir) => Promise.all([1, 2, 3, 4].map((seed) => kills(join(dir, `${seed}`), { ...KILLS, seed }))),
  faults: everyFault,
  "disk-small": (dir) => disk(dir, { ...DISK, profile: "small" }),
  "disk-growing": (dir) => disk(dir, { ...DISK, profile: "growing" }),
  "disk-without-git": (dir) => disk(dir, { ...DISK, profile: "small", hasGit: false }),
};

async function everyFault(dir) {
  const steps = {};
  for (const fault of Object.keys(FAULTS)) {
    for (const start of Object.keys(STARTS)) {
      const name = `${fault}, from ${start}`;
      steps[name] = (await faults(join(dir, name), { fault, start, stride: shrink })).steps;
    }
  }
  return steps;
}

const names = positionals.length ? positionals : Object.keys(SCENARIOS);
const unknown = names.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown) {
  console.error(`There is no scenario "${unknown}". Choose from: ${Object.keys(SCENARIOS).join(", ")}.`);
  process.exit(2);
}

for (const name of names) {
  const dir = mkdtempSync(join(tmpdir(), "git-soul-stress-"));
  const started = performance.now();
  try {
    const figures = await SCENARIOS[name](dir);
    console.log(`${name}: passed in ${Math.round((performance.now() - started) / 1000)} s`, figures);
    rmSync(dir, { recursive: true });
  } catch (error) {
    console.error(`${name}: FAILED. The repository is kept in ${dir}\n`, error);
    process.exitCode = 1;
  }
}
