import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

/** The bytes of every file under `dir`, by relative path. */
export function filesIn(dir) {
  const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
  return new Map(paths.map((path) => [relative(dir, path), readFileSync(path)]));
}
