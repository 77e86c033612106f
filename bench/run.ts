// Usage: pnpm bench [part ...]. It needs Node 22.18 or later, as the peers do.
import "../test/support/setup.ts";
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { join } from "node:path";
import { git } from "../test/support/git.ts";

const PARTS = [
  "calls",
  "recall",
  "commits",
  "history",
  "forget",
  "processes",
  "hooks",
  "imports",
  "size",
  "scaling",
  "commands",
  "users",
];

// The peers read these as they load, and child processes inherit them.
Object.assign(process.env, { MEM0_TELEMETRY: "false", MASTRA_TELEMETRY_DISABLED: "1" });

const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown) {
  console.error(`There is no part "${unknown}". Choose from: ${PARTS.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${git(".", "--version")}, ${cpus().length} × ${cpus()[0]?.model}`);
// A process for each, so that one part's heap doesn't slow the next.
for (const part of parts)
  execFileSync(process.execPath, [join(import.meta.dirname, `${part}.ts`)], { stdio: "inherit" });
