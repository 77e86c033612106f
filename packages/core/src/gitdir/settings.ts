// What git-soul keeps in .git besides history: settings that it depends on, and the merge driver.

import { basename, dirname, join, relative, sep } from "node:path";
import { MERGE_DRIVER } from "virtual:merge-driver";
import { DRIVER_CONFLICT } from "../util/errors.ts";
import { isOnDisk, type RepoPaths, read, readText, rename, stat, within, writeDurably } from "../util/fs.ts";
import { shellWord } from "../util/text.ts";
import { repositoriesAround } from "./layout.ts";
import { readWorkingFile } from "./links.ts";

export const ATTRIBUTES = ".gitattributes";

const NEW_CONFIG = `[core]
\trepositoryformatversion = 0
\tfilemode = ${process.platform !== "win32"}
\tbare = false
\tlogallrefupdates = true
`;

// A person's global config could otherwise give this repository an index that isomorphic-git can't write.
const PINNED = "[index]\n\tversion = 2\n\tskipHash = false\n\tsparse = false\n[core]\n\tsplitIndex = false\n";
const DRIVER_SECTION = /\[merge "soul"\]\n(?:\t.*\n)*/;

/**
 * Each repository has its own copy of the driver, so that it needs no installed package. The copy is under .git,
 * where no clone or checkout can put a file.
 */
const DRIVER = "soul/merge-driver.cjs";
export const DRIVER_SCRIPT: Buffer = Buffer.from(MERGE_DRIVER);

/** The command that git runs for a merge. `script` is the driver's path, quoted for the shell. */
export function driverCommand(script: string): string {
  // Bun would read its settings from the clone, and Electron would start the app.
  const node = /^node(\.exe)?$/.test(basename(process.execPath)) ? process.execPath : "";
  const findNode = `node=${shellWord(node)}; test -x "$node" || node=node`;
  const textMerge = "git merge-file -L ours -L base -L theirs %A %O %B";
  return [
    `${`${findNode}; "$node" ${script}`.replaceAll("%", "%%")} %O %A %B %P 2>/dev/null`,
    `case $? in 0) ;; ${DRIVER_CONFLICT}) exit 1;; *) ${textMerge};; esac`,
  ].join("; ");
}

export function hasStaleSettings(place: RepoPaths, paths: readonly string[]): boolean {
  return lacksDriver(place) || staleFiles(place, paths).length > 0;
}

/** Has git merge `paths` with the driver. Call it only while holding the write lock. */
export async function writeSettings(place: RepoPaths, paths: readonly string[]): Promise<void> {
  if (lacksDriver(place)) await installDriver(place);
  for (const [path, content] of staleFiles(place, paths)) await replaceFile(place, path, content);
}

/** Replaces a file under .git durably, by way of the folder that the next writer clears after a crash. */
export function replaceFile(
  { fs, stateDir }: RepoPaths,
  path: string,
  content: string | Buffer,
): Promise<void> {
  return writeDurably(fs, path, content, { draft: join(stateDir, "tmp", "setting") });
}

