import { join, resolve } from "node:path";
import * as v from "valibot";
import { checkFile } from "../documents/check.ts";
import { FILES, type FileName, PROFILE, SPARK } from "../documents/files.ts";
import { formatLedger, mergeLedger, parseLedger } from "../documents/ledger.ts";
import { Profile } from "../documents/profile.ts";
import { parseSpark } from "../documents/spark.ts";
import { messageOf, SoulError } from "../util/errors.ts";
import type { Editor } from "./editor.ts";
import type { Store } from "./store.ts";

const FORMAT = 1;
export const LARGEST_BUNDLE: number = 16 * 1024 * 1024;

/** The identity without its history. An export is this as JSON, with `"git-soul": FORMAT`. */
type Bundle = Partial<Record<FileName | "ledger", string>>;

const NOT_OURS = `It lacks "git-soul": ${FORMAT}, so it is something else or from a newer version.`;
const notText = (name: string): string => `Its "${name}" isn't a string.`;
const ExportShape = v.object(
  {
    "git-soul": v.literal(FORMAT, NOT_OURS),
    // A soul that has no name yet has no spark to export.
    [SPARK]: v.optional(v.string(notText(SPARK))),
    [PROFILE]: v.string(notText(PROFILE)),
    ledger: v.optional(v.string(notText("ledger"))),
  },
  ({ path }) => (path?.[0].key === PROFILE ? notText(PROFILE) : NOT_OURS),
);

/** Writes the whole identity as JSON, or to a `.toml` file only the spark. */
export async function exportTo(store: Store, path: string): Promise<{ bytes: number }> {
  const { fs, dir } = store.repo;
  if (FILES.some((name) => resolve(path) === join(dir, name)))
    throw new SoulError("INVALID", `${path} is the soul's own file. Export to another, such as soul.json.`);
  const text = await (/\.toml$/i.test(path) ? store.inspect(sparkFile) : exportText(store));
  fs.writeFileSync(path, text, { mode: 0o600 });
  return { bytes: Buffer.byteLength(text) };
}

export async function exportText(store: Store): Promise<string> {
  const bundle = await store.inspect(
    (editor): Bundle => ({
      [SPARK]: editor.spark && editor.text(SPARK),
      [PROFILE]: editor.profile.text,
      ledger: formatLedger(editor.ledger),
    }),
  );
  return `${JSON.stringify({ "git-soul": FORMAT, ...bundle }, undefined, 2)}\n`;
}

function sparkFile(editor: Editor): string {
  if (editor.spark) return editor.text(SPARK);
  throw new SoulError(
    "NOT_FOUND",
    "This soul has no spark to export yet. For its profile, export to soul.json.",
  );
}

/** Whether a file is meant as an export or a spark, even a broken one. */
export function isBundle(path: string, bytes: Buffer): boolean {
  if (/\.(?:toml|md)$/i.test(path)) return /toml$/i.test(path);
  const text = bytes.toString().trim();
  return text.startsWith("{") ? /"git-soul"\s*:\s*\d/.test(text) : /^[ \t"']*callsign[ \t"']*=/im.test(text);
}

export async function restoreBundle(
  store: Store,
  path: string,
  bytes: Buffer,
  dryRun?: boolean,
): Promise<{ callsign?: string; commit?: string }> {
  const { ledger = "", ...files } = readBundle(path, bytes);
  if (dryRun) return { callsign: parseSpark(files[SPARK] ?? "").spark?.callsign };
  return store.edit(async (editor) => {
    const changed = FILES.filter((name) => name in files && files[name] !== editor.text(name));
    if (!changed.length) return { callsign: editor.spark?.callsign };
    const profile = files[PROFILE] === undefined ? undefined : Profile.parse(files[PROFILE]);
    await editor.commitPendingEdits();
    mergeLedger(editor.ledger, parseLedger(ledger));
    const commit = await editor.commit(
      { kind: "import", summary: changed.join(" and ") },
      { [SPARK]: files[SPARK], [PROFILE]: profile },
    );
    return { callsign: editor.spark?.callsign, commit };
  });
}

function readBundle(path: string, bytes: Buffer): Bundle {
  const text = bytes.toString().trim();
  try {
    return text.startsWith("{") ? parseExport(text) : { [SPARK]: validFile(SPARK, bytes) };
  } catch (error) {
    const message = `Can't import ${path}, which should be an export or a spark.toml. ${messageOf(error)}`;
    throw new SoulError("BROKEN_FILE", message);
  }
}

function parseExport(json: string): Bundle {
  const fields = v.parse(ExportShape, JSON.parse(json));
  const bundle: Bundle = { ledger: fields.ledger };
  for (const name of FILES) {
    const text = fields[name];
    if (text !== undefined) bundle[name] = validFile(name, Buffer.from(text));
  }
  return bundle;
}

function validFile(name: FileName, bytes: Buffer): string {
  const { text = "", problem } = checkFile(name, bytes);
  if (problem) throw problem;
  return text;
}
