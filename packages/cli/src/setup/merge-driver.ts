// A soul's tracked .gitattributes names the driver "soul", and only the user's own configuration says what that
// runs. So, as with git-lfs, every clone works after one setup, and none can bring code of its own.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { SoulError } from "@git-soul/core";
import {
  DRIVER_SCRIPT,
  driverCommand,
  list,
  read,
  remove,
  shellWord,
  writeAtomic,
} from "@git-soul/core/internal";
import type { Part, Step } from "./step.ts";

const SETTING = "merge.soul.driver";

export const mergeDriver: Part = {
  purpose: "So that `git revert` works in every clone of a soul",

  planSetup() {
    const [script, current] = [scriptPath(), currentCommand()];
    if (current && !isOurs(current)) {
      const fix = `To replace it, first run \`git config --global --unset ${SETTING}\`.`;
      throw new SoulError(
        "CONFLICT",
        `${SETTING} is set to a command that isn't git-soul's: ${current}. ${fix}`,
      );
    }
    const command = driverCommand(shellWord(script));
    const steps: Step[] = [];
    // A copy, so that it outlasts the package that this command came from.
    if (!read(fs, script)?.equals(DRIVER_SCRIPT)) {
      steps.push({
        description: `Write the merge driver to ${script}`,
        apply: () => writeAtomic(fs, script, DRIVER_SCRIPT),
      });
    }
    if (current !== command) {
      steps.push({
        description: `Set ${SETTING} in your global git configuration to:`,
        details: [command],
        apply: () => void gitConfig("--replace-all", SETTING, command),
      });
    }
    return steps;
  },

  planUndo() {
    const script = scriptPath();
    const steps: Step[] = [];
    if (isOurs(currentCommand())) {
      steps.push({
        description: `Remove ${SETTING} from your global git configuration`,
        apply: () => void gitConfig("--unset-all", SETTING),
      });
    }
    if (fs.existsSync(script))
      steps.push({ description: `Delete ${script}`, apply: () => deleteScript(script) });
    return steps;
  },
};

function scriptPath(): string {
  const { XDG_DATA_HOME: data = "" } = process.env;
  // Git would look for a relative path in the clone.
  return join(isAbsolute(data) ? data : join(homedir(), ".local/share"), "git-soul/merge-driver.cjs");
}

function deleteScript(script: string): void {
  remove(fs, script);
  if (!list(fs, dirname(script)).length) fs.rmdirSync(dirname(script));
}

function currentCommand(): string {
  return gitConfig("--default", "", "--get", SETTING);
}

function isOurs(command: string): boolean {
  return /git-soul[\\/]merge-driver\.cjs/.test(command);
}

function gitConfig(...args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync("git", ["config", "--global", ...args], {
    encoding: "utf8",
  });
  if (error)
    throw new SoulError("NOT_FOUND", `Git can't be run: ${error.message}. Install it, and try again.`);
  if (status !== 0) throw new SoulError("FAILED", `\`git config --global\` failed: ${stderr.trim()}`);
  return stdout.trim();
}
