import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { SoulError } from "@git-soul/core";
import { hookArguments } from "./command.ts";
import { EVENTS, editSettings, type Hook, type Settings } from "./settings.ts";

/** The hooks name paths on this machine, so they stay out of the settings.json that a team shares. */
const PROJECT_SETTINGS = ".claude/settings.local.json";

export type SettingsOptions = { scope: "project" | "user"; cwd: string };
export type InstallOptions = SettingsOptions & { dir: string };

export function installHooks({ dir, scope, cwd }: InstallOptions): { settings: string } {
  const settings = settingsPath({ scope, cwd });
  if (scope === "project") keepOutOfGit(cwd);
  editSettings(settings, (content) => {
    removeOurs(content);
    content.hooks ??= {};
    for (const [event, name] of Object.entries(EVENTS)) {
      // With `args` there is no shell, so a path is only ever a path.
      const hook = {
        type: "command",
        command: process.execPath,
        args: hookArguments(name, resolve(cwd, dir)),
      };
      content.hooks[event] = [...(content.hooks[event] ?? []), { hooks: [hook] }];
    }
  });
  return { settings };
}

export function uninstallHooks(options: SettingsOptions): { settings: string; removed: boolean } {
  const settings = settingsPath(options);
  return { settings, removed: editSettings(settings, removeOurs) };
}

function settingsPath({ scope, cwd }: SettingsOptions): string {
  if (scope === "project") return resolve(cwd, PROJECT_SETTINGS);
  return resolve(cwd, process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "settings.json");
}

/** Also removes the groups and keys that held nothing else. */
function removeOurs(settings: Settings): void {
  const { hooks = {} } = settings;
  for (const event of Object.keys(EVENTS)) {
    if (!hooks[event]?.some((group) => group.hooks.some(isOurs))) continue;
    hooks[event] = hooks[event].flatMap((group) => {
      const others = group.hooks.filter((hook) => !isOurs(hook));
      return others.length || !group.hooks.length ? { ...group, hooks: others } : [];
    });
    if (!hooks[event].length) delete hooks[event];
    if (!Object.keys(hooks).length) delete settings.hooks;
  }
}

/** By shape and not by path, so that an install replaces that of a package that has since moved. */
function isOurs({ args }: Hook): boolean {
  const [script, ...rest] = Array.isArray(args) ? args : [];
  // Version 0.1 installed `cli.js hook`.
  return /^(hook\.js|cli\.js hook) session-(start|end) -C /.test(
    [basename(String(script)), ...rest].join(" "),
  );
}

/** Claude Code has git ignore the file only when it creates the file itself. */
function keepOutOfGit(cwd: string): void {
  const git = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync("git", args, { cwd, encoding: "utf8" });
    return status === 0 ? stdout.trim() : undefined;
  };
  const exclude = git("rev-parse", "--git-path", "info/exclude");
  if (!exclude || git("check-ignore", PROJECT_SETTINGS)) return;
  if (git("ls-files", PROJECT_SETTINGS)) {
    const fix = `Run \`git rm --cached ${PROJECT_SETTINGS}\`, or install with --user.`;
    throw new SoulError(
      "INVALID",
      `Git tracks ${PROJECT_SETTINGS}, and the hooks name your own paths. ${fix}`,
    );
  }
  mkdirSync(dirname(resolve(cwd, exclude)), { recursive: true });
  appendFileSync(resolve(cwd, exclude), `\n**/${PROJECT_SETTINGS}\n`);
}