/** Keeps `git add -A` in a project from staging the soul inside it. This changes no tracked file. */
export function excludeFromProject({ fs, dir }: RepoPaths): void {
  const folder = fs.realpathSync(dir);
  const [project] = repositoriesAround(fs, dirname(folder));
  if (!project || !stat(fs, join(project.gitdir, "HEAD")) || /[\r\n]/.test(folder)) return;
  const pattern = `/${relative(project.top, folder).replaceAll(sep, "/")}/`
    .replace(/[\\*?[]/g, "\\$&")
    // openSouls names each user's folder by a hash, and one line covers them all.
    .replace(/\/[\da-f]{32}\/$/, `/${"?".repeat(32)}/`);
  // A linked worktree shares this file with the main one.
  const shared = join(project.gitdir, readText(fs, join(project.gitdir, "commondir")).trim());
  const path = join(shared, "info/exclude");
  if (readText(fs, path).split(/\r?\n/).includes(pattern)) return;
  within(fs, dirname(path), () => fs.appendFileSync(path, `\n# git-soul\n${pattern}\n`));
}

function lacksDriver(place: RepoPaths): boolean {
  return isOnDisk(place) && !read(place.fs, join(place.gitdir, DRIVER))?.equals(DRIVER_SCRIPT);
}

let lastInstalled: RepoPaths | undefined;

async function installDriver(place: RepoPaths): Promise<void> {
  const last = lastInstalled;
  const isShared = last && dirname(last.dir) === dirname(place.dir) && shareDriver(last, place);
  if (!isShared) await replaceFile(place, join(place.gitdir, DRIVER), DRIVER_SCRIPT);
  lastInstalled = place;
}

/** The driver is larger than most souls, so those of an app's users share one file through hard links. */
function shareDriver(from: RepoPaths, to: RepoPaths): boolean {
  const { fs, gitdir, stateDir } = to;
  const [source, draft] = [join(from.gitdir, DRIVER), join(stateDir, "tmp", "driver")];
  try {
    if (lacksDriver(from) || stat(fs, source)?.uid !== (process.getuid?.() ?? 0)) return false;
    within(fs, dirname(draft), () => fs.linkSync(source, draft));
    rename(fs, draft, join(gitdir, DRIVER));
    return true;
  } catch {
    // The other soul is gone, or the disk has no hard links. A copy does as well.
    return false;
  }
}

/** The files under .git that don't yet say what they should, with their new content. */
function staleFiles(place: RepoPaths, paths: readonly string[]): [path: string, content: string][] {
  const { fs, gitdir } = place;
  const stale: [string, string][] = [];

  const config = readText(fs, join(gitdir, "config"));
  let wanted = config || NEW_CONFIG;
  if (!/^\tskipHash = false/m.test(wanted) || !/^\tversion = 2/m.test(wanted))
    wanted = withLines(wanted, PINNED);
  if (isOnDisk(place)) wanted = withDriver(wanted);
  if (wanted !== config) stale.push([join(gitdir, "config"), wanted]);

  const attributes = readText(fs, join(gitdir, "info/attributes"));
  const missing = paths
    .filter((path) => !attributes.includes(`/${path} merge=soul`))
    .map((path) => attributesLine(place, path));
  if (missing.length) stale.push([join(gitdir, "info/attributes"), withLines(attributes, missing.join(""))]);
  return stale;
}

function withDriver(config: string): string {
  // Asking git for the path lets the soul be moved, and serves its linked worktrees too.
  const command = driverCommand(`"$(git rev-parse --git-common-dir)/${DRIVER}"`);
  const section = `[merge "soul"]\n\tname = git-soul entry merge\n\tdriver = ${JSON.stringify(command)}\n`;
  return DRIVER_SECTION.test(config)
    ? config.replace(DRIVER_SECTION, () => section)
    : withLines(config, section);
}

/**
 * With -text, git sees the same bytes as we do, whatever core.autocrlf says. But a file that git has
 * already converted, as in a clone on Windows, would then look edited, and `git revert` would refuse.
 */
function attributesLine(place: RepoPaths, path: string): string {
  return `/${path} merge=soul${readWorkingFile(place, path)?.includes("\r\n") ? "" : " -text"}\n`;
}

/** The tracked attributes with a line for each of `paths` that has no merge rule, or undefined if all have one. */
export function withDriverNamed(
  attributes: Buffer | undefined,
  paths: readonly string[],
): Buffer | undefined {
  // Latin-1 keeps every byte as it is.
  const text = attributes?.toString("latin1") ?? "";
  const ruled = Array.from(text.matchAll(/^\/?(\S+)[ \t].*\bmerge\b/gm), ([, path]) => path);
  const lines = paths.filter((path) => !ruled.includes(path)).map((path) => `/${path} merge=soul\n`);
  return lines.length ? Buffer.from(withLines(text, lines.join("")), "latin1") : undefined;
}

function withLines(text: string, lines: string): string {
  return text && !text.endsWith("\n") ? `${text}\n${lines}` : text + lines;
}
