// The program that the clients run: `hook.js <name> --agent <id> -C <dir>`.

import { parseArgs } from "node:util";
import { runHook } from "./hook.ts";

const { values, positionals } = parseArgs({
  options: {
    dir: { type: "string", short: "C" },
    agent: { type: "string" },
    user: { type: "boolean" },
    help: { type: "boolean" },
  },
  allowPositionals: true,
});
if (values.help) console.log("Coding agents run this. `git soul setup` connects them.");
else await runHook(positionals[0] ?? "", values);
