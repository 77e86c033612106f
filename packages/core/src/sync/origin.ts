import { join } from "node:path";
import type { Repository } from "../git/index.ts";
import { ancestry, type Branch, publicUrl, readHead, replaceFile } from "../git/index.ts";
import { SoulError } from "../util/errors.ts";
import { readText } from "../util/fs.ts";
import { originUrl, trackingRef } from "./state.ts";

// Keeps stock git in step with a sync, so that `git status`, `git pull` and `git push` work beside it.

/** The address to sync with when the soul was given no `remote`. */
export async function requireOrigin(repo: Repository): Promise<string> {
  const url = await originUrl(repo);
  if (url && publicUrl(url)) return url;
  if (url) {
    throw new SoulError(
      "UNSUPPORTED",
      "Sync needs an http(s) remote, and origin isn't one. Run `git pull --rebase` and `git push` instead.",
    );
  }
  throw new SoulError(
    "INVALID",
    "This soul has no remote. Add one with `git remote add origin <url>`, or open it with the `remote` option.",
  );
}

export async function isOrigin(repo: Repository, url: string): Promise<boolean> {
  return publicUrl((await originUrl(repo)) ?? "") === url;
}

/** Notes where the branch is, and names `url` as origin if there is none. The caller holds the write lock. */
export async function updateOrigin(
  repo: Repository,
  url: string,
  ref: string,
  branch: Branch,
): Promise<void> {
  if (!(await originUrl(repo))) {
    const path = join(repo.gitdir, "config");
    const lines = [
      readText(repo.fs, path).trimEnd(),
      `[remote "origin"]\n\turl = ${JSON.stringify(url)}\n\tfetch = +refs/heads/*:refs/remotes/origin/*`,
      `[branch ${JSON.stringify(ref.replace("refs/heads/", ""))}]\n\tremote = origin\n\tmerge = ${branch.ref}\n`,
    ];
    await replaceFile(repo, path, lines.join("\n"));
  }
  if (!(await isOrigin(repo, url))) return;
  // `forget` may have erased the commit while it was being pushed, and then no ref may name it.
  for await (const { oid } of ancestry(repo, (await readHead(repo)).oid)) {
    if (oid === branch.oid) return replaceFile(repo, join(repo.gitdir, trackingRef(branch.ref)), `${oid}\n`);
  }
}
