// The program that git waits for, as a whole process.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, newDir, newFact, node, profileOf } from "./fixtures.ts";
import { medians, printTable, ratio, time } from "./measure.ts";

const files = newDir();

const entries = Array.from({ length: 40 }, newFact);
function writeVersions(): string[] {
  const versions = { base: entries, ours: [...entries, newFact()], theirs: entries.slice(0, -1) };
  return Object.entries(versions).map(([name, version]) => {
    writeFileSync(join(files, name), profileOf(version));
    return join(files, name);
  });
}

const { bare, ...ours } = await medians(
  {
    bare: () => node(["-e", "0"]),
    "Merge driver": {
      before: writeVersions,
      run: (paths: string[]) => node([join(CLI, "../merge-driver.cjs"), ...paths, "SOUL.md"]),
    },
  },
  40,
);
printTable(
  ["Process", "Time", "`node -e 0`", "Ratio"],
  Object.entries(ours).map(([name, ms]) => [name, time(ms), time(bare), ratio(ms, bare)]),
);
