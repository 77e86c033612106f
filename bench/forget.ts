// `git soul forget` beside `git filter-repo`, which must be on the PATH. Both run as whole processes, each on
// a fresh copy, and take the same early entry out of nearly every commit. Arguments are the numbers of entries.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Change } from "../dist/index.js";
import { git, tryGit } from "../test/support/git.ts";
import { addition, CLI, newDir, newFact, node, soulWith, startSession } from "./fixtures.ts";
import { medians, printTable, ratio, type Task, time } from "./measure.ts";

const COMMITS = 10_000;
const SECRET = "Has type 2 diabetes";

/** A soul as use leaves it, with its own packing: sessions of ten changes, and now and then a revert. */
async function grow(entries: number): Promise<string> {
  const soul = await soulWith(40);
  await soul.remember(SECRET);
  for (let session = 1; Number(git(soul.dir, "rev-list", "--count", "HEAD")) < COMMITS; session++) {
    const known = (await soul.entries()).filter(({ text }) => text !== SECRET);
    const changes = Array.from({ length: 10 }, (_, n): Change => {
      if (known.length + n < (entries * session * 10) / COMMITS) return addition();
      const [{ id }, text] = [known.at((session * 10 + n) % known.length) as { id: string }, newFact()];
      return { op: "update", id, text, evidence: text };
    });
    await startSession(soul, changes)();
    if (session % 10 === 0) await soul.revert("HEAD");
  }
  await soul.close();
  return soul.dir;
}

/** Checks each run's result before it makes the copy for the next. */
function onCopyOf(source: string, run: (dir: string) => unknown): Task<string> {
  const dir = join(newDir(), "soul");
  return {
    before() {
      if (statSync(dir, { throwIfNoEntry: false })) {
        assert.equal(git(dir, "log", "--all", "--oneline", `--grep=${SECRET}`), "");
        assert(!git(dir, "show", "HEAD:SOUL.md", "HEAD~5000:SOUL.md").includes(SECRET));
        rmSync(dir, { recursive: true });
      }
      cpSync(source, dir, { recursive: true });
      return dir;
    },
    run,
  };
}

if (tryGit(".", "filter-repo", "--version").status !== 0) {
  console.log("\n`forget` wasn't timed, because git-filter-repo isn't installed.");
  process.exit();
}
const rules = join(newDir(), "rules");
writeFileSync(rules, `${SECRET}\n`);
const replace = ["filter-repo", "--force", "--quiet", "--replace-text", rules, "--replace-message", rules];

const rows: string[][] = [];
for (const entries of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 2000]) {
  const dir = await grow(entries);
  const { ours, theirs } = await medians(
    {
      ours: onCopyOf(dir, (copy) => node([CLI, "-C", copy, "forget", "--yes", SECRET])),
      theirs: onCopyOf(dir, (copy) => execFileSync("git", ["-C", copy, ...replace], { stdio: "pipe" })),
    },
    3,
  );
  const size = `${Math.round(statSync(join(dir, "SOUL.md")).size / 1024)} KiB`;
  rows.push([entries.toLocaleString("en"), size, time(ours), time(theirs), ratio(theirs, ours)]);
}
printTable(["Entries after 10,000 commits", "SOUL.md", "`forget`", "`git filter-repo`", "Faster by"], rows);
