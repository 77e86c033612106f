// The one door to this folder, which knows git and nothing of profiles.

export { listRefs, splitTag, unreachableTexts } from "./bulk.ts";
export { lockedByGit, operationUnderWay, tipBeforeRebase, whyBusy } from "./busy.ts";
export { Draft, type Files } from "./draft.ts";
export { type Person, signedNow } from "./encode.ts";
export { newestFirst, pacer, readRaw } from "./graph.ts";
export { ancestry, type Commit, readCommit, readHead, resolveCommit, shallowCommits } from "./history.ts";
export { scratch } from "./intent.ts";
export { checkLayout } from "./layout.ts";
export { takeGitLocks } from "./publish.ts";
export { Quarantine } from "./quarantine.ts";
export { type Branch, publicUrl, Remote, RemoteError, type RemoteOptions } from "./remote.ts";
export { Repository } from "./repository.ts";
export { DRIVER_CONFLICT, replaceFile, staleSettings } from "./settings.ts";
export { checkErasable, storeStaged, sweep } from "./sweep.ts";
export { diffTrees, findLeaf, type Leaf, readFileAt, treeOf } from "./trees.ts";
