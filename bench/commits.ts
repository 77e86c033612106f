// Ending a session, beside the git command making the same commits as durably.
import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "../test/support/git.ts";
import { addition, newFact, profileOf, soulWith, startSession } from "./fixtures.ts";
import { medians, printTable, ratio, time } from "./measure.ts";
import { mastra } from "./peers.ts";

const ENTRIES = 40;
const rows: string[][] = [];
for (const count of [3, 1]) {
  const [soul, { dir }] = [await soulWith(ENTRIES), await soulWith(ENTRIES)];
  const memories = Array.from({ length: ENTRIES }, newFact);
  writeFileSync(join(dir, "SOUL.md"), profileOf(memories));
  const workingMemory = await mastra(memories);
  const commitWithGit = (text: string): void => {
    appendFileSync(join(dir, "SOUL.md"), `- ${text}\n`);
    git(dir, "-c", "core.fsync=all", "-c", "maintenance.auto=false", "commit", "-qam", text);
  };

  const facts = (): string[] => Array.from({ length: count }, newFact);
  const times = await medians(
    {
      ours: { before: () => startSession(soul, facts().map(addition)), run: (end: () => unknown) => end() },
      git: () => facts().forEach(commitWithGit),
      spawning: () => execFileSync("true"),
      mastra: () => workingMemory.write([...memories, ...facts()]),
    },
    30,
  );
  // Starting a program from this large process is slow, and isn't git's cost.
  const gitAlone = times.git - count * times.spawning;
  const byGit = `${time(gitAlone)} (${ratio(gitAlone, times.ours)})`;
  rows.push([String(count), time(times.ours), byGit, time(times.mastra)]);
  await soul.close();
}
printTable(["Insights", "`end()`", "`git commit` for each", "Mastra, with no history"], rows);
