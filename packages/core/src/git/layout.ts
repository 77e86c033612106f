import { join } from "node:path";
import { SoulError } from "../util/errors.ts";
import { list, type RepoPaths, read, readText, stat } from "../util/fs.ts";

const CLONE_AGAIN = "Make an ordinary clone of it with `git clone`, and open that.";

/** Settings under which isomorphic-git would misread the repository or corrupt it. */
const UNSAFE_SETTINGS: [RegExp, string, string][] = [
  [
    /^\s*objectformat\s*=\s*sha256/im,
    "uses SHA-256",
    "Run `git init -b main --object-format=sha1 ../sha1`, `git fast-export --all | git -C ../sha1 fast-import` and `git -C ../sha1 reset --hard`, and open that.",
  ],
  [/^\s*refstorage\s*=\s*reftable/im, "uses reftable", "Run `git refs migrate --ref-format=files`."],
  [/^\s*(partialclone\s*=|promisor\s*=\s*true)/im, "is a partial clone", "Clone it again without --filter."],
  [/^\s*sparsecheckout\s*=\s*true/im, "is a sparse checkout", "Run `git sparse-checkout disable`."],
  [/^\s*(bare\s*=\s*true|worktree\s*=)/im, "has its working tree elsewhere", CLONE_AGAIN],
];

/** Throws, with the fix, for a repository that can't be written safely. Changes nothing. */
export function checkLayout(place: RepoPaths, paths: readonly string[]): void {
  const { fs, dir, gitdir } = place;
  const refuse = (problem: string, fix: string): never => {
    throw new SoulError(
      "UNSUPPORTED",
      `The repository at ${dir} ${problem}, which git-soul can't write safely. ${fix}`,
    );
  };
  const dotGit = stat(fs, gitdir);
  if (!dotGit) {
    if (stat(fs, join(dir, "objects")) && stat(fs, join(dir, "HEAD"))) refuse("is bare", CLONE_AGAIN);
    return;
  }
  if (dotGit.isFile()) refuse("is a linked worktree or a submodule", CLONE_AGAIN);

  const names = list(fs, gitdir);
  const config = ["config", "config.worktree"]
    .map((name) => (names.includes(name) ? readText(fs, join(gitdir, name)) : ""))
    .join("\n");
  for (const [setting, problem, fix] of UNSAFE_SETTINGS) if (setting.test(config)) refuse(problem, fix);
  if (stat(fs, join(gitdir, "objects/info/alternates"))) {
    refuse(
      "borrows objects from another",
      "Run `git repack -a -d`, then delete .git/objects/info/alternates.",
    );
  }

  const index = read(fs, join(gitdir, "index"));
  if (index && !isPlainIndex(index, names)) {
    refuse(
      "has a split, version 4, unhashed or damaged index",
      "Run `git config index.skipHash false`, `git config core.splitIndex false` and `git update-index --no-split-index --index-version 2 --force-write-index`.",
    );
  }
  // Committing without the filter would store in the clear what git-crypt keeps encrypted.
  const attributes = stat(fs, join(dir, ".gitattributes")) ? readText(fs, join(dir, ".gitattributes")) : "";
  for (const [, pattern = ""] of attributes.matchAll(/^\/?([^#\s]\S*)[ \t].*\bfilter=/gm)) {
    const glob = new RegExp(
      `^${pattern
        .replace(/^\*\*\//, "")
        .replace(/[^\w*]/g, ".")
        .replace(/\*+/g, ".*")}$`,
    );
    if (paths.some((path) => glob.test(path))) {
      refuse(`passes ${pattern} through a filter`, "Remove that line from .gitattributes.");
    }
  }
}

function isPlainIndex(index: Buffer, gitdirNames: string[]): boolean {
  const isSplit = gitdirNames.some(
    (name) => name.startsWith("sharedindex.") && index.includes(Buffer.from(name.slice(-40), "hex")),
  );
  return index.length >= 32 && index.readUInt32BE(4) <= 3 && index.subarray(-20).some(Boolean) && !isSplit;
}
