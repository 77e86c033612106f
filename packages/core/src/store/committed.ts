import { type Checked, checkFile } from "../documents/check.ts";
import type { FileName } from "../documents/files.ts";
import type { Repository } from "../git/index.ts";
import {
  ancestry,
  type Commit,
  type Person,
  readFileAt,
  readHead,
  signedNow,
  tipBeforeRebase,
} from "../git/index.ts";

const OUR_EMAIL = "git-soul@localhost";

export function signedByUs(): Person {
  return signedNow("git-soul", OUR_EMAIL);
}

export function isOurs(commit: Pick<Commit, "author">): boolean {
  return commit.author.email === OUR_EMAIL;
}

/** The newest version of a file that parses. The search stops at a commit that removed it: that was deliberate. */
export async function newestValid(
  repo: Repository,
  from: string | undefined,
  name: FileName,
): Promise<Checked | undefined> {
  for await (const { oid } of ancestry(repo, from)) {
    const bytes = await readFileAt(repo.objects, oid, name);
    if (!bytes) return undefined;
    const checked = checkFile(name, bytes);
    if (checked.text !== undefined) return checked;
  }
  return undefined;
}

/** What stands in for a broken or missing file. During a rebase, HEAD has only part of the branch. */
export async function lastGood(repo: Repository, name: FileName): Promise<Checked | undefined> {
  return newestValid(repo, tipBeforeRebase(repo) ?? (await readHead(repo)).oid, name);
}

export async function validText(repo: Repository, from: string | undefined, name: FileName): Promise<string> {
  return (await newestValid(repo, from, name))?.text ?? "";
}
