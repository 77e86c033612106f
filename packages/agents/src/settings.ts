// A client's settings file, which is the user's: whatever isn't one of our hooks stays as it was written.

import fs from "node:fs";
import { SoulError } from "@git-soul/core";
import { readText, writeAtomic } from "@git-soul/core/internal";
import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";
import * as v from "valibot";
import type { Client } from "./clients/client.ts";
import { type Handler, isOurs } from "./command.ts";

type Group = { hooks: Handler[] };
type Settings = { hooks?: Record<string, Group[]> };

/** Valibot takes a list for an object, and these files must not. */
const notAList = v.custom((value) => !Array.isArray(value));
const GROUPS = v.optional(v.array(v.looseObject({ hooks: v.array(v.looseObject({})) })));

export function readSettings(client: Client, path: string): Settings {
  const refuse = (problem: string): SoulError =>
    new SoulError("BROKEN_FILE", `${path} ${problem}, so it was left alone. Fix it, and try again.`);
  const text = textOf(path);
  if (text.includes("\0") || text.includes("\uFFFD")) throw refuse("isn't saved as UTF-8");
  const errors: ParseError[] = [];
  const settings = parse(text.replace(/^\uFEFF/, ""), errors, { disallowComments: !client.allowsComments });
  if (errors.length) throw refuse("isn't valid JSON");
  const hooks = v.pipe(notAList, v.looseObject(v.entriesFromList(Object.values(client.events), GROUPS)));
  if (!v.is(v.pipe(notAList, v.looseObject({ hooks: v.optional(hooks) })), settings))
    throw refuse(`doesn't have the shape of ${client.name}'s settings`);
  return settings as Settings;
}

export function ourHandlers({ hooks = {} }: Settings, event: string): Handler[] {
  return (hooks[event] ?? []).flatMap((group) => group.hooks).filter(isOurs);
}

/** Leaves `wanted`, by event, as our only handlers. It keeps the file's comments, indentation, mode and any link to it. */
export function writeHandlers(client: Client, path: string, wanted: Record<string, Handler>): void {
  const hooks = { ...readSettings(client, path).hooks };
  const [, bom = "", original = ""] = /^(\uFEFF?)([\s\S]*)/.exec(textOf(path)) ?? [];
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  let text = original;
  const set = (keys: string[], value: unknown): void => {
    text = applyEdits(text, modify(text, keys, value, { formattingOptions }));
  };

  for (const event of Object.values(client.events)) {
    const groups = withHandler(hooks[event] ?? [], wanted[event]);
    if (JSON.stringify(groups) === JSON.stringify(hooks[event] ?? [])) continue;
    if (!groups.length) delete hooks[event];
    else hooks[event] = groups;
    set(Object.keys(hooks).length ? ["hooks", event] : ["hooks"], hooks[event]);
  }
  const content = bom + text.replace(/^\{\s+\}/, "{}");
  if (!fs.existsSync(path)) writeAtomic(fs, path, content, { mode: 0o600 });
  else if (content.trim() === "{}" && !fs.lstatSync(path).isSymbolicLink()) fs.rmSync(path);
  else writeAtomic(fs, fs.realpathSync(path), content);
}

/** Ours keeps its place, since Codex trusts each hook by its place. A group that held nothing else goes. */
function withHandler(groups: Group[], handler: Handler | undefined): Group[] {
  const ours = groups.flatMap(({ hooks }) => hooks).find(isOurs);
  const kept = groups.flatMap((group) => {
    const hooks = group.hooks.flatMap((each) => (each === ours ? (handler ?? []) : isOurs(each) ? [] : each));
    return hooks.length || !group.hooks.length ? { ...group, hooks } : [];
  });
  return handler && !ours ? [...kept, { hooks: [handler] }] : kept;
}

function textOf(path: string): string {
  const text = readText(fs, path);
  return text.trim() ? text : "{}\n";
}
