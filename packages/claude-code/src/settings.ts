import fs from "node:fs";
import { SoulError } from "@git-soul/core";
import { readText, writeAtomic } from "@git-soul/core/internal";
import * as v from "valibot";

export type Hook = { type?: string; command?: string; args?: unknown };
export type Group = { hooks: Hook[] };
export type Settings = { hooks?: Record<string, Group[]> };

export const EVENTS = { SessionStart: "session-start", SessionEnd: "session-end" } as const;

/** Valibot takes a list for an object, and these files must not. */
const notAList = v.custom((value) => !Array.isArray(value));
const groups = v.optional(v.array(v.looseObject({ hooks: v.array(v.looseObject({})) })));
const hooks = v.pipe(notAList, v.looseObject({ SessionStart: groups, SessionEnd: groups }));
const SETTINGS = v.pipe(notAList, v.looseObject({ hooks: v.optional(hooks) }));

/** Rewrites a settings file if `edit` changes it, keeping its indentation, its mode and any link to it. */
export function editSettings(path: string, edit: (settings: Settings) => void): boolean {
  const text = readText(fs, path);
  const settings = parse(path, text);
  const before = JSON.stringify(settings);
  edit(settings);
  if (JSON.stringify(settings) === before) return false;

  const content = `${JSON.stringify(settings, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
  if (fs.existsSync(path)) writeAtomic(fs, fs.realpathSync(path), content);
  else writeAtomic(fs, path, content, { mode: 0o600 });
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
  if (!v.is(SETTINGS, settings)) throw refuse("doesn't have the shape of Claude Code's settings");
  return settings as Settings;
}
