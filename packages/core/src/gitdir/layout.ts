// This folder knows what plain files can tell of a repository. It loads no git library, so a prompt may use it.

import { dirname, join, resolve } from "node:path";
import picomatch from "picomatch";
import { SoulError } from "../util/errors.ts";
import { type Fs, list, lstat, type RepoPaths, read, readText, stat } from "../util/fs.ts";
import { gitCommand, shellWord } from "../util/text.ts";

const CLONE_AGAIN = "Make an ordinary clone of it with `git clone`, and open that.";

const OPERATIONS = new Map([
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["REVERT_HEAD", "revert"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["sequencer", "revert"],
]);

export function operationUnderWay({ fs, gitdir }: RepoPaths): string | undefined {
  const names = list(fs, gitdir);
  // A rebase that stops at a conflict can leave the marks of a merge or a cherry-pick too.
  return [...OPERATIONS].find(([mark]) => names.includes(mark))?.[1];
}

/** Exists while `forget` still has old objects to remove. */
export function erasingMarker({ stateDir }: RepoPaths): string {
  return join(stateDir, "erasing");
}

/** The repositories that have `folder` in their working tree, nearest first. */
export function* repositoriesAround(fs: Fs, folder: string): Generator<{ top: string; gitdir: string }> {
  const dotGit = join(folder, ".git");
  if (fs.existsSync(dotGit)) {
    // In a linked worktree or a submodule, .git is a file that names the real one.
    const named = stat(fs, dotGit)?.isFile() && /^gitdir: (.+)/.exec(readText(fs, dotGit))?.[1];
    yield { top: folder, gitdir: named ? resolve(folder, named) : dotGit };
  }
  if (folder !== dirname(folder)) yield* repositoriesAround(fs, dirname(folder));
}

/** Throws, with the fix, for a repository that isomorphic-git would misread or corrupt. Changes nothing. */
export function checkLayout(place: RepoPaths, paths: readonly string[]): void {
  const [problem, fix] = findObstacle(place, paths) ?? [];
  if (!problem) return;
  const message = `The repository at ${place.dir} ${problem}, which git-soul can't write safely. ${fix}`;
  throw new SoulError("UNSUPPORTED", message);
}

function findObstacle(
  place: RepoPaths,
  paths: readonly string[],
): [problem: string, fix: string] | undefined {
  const { fs, dir, gitdir } = place;
  const dotGit = stat(fs, gitdir);
  if (!dotGit) {
    return stat(fs, join(dir, "objects")) && stat(fs, join(dir, "HEAD"))
      ? ["is bare", CLONE_AGAIN]
      : undefined;
  }
  if (dotGit.isFile()) return ["is a linked worktree or a submodule", CLONE_AGAIN];

  const names = list(fs, gitdir);
  const config = ["config", "config.worktree"]
    .map((name) => (names.includes(name) ? readText(fs, join(gitdir, name)) : ""))
    .join("\n");
  const git = (command: string): string => gitCommand(dir, command);
  const usesReftable = /^\s*refstorage\s*=\s*reftable/im.test(config);

  if (/^\s*objectformat\s*=\s*sha256/im.test(config)) return ["uses SHA-256", copyAsSha1(dir, usesReftable)];
  if (usesReftable) return ["uses reftable", `Run ${git("refs migrate --ref-format=files")}.`];
  if (/^\s*(partialclone\s*=|promisor\s*=\s*true)/im.test(config))
    return ["is a partial clone", "Clone it again without --filter."];
  if (/^\s*sparsecheckout\s*=\s*true/im.test(config))
    return ["is a sparse checkout", `Run ${git("sparse-checkout disable")}.`];
  if (/^\s*(bare\s*=\s*true|worktree\s*=)/im.test(config))
    return ["has its working tree elsewhere", CLONE_AGAIN];

  const alternates = join(gitdir, "objects/info/alternates");
  if (stat(fs, alternates))
    return ["borrows objects from another", `Run ${git("repack -a -d")}, then delete ${alternates}.`];

  const index = read(fs, join(gitdir, "index"));
  if (index && !isPlainIndex(index, names)) {
    const settings = `${git("config index.skipHash false")}, ${git("config core.splitIndex false")}`;
    const rewrite = git("update-index --no-split-index --index-version 2 --force-write-index");
    return ["has a split, version 4, unhashed or damaged index", `Run ${settings} and ${rewrite}.`];
  }

  // Committing without the filter would store in the clear what git-crypt keeps encrypted.
  const filtered = filterPatterns(place).find((pattern) =>
    paths.some((path) => picomatch.isMatch(path, pattern)),
  );
  return filtered
    ? [`passes ${filtered} through a filter`, "Remove that line from .gitattributes."]
    : undefined;
}

function copyAsSha1(dir: string, usesReftable: boolean): string {
  const [from, to] = [shellWord(dir), shellWord(join(dir, "../sha1"))];
  // A git that has made a reftable would make another. One that hasn't may not know the option.
  const formats = `--object-format=sha1${usesReftable ? " --ref-format=files" : ""}`;
  const init = `git init -b "$(git -C ${from} branch --show-current)" ${formats} ${to}`;
  const copy = `git -C ${from} fast-export --all | git -C ${to} fast-import`;
  return `Commit your edits. Then run \`${init}\`, \`${copy}\` and \`git -C ${to} reset --hard\`, and use that folder in its place.`;
}

function isPlainIndex(index: Buffer, gitdirNames: string[]): boolean {
  const isSplit = gitdirNames.some(
    (name) => name.startsWith("sharedindex.") && index.includes(Buffer.from(name.slice(-40), "hex")),
  );
  return index.length >= 32 && index.readUInt32BE(4) <= 3 && index.subarray(-20).some(Boolean) && !isSplit;
}

function filterPatterns({ fs, dir }: RepoPaths): string[] {
  const path = join(dir, ".gitattributes");
  // Git ignores one that is a link.
  const attributes = lstat(fs, path)?.isFile() ? readText(fs, path) : "";
  return Array.from(attributes.matchAll(/^\/?([^#\s]\S*)[ \t].*\bfilter=/gm), ([, pattern = ""]) => pattern);
}
