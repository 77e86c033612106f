// The one door to this folder, which knows git and nothing of profiles.

export { BulkObjects, linksIn, splitHeaders } from "./bulk.ts";
export { lockedByGit, tipBeforeRebase, whyBusy } from "./busy.ts";
export { Differ } from "./delta.ts";
export {
  ancestry,
  type Commit,
  pacer,
  parentsFirst,
  readCommit,
  readHead,
  resolveCommit,
  shallowCommits,
} from "./history.ts";
export { scratch } from "./intent.ts";
export { readRef, readSetting, remoteNames, trackedPaths } from "./lookups.ts";
export {
  diffTrees,
  findLeaf,
  type Person,
  readFileAt,
  signedNow,
  treeOf,
} from "./objects.ts";
export { PackWriter } from "./pack.ts";
export { takeGitLocks } from "./publish.ts";
export { Quarantine } from "./quarantine.ts";
export { type Branch, publicUrl, Remote, RemoteError, type RemoteOptions } from "./remote.ts";
export { Draft, type Files, Repository, type Transaction } from "./repository.ts";
export { checkErasable, listRefs, sweep, unreachableContents } from "./sweep.ts";
