import { join } from "node:path";
import { PROFILE } from "../documents/files.ts";
import { LIST_MARKER } from "../documents/markdown.ts";
import type { Repository } from "../git/index.ts";
import { Journal } from "../learning/journal.ts";
import { flush, list, type RepoPaths, readText, stat } from "../util/fs.ts";
import { linesOf } from "./archive.ts";
import { ERASED, type Erasure } from "./erasure.ts";

// The copies that are outside git's objects: journals, rescued files, and whatever lies in the folder.

const LARGEST_SEARCHED = 8 * 1024 * 1024;

/** What `eraseLeftovers` would take. */
export function leftoverTexts(place: RepoPaths, erasure: Erasure): string[] {
  const turns = new Journal(place).texts();
  const lines = rescuedFiles(place).flatMap((path) => linesOf(place.fs.readFileSync(path, "latin1")));
  return [
    ...turns.filter((text) => erasure.reveals(text)),
    ...lines.flatMap((line) => revealingReading(line, erasure) ?? []),
  ];
}

export function eraseLeftovers(repo: Repository, erasure: Erasure): Promise<void> {
  const { fs, stateDir } = repo;
  return repo.exclusively(async () => {
    new Journal(repo).erase((text) => erasure.reveals(text));
    for (const path of rescuedFiles(repo)) {
      const bytes = fs.readFileSync(path, "latin1");
      const rest = bytes.replace(/.+/g, (line) => (revealingReading(line, erasure) ? ERASED : line));
      if (rest === bytes) continue;
      // This is the only copy of the person's other lines, so it is never half written.
      const next = join(stateDir, "tmp", "rescued");
      fs.mkdirSync(join(stateDir, "tmp"), { recursive: true });
      fs.writeFileSync(next, rest, { encoding: "latin1", mode: 0o600 });
      await flush(fs, [next]);
      fs.renameSync(next, path);
    }
  });
}

/** The files in the soul's folder that have the text outside the entries being erased. */
export function filesThatReveal({ fs, dir }: RepoPaths, erasure: Erasure): string[] {
  return list(fs, dir).filter((name) => {
    const stats = stat(fs, join(dir, name));
    if (!stats?.isFile() || stats.size > LARGEST_SEARCHED) return false;
    const text = readText(fs, join(dir, name));
    return erasure.reveals(name === PROFILE ? erasure.withoutEntries(text) : text);
  });
}

function rescuedFiles({ fs, stateDir }: RepoPaths): string[] {
  return list(fs, join(stateDir, "rescued")).map((name) => join(stateDir, "rescued", name));
}

/** A file may have been rescued for not being UTF-8, so a line's bytes are read as Latin-1 and UTF-16 too. */
function revealingReading(bytes: string, erasure: Erasure): string | undefined {
  const readings = [Buffer.from(bytes, "latin1").toString(), bytes.replaceAll("\0", "")];
  return readings.find((line) => erasure.reveals(line.replace(LIST_MARKER, "")));
}
