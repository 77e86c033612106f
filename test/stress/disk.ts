import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { git } from "../support/git.ts";
import { checkSettled, runScript } from "./judge.ts";

const MOST_MEGABYTES = 20;

/** Measures the folder, in allocated blocks, after `changes` changes with no attention from anyone. */
export async function disk(dir, { changes, profile, hasGit = true }) {
  const env = hasGit ? process.env : { ...process.env, PATH: dir };
  await runScript("changer.js", [dir, changes, profile], { env });
  const megabytes = (Number.parseInt(execFileSync("du", ["-sk", dir]).toString(), 10) * 1024) / 1e6;
  const counts = git(dir, "count-objects", "-v");
  const [looseObjects, packs] = [/^count: (\d+)/m, /^packs: (\d+)/m].map((line) =>
    Number(line.exec(counts)[1]),
  );

  assert.equal(Number(git(dir, "rev-list", "--count", "HEAD")), changes + 1);
  checkSettled(dir);
  if (hasGit) assert.ok(megabytes <= MOST_MEGABYTES, `${megabytes} MB`);
  return { changes, megabytes: Number(megabytes.toFixed(1)), looseObjects, packs };
}
