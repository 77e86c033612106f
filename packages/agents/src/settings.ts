// A client's settings file, which is the user's: whatever isn't one of our hooks stays as it was written.

import fs from "node:fs";
import { SoulError } from "@git-soul/core";
import { readText, writeAtomic } from "@git-soul/core/internal";
import {
  applyEdits,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type Node,
  type ParseError,
  parse,
  parseTree,
} from "jsonc-parser";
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
  const { hooks = {} } = readSettings(client, path);
  const [, bom = "", original = ""] = /^(\uFEFF?)([\s\S]*)/.exec(textOf(path)) ?? [];
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  let text = original;
  const set = (keys: JSONPath, value: unknown): void => {
    text = applyEdits(text, modify(text, keys, value, { formattingOptions }));
  };
  /** It also removes the lists and objects that held nothing else. */
  const remove = (keys: JSONPath): void => {
    const outer = keys.slice(0, -1);
    const { type, children = [] } = findNodeAtLocation(parseTree(text) as Node, outer) as Node;
    const isGroup = typeof outer.at(-1) === "number";
    if (isGroup || (outer.length && children.length === 1)) remove(outer);
    // The library leaves part of a list's last item behind if the list is on one line.
    else if (type === "array" && keys.at(-1) === children.length - 1) {
      const [from, to] = children.slice(-2).map(({ offset, length }) => offset + length);
      text = text.slice(0, from) + text.slice(to);
    } else set(keys, undefined);
  };

  for (const event of Object.values(client.events)) {
    const handler = wanted[event];
    const places = (hooks[event] ?? []).flatMap((group, index) =>
      group.hooks.flatMap((each, inner) => (isOurs(each) ? [["hooks", event, index, "hooks", inner]] : [])),
    );
    for (const place of places.slice(handler ? 1 : 0).reverse()) remove(place);
    // Ours keeps its place, since Codex trusts each hook by its place.
    if (handler && places[0]) set(places[0], handler);
    else if (handler) set(["hooks", event, -1], { hooks: [handler] });
  }
  const content = bom + text.replace(/^\{\s+\}/, "{}");
  if (!fs.existsSync(path)) writeAtomic(fs, path, content, { mode: 0o600 });
  else if (content.trim() === "{}" && !fs.lstatSync(path).isSymbolicLink()) fs.rmSync(path);
  else writeAtomic(fs, fs.realpathSync(path), content);
}

function textOf(path: string): string {
  const text = readText(fs, path);
  return text.trim() ? text : "{}\n";
}
