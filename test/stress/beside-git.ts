import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { openSoul } from "git-soul";
import { git } from "../support/git.ts";
import { checkReachable } from "./judge.ts";
import { checkWritten } from "./writers.ts";

/** What git says when another writer got there first. Any other failure is a fault. */
const LOST_A_RACE =
  /\.lock|cannot lock ref|unable to (write|create temporary)|failed to run pack-refs|would be overwritten|write-tree|cache tree/i;

/** Runs `write` while a person commits and reverts in one loop, and collects garbage in another. */
export async function besideGit(dir, write, size) {
  const soul = await openSoul(dir);
  const person = new Person(dir);
  let isWriting = true;
  const loop = async (step) => {
    for (let round = 0; isWriting || round < 2; round++) await step(round);
  };
  const [{ written, busy }] = await Promise.all([
    write(dir, size).finally(() => {
      isWriting = false;
    }),
    loop((round) => person.commitAndRevert(round)),
    loop(() => person.run("gc", "--quiet").then(() => sleep(500))),
  ]);

  const last = "Written after the person has finished";
  written.push({ text: last, ...(await soul.remember(last)) });
  // fsck can't run beside the packing that this write may have started.
  await soul.close();
  checkWritten(dir, written, person.reverted);
  checkReachable(dir, person.commits);
  assert.deepEqual(
    git(dir, "ls-tree", "--name-only", "HEAD")
      .match(/^note-.*/gm)
      .sort(),
    person.notes.sort(),
  );
  return { acknowledged: written.length - 1, busy, gitCommits: person.commits.length, ...person.tally };
}

/** Uses stock git, and tries again when a command fails on a lock. */
class Person {
  commits = [];
  notes = [];
  reverted = [];
  tally = {};

  constructor(dir) {
    this.dir = dir;
  }

  async commitAndRevert(round) {
    const note = `note-${round}.txt`;
    writeFileSync(join(this.dir, note), `${round}\n`);
    await this.insist("add", note);
    const commit = this.record(await this.insist("commit", "-m", `Add ${note}`));
    if (round % 2) await this.revert(commit);
    else this.notes.push(note);
    // This starts the merge driver, which takes longer than all the rest.
    if (round % 10 === 1) await this.revertAnInsight();
  }

  async revertAnInsight() {
    const newest = git(this.dir, "log", "-3", "--grep=^remember: ", "--format=%H %s").split("\n").at(-1);
    const text = newest.split("remember: ")[1];
    if (!text || this.reverted.includes(text)) return;
    await this.revert(newest.slice(0, 40));
    this.reverted.push(text);
  }

  async revert(commit) {
    let output = await this.run("revert", "--no-edit", commit);
    while (!output) {
      const isHalfDone = existsSync(join(this.dir, ".git/MERGE_MSG"));
      output = await (isHalfDone ? this.run("commit", "--no-edit") : this.run("revert", "--no-edit", commit));
    }
    this.record(output);
  }

  record(output) {
    const [, commit] = /^\[main (\w{40})\]/m.exec(output);
    this.commits.push(commit);
    return commit;
  }

  async insist(...args) {
    for (;;) {
      const output = await this.run(...args);
      if (output !== undefined) return output;
    }
  }

  /** Resolves to git's output, or to undefined if it lost a race. */
  async run(...args) {
    const count = (key) => {
      this.tally[key] = (this.tally[key] ?? 0) + 1;
    };
    count(`${args[0]} runs`);
    try {
      return (await promisify(execFile)("git", ["-C", this.dir, "-c", "core.abbrev=40", ...args])).stdout;
    } catch (error) {
      if (!LOST_A_RACE.test(error.stderr)) throw error;
      count(`${args[0]} refused`);
      await sleep(20);
    }
  }
}
