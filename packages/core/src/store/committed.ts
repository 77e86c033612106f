import { join } from "node:path";
import git from "isomorphic-git";
import { type Checked, checkFile } from "../documents/check.ts";
import { type FileName, PROFILE, SIZE_LIMITS, tooLarge } from "../documents/files.ts";
import { formatMessage } from "../documents/message.ts";
import { Profile } from "../documents/profile.ts";
import {
  ancestry,
  type Commit,
  type Draft,
  type Person,
  type Repository,
  readFileAt,
  signedNow,
} from "../git/index.ts";
import type { SoulError } from "../util/errors.ts";
import { sameBytes, stat } from "../util/fs.ts";

const OUR_EMAIL = "git-soul@localhost";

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
    const bytes = await readFileAt(repo.objects, oid, name);
    if (!bytes) return undefined;
    const checked = checkFile(name, bytes);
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

/** A file as a write finds it. `text` is what the write builds on. */
export type Found = {
  text?: string;
  isHandEdit?: boolean;
  /** HEAD holds a broken version, and `text` is an older one. */
  needsRepair?: boolean;
  /** Why the file can't be written, if it can't. */
  obstacle?: SoulError;
};

export async function findFile(draft: Draft, name: FileName): Promise<Found> {
  const size = stat(draft.repo.fs, join(draft.repo.dir, name))?.size ?? 0;
  const oversize = size > SIZE_LIMITS[name] ? tooLarge(name, size, SIZE_LIMITS[name]) : undefined;
  const committed = await draft.read(name);
  const bytes = oversize ? undefined : draft.readWorking(name);
  const working = bytes && checkFile(name, bytes);
  if (working && !working.problem) return { text: working.text, isHandEdit: !sameBytes(bytes, committed) };

  const valid = await newestValid(draft.repo, draft.tip, name);
  // A spark that only lacks its callsign is the person's starting point, unless a named one is committed.
  if (working?.text !== undefined && (!valid || valid.problem)) return { text: working.text };
  const nothingToStandIn = name === PROFILE && !valid ? working?.problem : undefined;
  const needsRepair = valid !== undefined && valid.text !== committed?.toString();
  return { text: valid?.text, needsRepair, obstacle: oversize ?? nothingToStandIn };
}

export async function commitHandEdit(draft: Draft, name: FileName, text: string): Promise<void> {
  const setting = (path: string): Promise<string | undefined> =>
    git.getConfig({ ...draft.repo.objects.options, path });
  const person = signedNow(
    (await setting("user.name")) || "You",
    (await setting("user.email")) || "you@localhost",
  );
  await draft.commit(
    { [name]: text },
    formatMessage({ kind: "edit", summary: `Changed ${name} by hand` }),
    person,
  );
}
