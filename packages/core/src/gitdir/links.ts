// A person may link a soul's file to anywhere, as dotfile managers do. A link that came in a commit is someone
// else's choice: following it could send any file on this machine to a model's provider.

import { hash } from "node:crypto";
import { join, sep } from "node:path";
import { SoulError } from "../util/errors.ts";
import { type Fs, list, lstat, type RepoPaths, read } from "../util/fs.ts";
import { isOurLock } from "../util/lock.ts";
import { gitCommand, shellWord } from "../util/text.ts";
import { repositoriesAround } from "./layout.ts";

/** Reads a file of the working tree. One behind a link that mustn't be followed counts as missing. */
export function readWorkingFile(place: RepoPaths, path: string): Buffer | undefined {
  const link = linkOnTheWay(place, path);
  return link && !mayFollow(place, link) ? undefined : read(place.fs, join(place.dir, path));
}

/** The first link on the way to `path`, which is relative to the soul. */
export function linkOnTheWay({ fs, dir }: RepoPaths, path: string): string | undefined {
  const steps = path.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/"));
  return steps.find((step) => lstat(fs, join(dir, step))?.isSymbolicLink());
}

export function mayFollow(place: RepoPaths, link: string): boolean {
  const { fs, dir } = place;
  const target = targetOf(place, link);
  if (!target) return false;
  const soul = fs.realpathSync(dir) + sep;
  // Hidden files hold credentials, as .git/config and .env do.
  const isInside = target.startsWith(soul) && !target.slice(soul.length - 1).includes(`${sep}.`);
  return isInside || !isTracked(place, link);
}

/** Why a link isn't written, or isn't even read, and what to do about it. */
export function linkProblem(place: RepoPaths, link: string): SoulError {
  const [path, target] = [join(place.dir, link), targetOf(place, link)];
  const refuse = (message: string): SoulError => new SoulError("UNSUPPORTED", `${path} is a link ${message}`);
  if (isTracked(place, link)) {
    const [remove, commit] = [`rm ${shellWord(link)}`, 'commit -m "Remove a link"'];
    const fix = `Run ${gitCommand(place.dir, remove)} and ${gitCommand(place.dir, commit)}, and put a plain file there.`;
    return refuse(`that git tracks, so git-soul won't write it or follow it out of the soul. ${fix}`);
  }
  if (!target) return refuse("that leads nowhere. Delete it, or put back the file that it names.");
  const copy = `rm ${shellWord(path)} && cp -R ${shellWord(target)} ${shellWord(path)}`;
  return refuse(
    `of yours, which git-soul reads but can't commit. Replace it with a copy: \`${copy}\`. A dotfile manager can link the whole folder instead.`,
  );
}

function targetOf({ fs, dir }: RepoPaths, link: string): string | undefined {
  // Unlike realpath, existsSync doesn't throw for a link that leads in a circle.
  return fs.existsSync(join(dir, link)) ? fs.realpathSync(join(dir, link)) : undefined;
}

/** Whether the soul's repository, or a project's around it, may have brought the link. */
function isTracked({ fs, dir }: RepoPaths, link: string): boolean {
  const stored = fs.readlinkSync(join(dir, link), "buffer");
  const target = sep === "/" ? stored : Buffer.from(stored.toString().replaceAll(sep, "/"));
  // Git stores a link as a blob of its target, and every form of index holds that blob's id as plain bytes.
  const blob = Buffer.concat([Buffer.from(`blob ${target.length}\0`), target]);
  const ids = ["sha1", "sha256"].map((algorithm) => hash(algorithm, blob, "buffer"));
  return [...repositoriesAround(fs, fs.realpathSync(dir))].some(({ gitdir }) => mayHold(fs, gitdir, ids));
}

function mayHold(fs: Fs, gitdir: string, ids: Buffer[]): boolean {
  const names = list(fs, gitdir);
  // A checkout makes its links before it writes the index.
  if (names.includes("index.lock") && !isOurLock(fs, join(gitdir, "index.lock"))) return true;
  // With commits and no index, there is no telling.
  if (!names.includes("index")) return names.includes("logs") || names.includes("packed-refs");
  return names
    .filter((name) => name === "index" || name.startsWith("sharedindex."))
    .map((name) => read(fs, join(gitdir, name)))
    .some((index) => ids.some((id) => index?.includes(id)));
}
