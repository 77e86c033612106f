// What the adapters, the command and the hooks share with the core. It is no part of the published API.

import type { Soul } from "./soul.ts";
import { repoPaths } from "./util/fs.ts";

export { isRefusal, joinSettings, providerName, splitSettings } from "./adapter.ts";
export { appliesTo } from "./documents/profile.ts";
export { ARCHIVE } from "./documents/sections.ts";
export { DRIVER_SCRIPT, driverCommand } from "./gitdir/settings.ts";
export { combineOutcomes } from "./learning/types.ts";
export { isSoul } from "./open.ts";
export { hasCode, messageOf } from "./util/errors.ts";
export { list, read, readText, remove, repoPaths, stat, writeAtomic } from "./util/fs.ts";
export { tryLock } from "./util/lock.ts";
export { wordMatcher } from "./util/match.ts";
export { matchEntries, oneLine, shellWord } from "./util/text.ts";

/** Does now what the first write would do, for files that have no repository yet. Throws if they can't have one. */
export async function createRepository({ dir, warn }: Soul): Promise<void> {
  const { Store } = await import("./durable.ts");
  await new Store(repoPaths(dir), warn).setUp();
}
