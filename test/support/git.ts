import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Runs stock git, and throws if it fails. */
export function git(dir, ...args) {
  return execFileSync("git", ["-C", dir, ...args], {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 30,
  }).trimEnd();
}

export function tryGit(dir, ...args) {
  return spawnSync("git", ["-C", dir, ...args], { encoding: "utf8" });
}

/** Newest first. */
export function subjects(dir) {
  return git(dir, "log", "--format=%s").split("\n");
}

/** Throws unless `git status` is clean and `git fsck --strict` passes. */
export function checkClean(dir) {
  git(dir, "fsck", "--strict", "--no-dangling");
  const status = git(dir, "status", "--porcelain");
  if (status) throw new Error(`The working tree isn't clean:\n${status}`);
}

/** The content of every file and every git object, reachable or not, but for the merge driver's code. */
export function everythingIn(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const contents = files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8"));
  const driver = readFileSync(join(import.meta.dirname, "../../dist/merge-driver.cjs"), "utf8");
  return [
    git(dir, "cat-file", "--batch-all-objects", "--batch"),
    ...contents.filter((text) => text !== driver),
  ].join("\n");
}
