import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newDeveloper, newMachineWith } from "./support/agents.ts";
import { CLI } from "./support/cli.ts";
import { git, subjects } from "./support/git.ts";
import { newMachine } from "./support/machine.ts";
import { newSoul, tempDir } from "./support/soul.ts";

const read = (path) => readFileSync(path, "utf8");
const hooksOf = (path, event) => JSON.parse(read(path)).hooks[event].flatMap(({ hooks }) => hooks);

function newProject(settings) {
  const machine = newMachine();
  const path = join(machine.project, ".claude/settings.local.json");
  git(machine.project, "init");
  if (settings !== undefined) {
    mkdirSync(join(machine.project, ".claude"));
    writeFileSync(path, settings);
  }
  return { ...machine, path };
}

test("a project install gives git nothing to commit, and its hook runs whatever the soul's path", async () => {
  const { gitSoul, run, project, root, path } = newProject();
  const dir = join(root, `it's a "$soul"`);
  await gitSoul(["-C", dir, "hook", "install"]);
  expect(git(project, "status", "--porcelain")).toBe("");
  const [{ command }] = hooksOf(path, "SessionStart");
  expect((await run("/bin/sh", ["-c", command], { input: "{}" })).stdout).toContain("# Onboarding");
  expect(existsSync(join(dir, "SOUL.md"))).toBe(true);
});

test("installing again replaces the hooks, and uninstalling leaves the other settings as they were", async () => {
  const theirs = { type: "command", command: "say hello" };
  const settings = {
    model: "opus",
    hooks: { SessionStart: [{ matcher: "startup", hooks: [theirs] }], Stop: [] },
  };
  const before = `${JSON.stringify(settings, null, "\t")}\n`;
  const { gitSoul, path } = newProject(before);
  await gitSoul(["hook", "install"]);
  const installed = read(path);
  // As version 0.1 wrote them.
  const earlier = '"/old/node", "args": ["/old/dist/cli.js", "hook", "$1", "-C", "/old/.soul"]';
  writeFileSync(path, installed.replace(/"\/bin\/sh .* (session-\w+) .*"/g, earlier));
  expect(read(path)).not.toBe(installed);
  await gitSoul(["hook", "install"]);
  expect(read(path)).toBe(installed);
  expect(hooksOf(path, "SessionStart")).toEqual([theirs, expect.anything()]);
  expect(hooksOf(path, "SessionEnd")).toHaveLength(1);
  await gitSoul(["hook", "uninstall"]);
  await gitSoul(["hook", "uninstall"]);
  expect(read(path)).toBe(before);
});

