import nodeFs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { openSoul } from "git-soul";
import { memfs } from "memfs";
import { onTestFinished } from "vitest";

/** A new folder, removed when the test ends. */
export function tempDir() {
  const dir = nodeFs.realpathSync(nodeFs.mkdtempSync(join(tmpdir(), "git-soul-")));
  onTestFinished(() => nodeFs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** A place for a soul, on disk or in memory, with the means to look at it. */
export function newPlace(kind = "node:fs") {
  const fs = kind === "memfs" ? memfs().fs : nodeFs;
  const dir = join(kind === "memfs" ? "/memory" : tempDir(), "soul");
  const warnings = [];
  return {
    fs,
    dir,
    warnings,
    async open(options = {}) {
      const soul = await openSoul(dir, { fs, onWarning: (warning) => warnings.push(warning), ...options });
      onTestFinished(() => soul.close());
      return soul;
    },
    read: (name) => fs.readFileSync(join(dir, name), "utf8"),
    exists: (name) => fs.existsSync(join(dir, name)),
    remove: (name) => fs.rmSync(join(dir, name), { recursive: true }),
    write(name, content) {
      fs.mkdirSync(dirname(join(dir, name)), { recursive: true });
      fs.writeFileSync(join(dir, name), content);
    },
    /** A folder that stock git can judge: this one, or a copy of what is in memory. */
    onDisk() {
      if (fs === nodeFs) return dir;
      const copy = tempDir();
      for (const name of fs.readdirSync(dir, { recursive: true })) {
        if (fs.statSync(join(dir, name)).isDirectory())
          nodeFs.mkdirSync(join(copy, name), { recursive: true });
        else {
          nodeFs.mkdirSync(dirname(join(copy, name)), { recursive: true });
          nodeFs.writeFileSync(join(copy, name), fs.readFileSync(join(dir, name)));
        }
      }
      return copy;
    },
  };
}

export const FILE_SYSTEMS = ["node:fs", "memfs"];

export async function newSoul(options = {}, kind = "node:fs") {
  const place = newPlace(kind);
  return { ...place, soul: await place.open(options) };
}

export async function texts(soul) {
  return (await soul.entries()).map(({ text }) => text);
}

/** A scripted change whose evidence is its own text. */
export function add(text, section = "Preferences") {
  return { op: "add", section, text, evidence: text };
}

/** Plays one session in which a scripted extractor proposes `changes`. By default the user says their evidence. */
export function teach(
  soul,
  changes,
  { said = changes.map((change) => change.evidence).join("\n"), ...options } = {},
) {
  const session = soul.session({ extract: async () => changes, ...options });
  session.record([{ role: "user", content: said }], { model: "scripted" });
  return session.end();
}

export async function idOf(soul, text) {
  return (await soul.entries()).find((entry) => entry.text === text).id;
}
