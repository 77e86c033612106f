// For the hooks, which a person waits for on every message. Importing this loads nothing else of the core.

export { SoulError } from "./errors.ts";
export { list, readText, remove, stat, writeAtomic } from "./fs.ts";
export { digest, shellWord } from "./text.ts";
