import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { CLI, cli, cliJson } from "./support/cli.ts";
import { learn } from "./support/erasure.ts";
import { checkClean, git, subjects, tryGit } from "./support/git.ts";
import { newSoul, teach, tempDir } from "./support/soul.ts";

test("finds the soul in .soul, in the current folder, or by -C on either side of the command", async () => {
  const project = tempDir();
  const dir = join(project, ".soul");
  expect((await cli(project, ["init", "--callsign", "Nova"])).stdout).toContain(dir);
  writeFileSync(join(project, "SOUL.md"), "The project's own.");
  await cli(project, ["remember", "Likes", "tea"]);
  await cli(tempDir(), ["-C", dir, "remember", "Swims"]);
  await cli(tempDir(), ["remember", "Never force-pushes", "-s", "Boundaries", "-C", dir]);
  expect(subjects(dir).slice(0, 3)).toEqual(
    ["Never force-pushes", "Swims", "Likes tea"].map((entry) => `remember: ${entry}`),
  );

  const bin = tempDir();
  writeFileSync(join(bin, "git-soul"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`, {
    mode: 0o755,
  });
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  const { stdout } = spawnSync("git", ["-C", ".soul", "soul", "prompt"], {
    cwd: project,
    env,
    encoding: "utf8",
  });
  expect(stdout).toMatch(/^You are Nova\.[\s\S]*Boundaries\s+- Never force-pushes/);
  checkClean(dir);
});

test("a command that adds nothing creates no soul, and says how to make one", async () => {
  const folder = tempDir();
  const commands = "status,log,prompt,review,prune,timeline,why x,revert x,forget xy,export x".split(",");
  for (const command of commands) {
    const { status, stderr } = await cli(folder, command.split(" "));
    expect([command, status, stderr]).toEqual([command, 3, expect.stringContaining("git soul init")]);
  }
  expect((await cli(folder, ["import", "missing.json"])).status).toBe(3);
  expect(readdirSync(folder)).toEqual([]);
});

test("a command in a subfolder uses the soul above it, but init makes its own", async () => {
  const project = tempDir();
  const folder = join(project, "src/lib");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(project, "src/SOUL.md"), "Some other tool's file.");
  await cli(project, ["init"]);
  await cli(folder, ["remember", "Indents with tabs"]);
  expect(readdirSync(folder)).toEqual([]);
  expect(subjects(join(project, ".soul"))[0]).toBe("remember: Indents with tabs");
  expect((await cliJson(join(project, ".soul/.records"), "status")).entries).toBe(1);
  await cli(folder, ["init"]);
  expect(readdirSync(folder)).toEqual([".soul"]);
});

test("a remember or import that fails leaves no new soul behind", async () => {
  const [folder, broken] = [tempDir(), join(tempDir(), "broken.json")];
  writeFileSync(broken, '{"git-soul": 1, "SOUL.md": 7}');
  for (const args of [
    ["remember", " "],
    ["remember", "x".repeat(3000)],
    ["-C", "a/b", "import", broken],
  ])
    expect((await cli(folder, args)).status).toBeGreaterThan(0);
  expect(readdirSync(folder)).toEqual([]);
});

test("bad usage exits with 2, and help with 0", async () => {
  const folder = tempDir();
  for (const args of ["", "lgo", "log -n ten", "why", "revert", "revert x --session y", "init --class guide"])
    expect([args, (await cli(folder, args.split(" ").filter(Boolean))).status]).toEqual([args, 2]);
  expect((await cli(folder, ["lgo"])).stderr).toContain("Did you mean log?");
  expect(await cli(folder, ["hook", "-h"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/install[\s\S]*uninstall/),
  });
  expect((await cli(folder, ["--version"])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("init makes stock git revert work in a fresh clone", async () => {
  const { soul, dir } = await newSoul();
  const { learned } = await teach(soul, [learn("Uses pnpm"), learn("Likes tea"), learn("Swims")]);
  const clone = tempDir();
  git(clone, "clone", "-q", dir, ".");
  expect(tryGit(clone, "revert", "--no-edit", learned[1].commit).status).toBe(1);
  git(clone, "revert", "--abort");
  await cli(clone, ["init"]);
  git(clone, "revert", "--no-edit", learned[1].commit);
  expect(readFileSync(join(clone, "SOUL.md"), "utf8")).toContain("- Uses pnpm\n- Swims\n");
});

test("log and why show the commit, date, conversation and words", async () => {
  const { soul, dir } = await newSoul();
  const { learned } = await teach(soul, [learn("Likes tea", "tea, always"), learn("Swims")], {
    session: "s1",
  });
  await soul.revert("Swims");
  const [id, date] = git(dir, "show", "-s", "--format=%h %as", learned[0].commit).split(" ");

  expect((await cli(dir, ["log"])).stdout).toContain(`Swims (reverted)\n${id} ${date} learn: Likes tea\n`);
  expect((await cli(dir, ["log", "-v"])).stdout).toContain('"tea, always"');
  expect(await cliJson(dir, "log", "-n", "2")).toEqual(await soul.log({ limit: 2 }));
  const { stdout } = await cli(dir, ["why", "tea"]);
  for (const fact of [id, date, "s1", "scripted", '"tea, always"']) expect(stdout).toContain(fact);
  expect(await cliJson(dir, "why", "tea")).toEqual(await soul.why("tea"));
  expect((await cli(dir, ["why", "coffee"])).status).toBe(3);
});

test("status reports the budget, waiting work, proposals, the last failure and problems", async () => {
  const { soul, dir, write } = await newSoul({
    spark: { callsign: "Nova", class: "a guide" },
    review: true,
    budget: 500,
  });
  await teach(soul, [learn("Likes tea")]);
  const healthy = await cli(dir, ["status"]);
  expect(healthy.status).toBe(0);
  expect(healthy.stdout).toMatch(/Nova, a guide[\s\S]*0 of 500 tokens[\s\S]*Proposals +1\./);

  await teach(soul, [learn("Swims")], { extract: () => Promise.reject(new Error("provider is down")) });
  write("spark.toml", 'callsign = "Nova');
  const troubled = await cli(dir, ["status"]);
  expect(troubled).toMatchObject({ status: 1, stderr: "" });
  expect(troubled.stdout).toMatch(/1 conversation[\s\S]*provider is down[\s\S]*spark.toml, line 1/);
  expect(await cliJson(dir, "status")).toMatchObject({ dir, waiting: 1, proposals: 1 });
});

test("export and import carry a soul to a new folder", async () => {
  const { soul, dir, read } = await newSoul({ spark: { callsign: "Nova" } });
  await soul.remember("Likes tea");
  const device = tempDir();
  const { stdout } = await cli(device, ["-C", dir, "export", "soul.json"]);
  expect(stdout).toBe(`Wrote ${statSync(join(device, "soul.json")).size} bytes to soul.json.\n`);
  expect((await cli(device, ["import", "soul.json"])).stdout).toContain("Imported Nova");
  expect(readFileSync(join(device, ".soul/SOUL.md"), "utf8")).toBe(read("SOUL.md"));
});

test("control characters in stored text never reach the output, and a pipe gets no colour", async () => {
  const { dir, read, write } = await newSoul();
  const hostile = "Tea\x1b[2J\x1b]0;title\x07\x9b31m\u202e\x08";
  write("SOUL.md", `${read("SOUL.md")}- ${hostile}\n`);
  write("spark.toml", 'callsign = "Nova\\u001b[2J"');
  git(dir, "add", ".");
  git(dir, "commit", "-qm", hostile);
  const commands =
    "prompt,status,log -v,log --json,why tea,prune,forget tea --dry-run,timeline -o -,revert tea";
  for (const command of commands.split(",")) {
    const { stdout, stderr } = await cli(dir, command.split(" "), {
      env: { FORCE_COLOR: "1", NO_COLOR: undefined },
    });
    expect(stdout).toMatch(/Tea|Nova/);
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
  expect((await cliJson(dir, "log"))[1].subject).toBe(hostile);
});

test("a reader that closes the pipe causes no error", async () => {
  const { dir } = await newSoul();
  const child = spawn(process.execPath, [CLI, "log"], { cwd: dir });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "close")])).toEqual(["", [0, null]]);
});

test("hook install and uninstall edit Claude Code's settings, and the hooks run with -C first", async () => {
  const [project, home] = [tempDir(), tempDir()];
  const env = { HOME: home, CLAUDE_CONFIG_DIR: home };
  for (const [flags, settings] of [
    [[], join(project, ".claude/settings.local.json")],
    [["--user"], join(home, "settings.json")],
  ] as const) {
    expect((await cli(project, ["hook", "install", ...flags], { env })).stdout).toContain(settings);
    expect(readFileSync(settings, "utf8")).toContain(join(project, ".soul"));
    expect((await cli(project, ["hook", "uninstall", ...flags], { env })).stdout).toContain("Removed");
    expect((await cli(project, ["hook", "uninstall", ...flags], { env })).stdout).toContain(
      "no git-soul hooks",
    );
  }
  const { dir } = await newSoul({ spark: { callsign: "Nova" } });
  const { stdout } = await cli(project, ["-C", dir, "hook", "session-start"], { env, input: "{}" });
  expect(JSON.parse(stdout).hookSpecificOutput.additionalContext).toContain("You are Nova.");
});
