import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { openSouls } from "git-soul";
import { afterEach, expect, test, vi } from "vitest";
import { CLI, cli } from "./support/cli.ts";
import { filesIn } from "./support/files.ts";
import { checkClean, git, subjects, tryGit } from "./support/git.ts";
import { newSoul, tempDir } from "./support/soul.ts";

// Stock `git revert` works wherever a soul ends up.

afterEach(() => vi.unstubAllEnvs());

const ENTRIES = ["One", "Two", "Three"];

async function threeEntries() {
  const made = await newSoul();
  for (const text of ENTRIES) await made.soul.remember(text);
  return made;
}

/** Reverts the middle entry, on which git's own merge conflicts. */
function revertsCleanly(dir) {
  const { status } = tryGit(dir, "revert", "--no-edit", ":/^remember: Two");
  if (status) git(dir, "revert", "--abort");
  return !status && fs.readFileSync(join(dir, "SOUL.md"), "utf8").includes("- One\n- Three\n");
}

function cloneOf(dir) {
  const clone = tempDir();
  git(clone, "clone", dir, ".");
  return clone;
}

/** A home with nothing in it but a git configuration, for both the command and git. */
function newHome(config = "[alias]\n\tst = status\n") {
  const home = join(tempDir(), `it's 100%A "$mine"`);
  fs.mkdirSync(home);
  fs.writeFileSync(join(home, ".gitconfig"), config);
  vi.stubEnv("HOME", home);
  for (const name of ["GIT_CONFIG_GLOBAL", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, undefined);
  return home;
}

test.each(["cjs", "esm"])(
  "a soul made by a bundle (%s) reverts after the app is gone and the soul has moved",
  (format) => {
    const [app, moved] = [tempDir(), join(tempDir(), "moved")];
    const outfile = join(app, format === "cjs" ? "app.cjs" : "app.mjs");
    const contents = `import { openSoul } from ${JSON.stringify(join(CLI, "../index.js"))};
    openSoul(".soul").then(async (soul) => { for (const text of ${JSON.stringify(ENTRIES)}) await soul.remember(text); });`;
    const esmBanner =
      'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';
    const banner = { js: format === "esm" ? esmBanner : "" };
    buildSync({
      stdin: { contents, resolveDir: app },
      bundle: true,
      platform: "node",
      format,
      banner,
      outfile,
    });
    execFileSync(process.execPath, [outfile], { cwd: app });
    fs.renameSync(join(app, ".soul"), moved);
    fs.rmSync(outfile);
    expect(revertsCleanly(moved)).toBe(true);
    checkClean(moved);
  },
);

test("the driver outlasts the Node that registered it, and serves a linked worktree", async () => {
  const { dir, read, write } = await threeEntries();
  expect(read(".git/config")).toContain(process.execPath);
  write(".git/config", read(".git/config").replace(process.execPath, "/gone/v18/node"));
  const worktree = join(tempDir(), "worktree");
  git(dir, "worktree", "add", worktree);
  expect([revertsCleanly(dir), revertsCleanly(worktree)]).toEqual([true, true]);
});

test("opening a soul replaces a driver that is out of date or damaged", async () => {
  const { dir, open, write } = await threeEntries();
  write(".git/soul/merge-driver.cjs", "throw 1");
  expect(revertsCleanly(dir)).toBe(false);
  await open();
  expect(revertsCleanly(dir)).toBe(true);
});

test("an app's users share one copy of the driver, which outlasts any of them", async () => {
  const souls = await openSouls(tempDir());
  const [, bob] = [await souls.get("ann"), await souls.get("bob")];
  expect(fs.statSync(join(bob.dir, ".git/soul/merge-driver.cjs")).nlink).toBe(2);
  await souls.delete("ann");
  for (const text of ENTRIES) await bob.remember(text);
  expect(revertsCleanly(bob.dir)).toBe(true);
});

test("setup says what it will change, asks, makes every clone revert, and can be undone", async () => {
  const { dir } = await threeEntries();
  const home = newHome();
  // Undoing keeps the soul that setup would create.
  await cli(home, ["init"]);
  const before = filesIn(home);
  expect(revertsCleanly(cloneOf(dir))).toBe(false);

  const unanswered = await cli(home, ["setup"]);
  expect(unanswered).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  expect(unanswered.stdout).toMatch(/git-soul\/merge-driver\.cjs[\s\S]*merge\.soul\.driver/);
  expect((await cli(home, ["setup"], { input: "\n" })).status).toBe(1);
  expect(filesIn(home)).toEqual(before);

  expect((await cli(home, ["setup"], { input: "y\n" })).status).toBe(0);
  expect(unanswered.stdout).toContain(git(home, "config", "merge.soul.driver"));
  expect(revertsCleanly(cloneOf(dir))).toBe(true);
  expect((await cli(home, ["setup"])).stdout).toContain("set up already");

  await cli(home, ["setup", "--undo", "--yes"]);
  expect(filesIn(home)).toEqual(before);
  expect((await cli(home, ["setup", "--undo"])).stdout).toContain("nothing to undo");
});

test("setup leaves alone a driver that the user chose", async () => {
  const home = newHome('[merge "soul"]\n\tdriver = my-own %A\n');
  const before = filesIn(home);
  expect((await cli(home, ["setup", "--yes"])).status).toBe(4);
  expect((await cli(home, ["setup", "--undo", "--yes"])).status).toBe(0);
  expect(filesIn(home)).toEqual(before);
});

test("git runs no code that came with a clone", async () => {
  const { dir, write } = await threeEntries();
  const mark = join(tempDir(), "ran");
  const code = `#!/usr/bin/env node\nrequire("node:fs").writeFileSync(${JSON.stringify(mark)}, "");`;
  const packages = ["esprima", "buffer", "markdown-it"].map((name) => `node_modules/${name}/index.js`);
  for (const path of [
    "node",
    "merge-driver.cjs",
    "soul/merge-driver.cjs",
    "data/git-soul/merge-driver.cjs",
    ...packages,
  ]) {
    write(path, code);
    fs.chmodSync(join(dir, path), 0o755);
  }
  git(dir, "add", "-A");
  git(dir, "commit", "-m", "Add some files");
  const [bySetup, byOpening] = [cloneOf(dir), cloneOf(dir)];
  await cli(newHome(), ["setup", "--yes"], { env: { XDG_DATA_HOME: "data" } });
  await cli(byOpening, ["init"]);
  expect([revertsCleanly(bySetup), revertsCleanly(byOpening)]).toEqual([true, true]);
  expect(fs.existsSync(mark)).toBe(false);
});

test.each([
  ["none", undefined, "/spark.toml merge=soul\n/SOUL.md merge=soul\n"],
  ["its own", "*.png binary", "*.png binary\n/spark.toml merge=soul\n/SOUL.md merge=soul\n"],
])(
  "an older soul whose .gitattributes is %s gets the lines in a commit of their own",
  async (_, own, expected) => {
    const { soul, dir, read, remove, write } = await newSoul();
    if (own) write(".gitattributes", own);
    else remove(".gitattributes");
    git(dir, "commit", "-am", "As version 0.1 left it");
    await soul.remember("One");
    expect(subjects(dir).slice(0, 2)).toEqual(["remember: One", "init: Name the merge driver for clones"]);
    git(dir, "revert", "--no-edit", "HEAD");
    expect(read(".gitattributes")).toBe(expected);
    checkClean(dir);
  },
);
