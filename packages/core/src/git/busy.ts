import { join } from "node:path";
import { operationUnderWay } from "../gitdir/layout.ts";
import { SoulError } from "../util/errors.ts";
import { type RepoPaths, readText } from "../util/fs.ts";

/** The repository is a person's for now. A transaction that meets this starts again, and gives up after a while. */
export class Busy extends SoulError {
  constructor(reason: string) {
    super("BUSY", `The repository is busy: ${reason}`);
  }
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
