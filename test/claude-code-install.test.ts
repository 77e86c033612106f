import { existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newMachine } from "./support/claude-code.ts";
import { git } from "./support/git.ts";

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
  const [{ command, args }] = hooksOf(path, "SessionStart");
  expect((await run(command, args, { input: "{}" })).stdout).toContain("# Onboarding");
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
  // A package that has moved, and then the hooks that version 0.1 installed.
  for (const earlier of ['/moved/hook.js"', '/dist/cli.js", "hook"']) {
    writeFileSync(path, installed.replaceAll('/dist/hook.js"', earlier));
    await gitSoul(["hook", "install"]);
    expect(read(path)).toBe(installed);
  }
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
