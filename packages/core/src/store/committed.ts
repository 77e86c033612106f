import { type Checked, checkFile } from "../documents/check.ts";
import { type FileName, PROFILE } from "../documents/files.ts";
import { Profile } from "../documents/profile.ts";
import { ancestry, type Commit, findLeaf, type Person, type Repository, signedNow } from "../git/index.ts";

const OUR_EMAIL = "git-soul@localhost";
const LINK_MODE = "120000";

export function signedByUs(): Person {
  return signedNow("git-soul", OUR_EMAIL);
}

export function isOurs(commit: Pick<Commit, "author">): boolean {
  return commit.author.email === OUR_EMAIL;
}

/** Whether a commit is as we made it. An amend or a rebase keeps the author, and changes the committer. */
export function isUntouched(commit: Commit): boolean {
  return isOurs(commit) && commit.committer.email === OUR_EMAIL;
}

/** The newest version of a file that parses. The search stops at a commit that removed it: that was deliberate. */
export async function newestValid(
  repo: Repository,
  from: string | undefined,
  name: FileName,
): Promise<Checked | undefined> {
  for await (const { oid } of ancestry(repo, from)) {
    const leaf = await findLeaf(repo.objects, oid, name);
    if (!leaf) return undefined;
    if (leaf.mode === LINK_MODE) continue;
    const checked = checkFile(name, await repo.objects.blob(leaf.oid));
    if (checked.text !== undefined) return checked;
  }
  return undefined;
}

export async function validText(repo: Repository, from: string | undefined, name: FileName): Promise<string> {
  return (await newestValid(repo, from, name))?.text ?? "";
}

export async function profileAt(repo: Repository, commit: string | undefined): Promise<Profile> {
  return Profile.parse(await validText(repo, commit, PROFILE));
}
