// The programs that Claude Code and git wait for, as whole processes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, newDir, newFact, node, profileOf, soulWith } from "./fixtures.ts";
import { medians, printTable, ratio, time } from "./measure.ts";

const HOOK = join(CLI, "../hook.js");
const { dir } = await soulWith(40);
const files = newDir();
// With no transcript, the worker that SessionEnd starts has nothing to ask a model.
const input = JSON.stringify({ session_id: "bench", transcript_path: join(files, "none.jsonl"), cwd: files });
process.env.GIT_SOUL_LEARN = "1";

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
    // The wait lets the last round's worker finish.
    bare: { before: () => sleep(200), run: () => node(["-e", "0"]) },
    "SessionStart hook": () => node([HOOK, "session-start", "-C", dir], input),
    "Merge driver": {
      before: writeVersions,
      run: (paths: string[]) => node([join(CLI, "../merge-driver.cjs"), ...paths, "SOUL.md"]),
    },
    "SessionEnd hook": () => node([HOOK, "session-end", "-C", dir], input),
  },
  40,
);
printTable(
  ["Process", "Time", "`node -e 0`", "Ratio"],
  Object.entries(ours).map(([name, ms]) => [name, time(ms), time(bare), ratio(ms, bare)]),
);
