// The program that Claude Code runs: `hook.js <name> -C <dir>`.

import { parseArgs } from "node:util";
import { runHook } from "./hook.ts";

const { values, positionals } = parseArgs({
  options: { dir: { type: "string", short: "C" } },
  allowPositionals: true,
});
await runHook(positionals[0] ?? "", values.dir);
