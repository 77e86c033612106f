// What the command and the hooks share with the core. It is no part of the published API.

export { appliesTo } from "./documents/profile.ts";
export { isSoul } from "./open.ts";
export { hasCode, messageOf } from "./util/errors.ts";
export { list, readText, remove, repoPaths, stat, writeAtomic } from "./util/fs.ts";
export { oneLine } from "./util/text.ts";
