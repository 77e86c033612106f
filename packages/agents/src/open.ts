import fs from "node:fs";
import { join } from "node:path";
import { openSoul, type Soul } from "@git-soul/core";
import { createRepository } from "@git-soul/core/internal";
import { isTeamSoul } from "./project.ts";

export async function openWithBase(
  dir: string,
  base: string | undefined,
  onWarning: (warning: unknown) => void,
): Promise<Soul> {
  // A coding agent knows its own working directory.
  const options = { environment: false, onWarning };
  // A project's soul that is broken mustn't cost the person their own.
  const soul = await openSoul(dir, { ...options, base }).catch((error) => {
    if (!base) throw error;
    onWarning(error);
    return openSoul(dir, options);
  });
  // Files that were written by hand have no repository yet, and the hooks keep their notes in one.
  if (!fs.existsSync(join(dir, ".git")) && !isTeamSoul(dir)) await createRepository(soul).catch(onWarning);
  return soul;
}
