#!/usr/bin/env node
export {};

const HOOKS = ["session-start", "session-end", "worker"];

const args = process.argv.slice(2);
const [command, hook = ""] = args.filter((arg, index) => !arg.startsWith("-C") && args[index - 1] !== "-C");

// Claude Code waits for its hooks, so they load neither the argument parser nor core.
if (command === "hook" && HOOKS.includes(hook)) await (await import("@git-soul/claude-code")).runHook(args);
else await (await import("./program.ts")).run(args);
