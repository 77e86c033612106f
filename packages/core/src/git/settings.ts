import { dirname, join } from "node:path";
import { flush, isOnDisk, type RepoPaths, read, readText, stat, within } from "../util/fs.ts";

/** The driver's exit code for a real conflict. Any other failure hands over to git's text merge. */
export const DRIVER_CONFLICT = 3;

const NEW_CONFIG = `[core]
\trepositoryformatversion = 0
\tfilemode = ${process.platform !== "win32"}
\tbare = false
\tlogallrefupdates = true
`;

// A person's global config could otherwise give this repository an index that isomorphic-git can't write.
const PINNED = "[index]\n\tversion = 2\n\tskipHash = false\n\tsparse = false\n[core]\n\tsplitIndex = false\n";
const DRIVER = /\[merge "soul"\]\n(?:\t.*\n)*/;

/** The files under `.git` that don't yet say what they should, with their new content. */
export function staleSettings(place: RepoPaths, paths: readonly string[]): [path: string, content: string][] {
  const { fs, gitdir } = place;
  const config = readText(fs, join(gitdir, "config"));
  const attributes = readText(fs, join(gitdir, "info/attributes"));

  const driver = driverSection(place) ?? DRIVER.exec(config)?.[0] ?? "";
  let wanted = config || NEW_CONFIG;
  if (!/^\tskipHash = false/m.test(wanted) || !/^\tversion = 2/m.test(wanted))
    wanted = withLines(wanted, PINNED);
  wanted = DRIVER.test(wanted) ? wanted.replace(DRIVER, () => driver) : withLines(wanted, driver);

  const missing = paths
    .filter((path) => !attributes.includes(`/${path} merge=soul`))
    .map((path) => attributesLine(place, path));
  const stale: [string, string][] = [];
  if (wanted !== config) stale.push([join(gitdir, "config"), wanted]);
  if (missing.length) stale.push([join(gitdir, "info/attributes"), withLines(attributes, missing.join(""))]);
  return stale;
}

/** Replaces a file whole. The caller holds the write lock. */
export async function replaceFile({ fs, stateDir }: RepoPaths, path: string, content: string): Promise<void> {
  const temporary = join(stateDir, "tmp", "setting");
  const mode = stat(fs, path)?.mode ?? 0o666;
  within(fs, dirname(temporary), () => fs.writeFileSync(temporary, content, { mode }));
  await flush(fs, [temporary]);
  within(fs, dirname(path), () => fs.renameSync(temporary, path));
}

/**
 * With -text, git sees the same bytes as we do, whatever core.autocrlf says. But a file that git has
 * already converted, as in a clone on Windows, would then look edited, and `git revert` would refuse.
 */
function attributesLine({ fs, dir }: RepoPaths, path: string): string {
  return `/${path} merge=soul${read(fs, join(dir, path))?.includes("\r\n") ? "" : " -text"}\n`;
}

function driverSection(place: RepoPaths): string | undefined {
  // An app that has bundled this package has no driver file to offer.
  const script = join(import.meta.dirname ?? "", "merge-driver.cjs");
  if (!isOnDisk(place) || !import.meta.dirname || !stat(place.fs, script)) return undefined;
  const quote = (path: string): string => `'${path.replaceAll("'", `'\\''`).replaceAll("%", "%%")}'`;
  const command = [
    `PATH=${quote(dirname(process.execPath))}:$PATH node ${quote(script)} %O %A %B %P 2>/dev/null`,
    `case $? in 0) ;; ${DRIVER_CONFLICT}) exit 1;; *) git merge-file -L ours -L base -L theirs %A %O %B;; esac`,
  ].join("; ");
  return `[merge "soul"]\n\tname = git-soul entry merge\n\tdriver = ${JSON.stringify(command)}\n`;
}

function withLines(text: string, lines: string): string {
  return text && lines && !text.endsWith("\n") ? `${text}\n${lines}` : text + lines;
}
