import { readFileSync, writeFileSync } from "node:fs";
import { checkFile } from "./documents/check.ts";
import { PROFILE, SPARK } from "./documents/files.ts";
import { mergeFile } from "./documents/merge.ts";
import { DRIVER_CONFLICT } from "./util/errors.ts";

// Git runs this for SOUL.md and spark.toml, and reads the result from `ours`. If it throws, git's text merge runs.

const [base = "", ours = "", theirs = "", path] = process.argv.slice(2);
const name = path === SPARK ? SPARK : PROFILE;

function read(file: string): string {
  const { text, problem } = checkFile(name, readFileSync(file));
  if (text === undefined) throw problem;
  return text;
}

const merged = mergeFile(
  name,
  { base: read(base), ours: read(ours), theirs: read(theirs) },
  { markers: true },
);
writeFileSync(ours, merged.text);
if (merged.conflicts.length) process.exitCode = DRIVER_CONFLICT;
