import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { besideGit } from "./stress/beside-git.ts";
import { intercept } from "./stress/intercept.js";
import { alone, writeFromCalls, writeFromProcesses } from "./stress/writers.ts";
import { checkClean, git } from "./support/git.ts";
import { newSoul, tempDir, texts } from "./support/soul.ts";

// `pnpm stress` runs the first three at full size.

test("processes that start on an empty folder lose nothing", async () => {
  expect(await alone(tempDir(), writeFromProcesses, { processes: 3, changes: 6 })).toEqual({
    acknowledged: 18,
  });
});

test("concurrent calls lose nothing", async () => {
  expect(await alone(tempDir(), writeFromCalls, { calls: 40 })).toEqual({ acknowledged: 40 });
});

test("beside loops of git commit, revert and gc, neither side loses a commit", async () => {
  const { acknowledged, gitCommits } = await besideGit(tempDir(), writeFromCalls, { calls: 8 });
  expect(acknowledged).toBe(8);
  expect(gitCommits).toBeGreaterThanOrEqual(3);
});

test("a lock from another container is honoured while it is fresh, and broken once its lease ends", async () => {
  const { dir, open, fs, read, write } = await newSoul();
  const lock = ".git/soul/write.lock";
  let record = "";
  let looks = 0;
  const watching = intercept({
    calls: /^readFile/,
    isFatal: (_, [path]) => path.endsWith(lock),
    strike(name, args) {
      record ||= read(lock);
      const isForeign = read(lock).includes("elsewhere");
      if (isForeign && ++looks === 20) utimesSync(join(dir, lock), new Date(0), new Date(0));
      return fs[name](...args);
    },
  });
  const soul = await open({ fs: watching });
  await soul.remember("Likes tea");
  // No process here has this id, which proves nothing about one there.
  const [notice, owner] = record.split("\n");
  const foreign = { ...JSON.parse(owner), realm: "elsewhere", instance: "", pid: 2 ** 30 };
  write(lock, `${notice}\n${JSON.stringify(foreign)}`);
  await soul.remember("Uses pnpm");
  expect(looks).toBeGreaterThanOrEqual(20);
  expect(await texts(soul)).toEqual(["Likes tea", "Uses pnpm"]);
  checkClean(dir);
});

test("loose objects are packed with no attention, even in a shallow clone set to write bitmaps", async () => {
  const origin = await newSoul();
  const { dir, open, write, remove, warnings } = await newSoul();
  remove(".");
  git(origin.dir, "clone", "--depth=1", "-c", "repack.writeBitmaps=true", `file://${origin.dir}`, dir);
  const soul = await open();
  write(".git/soul/loose-bytes", String(2 ** 30));
  await soul.remember("Likes tea");
  await soul.close();
  expect(git(dir, "count-objects")).toMatch(/^0 objects/);
  await soul.remember("Uses pnpm");
  expect(warnings).toEqual([]);
  checkClean(dir);
});