test("--user follows CLAUDE_CONFIG_DIR, or else the home folder, and keeps a link to dotfiles", async () => {
  const { gitSoul, home, env } = newMachine();
  const [link, dotfile] = [join(env.CLAUDE_CONFIG_DIR, "settings.json"), join(home, "dotfile.json")];
  writeFileSync(dotfile, "{}\n");
  symlinkSync(dotfile, link);
  await gitSoul(["hook", "install", "--user"]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(hooksOf(dotfile, "SessionEnd")).toHaveLength(1);
  await gitSoul(["hook", "uninstall", "--user"]);
  expect(read(dotfile)).toBe("{}\n");

  await gitSoul(["hook", "install", "--user"], { CLAUDE_CONFIG_DIR: "" });
  expect(hooksOf(join(home, ".claude/settings.json"), "SessionEnd")).toHaveLength(1);
});

test.each(['{"model": "opus",}', "[]", '{"hooks": {"SessionEnd": {}}}'])(
  "%s is refused and left alone",
  async (text) => {
    const { gitSoul, path } = newProject(text);
    await expect(gitSoul(["hook", "install"])).rejects.toThrow("left alone");
    expect(read(path)).toBe(text);
  },
);

test("a settings file that git tracks is refused", async () => {
  const { gitSoul, project, path } = newProject("{}");
  git(project, "add", "--force", path);
  await expect(gitSoul(["hook", "install"])).rejects.toThrow("git rm --cached");
  expect(read(path)).toBe("{}");
});

test("setup connects only what is installed, shows it first, and is undone to the byte", async () => {
  const { gitSoul, home } = newMachineWith("gemini");
  const path = join(home, ".gemini/settings.json");
  const before = '\uFEFF{\r\n    // Mine\r\n    "ui": {\r\n        "theme": "dark"\r\n    }\r\n}\r\n';
  mkdirSync(join(home, ".gemini"));
  writeFileSync(path, before);
  const { stdout } = await gitSoul(["setup"], { input: "n\n" }).catch((refused) => refused);
  expect(stdout).toMatch(/Create a soul[\s\S]*BeforeAgent: /);
  expect([read(path), existsSync(join(home, ".soul"))]).toEqual([before, false]);

  await gitSoul(["setup", "--yes"]);
  expect(read(path)).toMatch(/\/\/ Mine[\s\S]*BeforeAgent/);
  expect(existsSync(join(home, ".codex"))).toBe(false);
  expect((await gitSoul(["setup"])).stdout).toContain("set up already");
  await gitSoul(["setup", "--undo", "--yes"]);
  expect([read(path), readdirSync(join(home, ".gemini"))]).toEqual([before, ["settings.json"]]);
  expect(existsSync(join(home, ".soul/SOUL.md"))).toBe(true);
});

test("other hooks and comments in the same lists survive a setup and its undoing, however they are laid out", async () => {
  const { gitSoul, home } = newMachineWith("gemini");
  const path = join(home, ".gemini/settings.json");
  const theirs = '{"hooks":[{"command":"theirs"}]}';
  const ours = '{"command":"node /old/hook.js prompt -C /old"}';
  const mixed = `[{"hooks":[${ours},{"command":"theirs"},${ours}]},{"hooks":[${ours}]}]`;
  const settings = (prompt) =>
    `{"hooks":{"SessionStart":[/*before*/${theirs}/*after*/],"BeforeAgent":${prompt}}}`;
  mkdirSync(join(home, ".gemini"));
  for (const steps of [[[], ["--undo"]], [["--undo"]]]) {
    writeFileSync(path, settings(mixed));
    for (const step of steps) await gitSoul(["setup", "--yes", ...step]);
    expect(read(path).replace(/\s/g, "")).toBe(settings(`[${theirs}]`));
  }
});

test("setup clones a soul, and a clone that fails changes nothing", async () => {
  const { gitSoul, home, root } = newMachineWith("codex");
  const { soul, dir } = await newSoul();
  await soul.remember("Likes tea");
  const remote = join(root, "soul.git");
  await expect(gitSoul(["setup", "--yes", remote])).rejects.toThrow();
  expect(readdirSync(home)).toEqual(["claude"]);

  git(root, "clone", "--bare", dir, remote);
  await gitSoul(["setup", "--yes", remote]);
  expect(subjects(join(home, ".soul"))).toEqual(subjects(dir));
  expect((await gitSoul(["setup", remote])).stdout).toContain("set up already");
  await expect(gitSoul(["setup", "--yes", dir])).rejects.toThrow("another remote");
});

test("the hooks outlast an upgrade that moves Node, and then this package", async () => {
  const { chat, home, bin } = await newDeveloper();
  const launcher = join(home, ".codex/git-soul.sh");
  symlinkSync(process.execPath, join(bin, "node"));
  writeFileSync(launcher, read(launcher).replace(/^node=.*/m, "node=/gone/node"));
  expect(await chat("codex").start()).toContain("# Onboarding");
  writeFileSync(join(bin, "git-soul"), `#!/bin/sh\nexec node '${CLI}' "$@"`, { mode: 0o755 });
  writeFileSync(launcher, read(launcher).replace(/^hook=.*/m, "hook=/gone/hook.js"));
  expect(await chat("codex").start()).toContain("# Onboarding");
  // Other codes would have the client drop the person's message.
  rmSync(launcher);
  await expect(chat("codex").prompt("Hello")).rejects.toMatchObject({ code: 1 });
});

test("with hooks for the user and for the project, only the project's speak", async () => {
  const { chat, gitSoul, run, project, dir } = await newDeveloper();
  for (const soul of [dir, ".soul"]) {
    await gitSoul(["-C", soul, "hook", "install"]);
    const [{ command }] = hooksOf(join(project, ".claude/settings.local.json"), "SessionStart");
    expect((await run("/bin/sh", ["-c", command], { input: "{}" })).stdout).toContain("# Onboarding");
    expect(await chat("claude").start()).toBe("");
  }
  expect(await chat("claude", tempDir()).start()).toContain("# Onboarding");
});

test("the command finds the nearest soul, and then the one in the home folder", async () => {
  const { gitSoul, project, dir } = await newDeveloper();
  const cwd = join(project, "src");
  mkdirSync(cwd);
  await gitSoul(["remember", "Likes tea"], { cwd });
  await gitSoul(["init"]);
  await gitSoul(["remember", "Cycles"], { cwd });
  expect([subjects(dir)[0], subjects(join(project, ".soul"))[0]]).toEqual([
    "remember: Likes tea",
    "remember: Cycles",
  ]);
});

test("with no soul of their own, a person reads the one that the project tracks, and writes to a new one", async () => {
  const { gitSoul, project, home } = newProject();
  mkdirSync(join(project, ".soul"));
  writeFileSync(join(project, ".soul/SOUL.md"), "- Reviews every change\n");
  git(project, "add", ".");
  expect((await gitSoul(["prompt"])).stdout).toContain("Reviews every change");
  expect((await gitSoul(["status"])).stdout).toContain("1 entry");
  await gitSoul(["remember", "Likes tea"]);
  expect(readdirSync(join(project, ".soul"))).toEqual(["SOUL.md"]);
  expect(subjects(join(home, ".soul"))[0]).toBe("remember: Likes tea");
});

test("status says which agents are connected, when each learned, and what stops one", async () => {
  const { gitSoul, converse, home } = await newDeveloper();
  const status = (...args) => gitSoul(["status", ...args]).catch((failed) => failed);
  await converse("claude", "Remember: Likes tea");
  writeFileSync(join(home, "reply"), JSON.stringify({ error: { message: "Out of quota" } }));
  await converse("gemini", "Remember: Cycles");
  const { stdout, code } = await status();
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /Claude Code +connected, and last learned on \d{4}-.*\nCodex +connected.*\n.*until you trust/,
  );
  expect(stdout).toMatch(/Gemini CLI +connected, and has learned nothing yet\n.*Out of quota/);

  rmSync(join(home, "reply"));
  await converse("gemini", "Hello");
  rmSync(join(home, "claude/git-soul.sh"));
  rmSync(join(home, ".codex/hooks.json"));
  expect(JSON.parse((await status("--json")).stdout).agents).toMatchObject([
    { connected: true, problems: [expect.stringContaining("can't find git-soul")] },
    { connected: false, problems: [] },
    { connected: true, lastLearned: expect.any(String), problems: [] },
  ]);
});
