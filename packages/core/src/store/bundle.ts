import { join, resolve } from "node:path";
import { checkFile } from "../documents/check.ts";
import { FILES, type FileName, PROFILE, SPARK, tooLarge } from "../documents/files.ts";
import { absorb, formatLedger, parseLedger } from "../documents/ledger.ts";
import { messageOf, SoulError } from "../errors.ts";
import { stat } from "../repo/fs.ts";
import type { Store } from "./store.ts";

const FORMAT = 1;
const LARGEST_BUNDLE = 8 * 1024 * 1024;

/** The identity without its history, as one JSON file. */
type Bundle = Partial<Record<FileName | "ledger", string>> & { "git-soul"?: number };

export async function exportTo(store: Store, path: string): Promise<{ bytes: number }> {
  const { fs, dir } = store.repo;
  if (FILES.some((name) => resolve(path) === join(dir, name))) {
    throw new SoulError("INVALID", `${path} is the soul's own file. Export to another, such as soul.json.`);
  }
  const bundle = await store.inspect(
    (editor): Bundle => ({
      "git-soul": FORMAT,
      [SPARK]: editor.spark && editor.text(SPARK),
      [PROFILE]: editor.profile,
      ledger: formatLedger(editor.ledger),
    }),
  );
  const json = `${JSON.stringify(bundle, undefined, 2)}\n`;
  fs.writeFileSync(path, json, { mode: 0o600 });
  return { bytes: Buffer.byteLength(json) };
}

export async function importFrom(
  store: Store,
  path: string,
): Promise<{ callsign?: string; commit?: string }> {
  const { files, ledger } = readBundle(store, path);
  return store.edit(async (editor) => {
    const changed = Object.fromEntries(files.filter(([name, text]) => text !== editor.text(name)));
    if (!Object.keys(changed).length) return { callsign: editor.spark?.callsign };
    await editor.getReady();
    absorb(editor.ledger, parseLedger(ledger));
    const commit = await editor.commit(
      { kind: "import", summary: Object.keys(changed).join(" and ") },
      changed,
    );
    return { callsign: editor.spark?.callsign, commit };
  });
}

function readBundle({ repo: { fs } }: Store, path: string): { files: [FileName, string][]; ledger: string } {
  const size = stat(fs, path)?.size;
  if (size === undefined) throw new SoulError("NOT_FOUND", `There is no file ${path}.`);
  if (size > LARGEST_BUNDLE) throw tooLarge(path, size, LARGEST_BUNDLE);
  const refuse = (problem: string): never => {
    throw new SoulError(
      "BROKEN_FILE",
      `Can't import ${path}, which should be an export or a spark.toml. ${problem}`,
    );
  };
  const valid = (name: FileName, bytes: Buffer): [FileName, string] => {
    const { text = "", problem } = checkFile(name, bytes);
    return problem ? refuse(problem.message) : [name, text];
  };

  const bytes = fs.readFileSync(path);
  const json = bytes.toString().trim();
  if (!json.startsWith("{")) return { files: [valid(SPARK, bytes)], ledger: "" };
  let bundle: Bundle = {};
  try {
    bundle = JSON.parse(json);
  } catch (error) {
    refuse(messageOf(error));
  }
  if (bundle["git-soul"] !== FORMAT)
    refuse(`It lacks "git-soul": ${FORMAT}, so it is something else or from a newer version.`);
  const files = FILES.filter((name) => name === PROFILE || name in bundle).map((name) => {
    const text = bundle[name];
    return typeof text === "string"
      ? valid(name, Buffer.from(text))
      : refuse(`Its "${name}" isn't a string.`);
  });
  return { files, ledger: String(bundle.ledger ?? "") };
}
