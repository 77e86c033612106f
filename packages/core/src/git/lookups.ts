// What a repository says beside its history: its settings, its refs and its index.

import git from "isomorphic-git";
import { hasCode } from "../util/errors.ts";
import type { Repository } from "./repository.ts";

/** From the repository's own configuration, and not the user's global one. */
export function readSetting({ objects }: Repository, path: string): Promise<string | undefined> {
  return git.getConfig({ ...objects.options, path });
}

export async function remoteNames({ objects }: Repository): Promise<string[]> {
  return (await git.listRemotes(objects.options)).map(({ remote }) => remote);
}

export async function readRef({ objects }: Repository, ref: string): Promise<string | undefined> {
  try {
    return await git.resolveRef({ ...objects.options, ref });
  } catch (error) {
    if (hasCode(error, "NotFoundError")) return undefined;
    throw error;
  }
}

export function trackedPaths({ objects }: Repository): Promise<string[]> {
  return git.listFiles(objects.options);
}
