import { join } from "node:path";
import { SoulError } from "../util/errors.ts";
import { list, type RepoPaths, readText } from "../util/fs.ts";

const OPERATIONS = new Map([
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["REVERT_HEAD", "revert"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["sequencer", "revert"],
]);

/** The repository is a person's for now. A transaction that meets this starts again, and gives up after a while. */
export class Busy extends SoulError {
  constructor(reason: string) {
    super("BUSY", `The repository is busy: ${reason}`);
  }
}

export function operationUnderWay({ fs, gitdir }: RepoPaths): string | undefined {
  const names = list(fs, gitdir);
  // A rebase that stops at a conflict can leave the marks of a merge or a cherry-pick too.
  return [...OPERATIONS].find(([mark]) => names.includes(mark))?.[1];
}

/** Where the branch was when the rebase now under way began. */
export function tipBeforeRebase({ fs, gitdir }: RepoPaths): string | undefined {
  const tipIn = (folder: string): string => readText(fs, join(gitdir, folder, "orig-head")).trim();
  return tipIn("rebase-merge") || tipIn("rebase-apply") || undefined;
}

export function whyBusy(place: RepoPaths, ref: string | undefined): Busy | undefined {
  const operation = operationUnderWay(place);
  if (operation) {
    return new Busy(
      `a ${operation} is under way. Finish it with \`git ${operation} --continue\` or \`--abort\`.`,
    );
  }
  return ref ? undefined : new Busy("HEAD is detached. Go back to your branch with `git switch -`.");
}

export function lockedByGit(path: string): Busy {
  return new Busy(`git holds ${path}. If no git command is running, delete that file.`);
}
