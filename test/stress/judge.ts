import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { checkClean, git, tryGit } from "../support/git.ts";

/** The entries of SOUL.md at HEAD, as stock git reads them. */
export function committedEntries(dir) {
  return Array.from(
    tryGit(dir, "show", "HEAD:SOUL.md").stdout.matchAll(/^- (.*?)\r?$/gm),
    ([, text]) => text,
  );
}

export function timesIn(entries, lesson) {
  return entries.filter((text) => text.startsWith(`${lesson}:`)).length;
}

export function checkReachable(dir, commits) {
  const history = new Set(git(dir, "rev-list", "HEAD").split("\n"));
  assert.deepEqual(
    commits.filter((commit) => !history.has(commit)),
    [],
    "Acknowledged commits are missing from history",
  );
}

/** fsck passes, the working tree and the index match HEAD, and no lock stands in git's way. */
export function checkSettled(dir) {
  checkClean(dir);
  const locks = ["index.lock", "refs/heads/main.lock"].filter((name) => existsSync(join(dir, ".git", name)));
  assert.deepEqual(locks, []);
}

export function journalFiles(dir) {
  const folder = join(dir, ".git/soul/journal");
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

/** Runs a script of this folder in a process of its own, and returns the JSON lines that it printed. */
export async function runScript(script, args, { signal, env } = {}) {
  const command = [join(import.meta.dirname, script), ...args.map(String)];
  const ended = await promisify(execFile)(process.execPath, command, { env }).catch((error) => {
    if (!signal || error.signal !== signal) throw error;
    return error;
  });
  assert.equal(ended.stderr, "");
  assert.equal(ended.signal, signal);
  return ended.stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
