import { stringify } from "smol-toml";
import { type Block, cut, type Document, render, type Start } from "./blocks.ts";
import { outlineOf } from "./sections.ts";
import { changedFields, parseSpark, type Spark } from "./spark.ts";

const STRING = /"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'/;
const TOKEN = new RegExp(`${STRING.source}|#.*|\\n|[^\\s]`, "g");
const VALUE = new RegExp(`(=[ \\t]*)(?:${STRING.source})`);

/** Cuts valid TOML into its statements, because smol-toml drops comments when it writes. */
export function parseStatements(toml: string): Document {
  const starts: Start[] = [];
  let outline = outlineOf([]);
  let depth = 0;
  let lineStart: number | undefined = toml.startsWith("\uFEFF") ? 1 : 0;
  const read: Start["read"] = (source) => {
    const text = source.trim();
    if (text.startsWith("#")) return { kind: "comment", key: text, text, outline };
    if (text.startsWith("[")) {
      outline = outlineOf([{ depth: 1, text }]);
      return { kind: "heading", key: text, text, outline };
    }
    const key = text.slice(0, text.indexOf("=")).replace(/[\s"']/g, "");
    return { kind: "field", key: outline.section + key, text, outline };
  };
  for (const { 0: token, index } of toml.matchAll(TOKEN)) {
    if (token === "\n") {
      if (depth === 0) lineStart = index + 1;
      continue;
    }
    if (lineStart !== undefined) starts.push({ offset: lineStart, read });
    lineStart = undefined;
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
  }
  return cut(toml, starts);
}

/** Writes the fields of `spark` into `toml`, keeping its comments, order and other keys. */
export function writeSpark(toml: string, spark: Spark): string {
  const document = parseStatements(toml);
  const blocks = [...document.blocks];
  for (const key of changedFields(parseSpark(toml).spark, spark)) {
    const line = stringify({ [key]: spark[key]?.trim().toWellFormed() }).trimEnd();
    const index = blocks.findIndex((block) => block.key === key);
    const field = blocks[index];
    if (field) {
      const value = line.slice(`${key} = `.length);
      blocks[index] = {
        ...field,
        source: field.source.replace(VALUE, (_, equals: string) => equals + value),
      };
    } else {
      blocks.splice(endOfRoot(blocks), 0, {
        kind: "field",
        key,
        text: line,
        source: line,
        outline: outlineOf([]),
      });
    }
  }
  return render({ ...document, blocks, tail: document.blocks.length ? document.tail : document.eol });
}

/** After the last top-level field: a key placed under a `[table]` would belong to that table. */
function endOfRoot(blocks: Block[]): number {
  const afterFields = blocks.findLastIndex(({ kind, outline }) => kind === "field" && !outline.section) + 1;
  return afterFields || blocks.findLastIndex(({ outline }) => !outline.section) + 1;
}
