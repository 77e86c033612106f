import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { originOf, remoteName } from "@git-soul/agents";
import { openSoul, SoulError } from "@git-soul/core";
import { createRepository, isSoul, repoPaths, shellWord } from "@git-soul/core/internal";
import { using } from "../command.ts";
import { remoteFor } from "../commands/sync.ts";
import { withProgress } from "../terminal.ts";
import type { Part } from "./step.ts";

/** The person's own soul: a new one, or with `url` the one that their other machines have. */
export function personalSoul(dir: string, url: string | undefined): Part {
  return {
    purpose: "So that you have one soul for all your projects",

    planSetup() {
      const exists = isSoul(repoPaths(dir)) && existsSync(join(dir, ".git"));
      if (!url) {
        const create = { description: `Create a soul in ${dir}`, apply: () => using(dir, createRepository) };
        return exists ? [] : [create];
      }
      const origin = originOf(join(dir, ".git"));
      if (origin && remoteName(origin, dir) === remoteName(url, ".")) return [];
      if (origin) {
        const fix = `To change that, first run \`git -C ${shellWord(dir)} remote remove origin\`.`;
        throw new SoulError("CONFLICT", `The soul in ${dir} has another remote. ${fix}`);
      }
      const remote = remoteName(url, ".");
      const description = exists ? `Merge ${dir} with ${remote}` : `Clone ${remote} into ${dir}`;
      return [{ description: `${description}, and keep the two in sync`, apply: () => joinRemote(dir, url) }];
    },

    // What it has learned is the person's, and stays.
    planUndo: () => [],
  };
}

/** A clone that fails leaves nothing behind. */
async function joinRemote(dir: string, url: string): Promise<void> {
  const isNew = !existsSync(dir);
  try {
    await withProgress("Syncing", async () => {
      // Opening syncs too, and would only warn of the failure that `sync` throws.
      const soul = await openSoul(dir, { remote: remoteFor(url, dir), onWarning() {} });
      await soul.sync().finally(() => soul.close());
    });
  } catch (error) {
    if (isNew) rmSync(dir, { recursive: true, force: true });
    throw error;
  }
}
