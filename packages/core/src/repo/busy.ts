import { SoulError } from "../errors.ts";
import { list, type Place } from "./fs.ts";

const OPERATIONS = new Map([
  ["MERGE_HEAD", "merge"],
  ["REVERT_HEAD", "revert"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["rebase-merge", "rebase"],
  ["rebase-apply", "rebase"],
  ["sequencer", "revert"],
]);

/** The repository is a person's for now. A transaction that meets this starts again, and gives up after a while. */
export class Busy extends SoulError {
  constructor(reason: string) {
    super("BUSY", `The repository is busy: ${reason}`);
  }
}

export function whyBusy({ fs, gitdir }: Place, ref: string | undefined): Busy | undefined {
  const operation = list(fs, gitdir).flatMap((name) => OPERATIONS.get(name) ?? [])[0];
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
