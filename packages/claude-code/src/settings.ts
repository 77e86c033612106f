import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { SoulError } from "@git-soul/core";

export type Hook = { type?: string; command?: string; args?: unknown };
export type Group = { hooks: Hook[] };
export type Settings = { hooks?: Record<string, Group[]> };

export const EVENTS = { SessionStart: "session-start", SessionEnd: "session-end" } as const;

/** Rewrites a settings file if `edit` changes it, keeping its indentation, its mode and any link to it. */
export function editSettings(path: string, edit: (settings: Settings) => void): boolean {
  const exists = existsSync(path);
  const text = exists ? readFileSync(path, "utf8") : "";
  const settings = parse(path, text);
  const before = JSON.stringify(settings);
  edit(settings);
  if (JSON.stringify(settings) === before) return false;

  const target = exists ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.draft`;
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? 2;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(draft, `${JSON.stringify(settings, null, indent)}\n`, {
    mode: exists ? statSync(path).mode : 0o600,
  });
  renameSync(draft, target);
  return true;
}

function parse(path: string, text: string): Settings {
  const refuse = (problem: string): SoulError =>
    new SoulError("BROKEN_FILE", `${path} ${problem}, so it was left alone. Fix it, and try again.`);
  let settings: unknown;
  try {
    settings = JSON.parse(text.trim() || "{}");
  } catch {
    // The parser's message would quote the file, which may hold keys.
    throw refuse("isn't valid JSON");
  }
  if (!isSettings(settings)) throw refuse("doesn't have the shape of Claude Code's settings");
  return settings;
}

function isSettings(value: unknown): value is Settings {
  if (!isObject(value)) return false;
  const { hooks = {} } = value;
  const isGroup = (group: unknown): boolean => isObject(group) && isListOf(group.hooks, isObject);
  return isObject(hooks) && Object.keys(EVENTS).every((event) => isListOf(hooks[event] ?? [], isGroup));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isItem);
}
