// After a build: `npx tsx bench/users.ts [users] [live sessions]`.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

// The workload runs in plain Node, because tsx's loader would count towards its memory.
const cwd = import.meta.dirname;
const source = readFileSync(join(cwd, "users-workload.ts"), "utf8");
const code = ts.transpile(source, { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext });
const args = ["--input-type=module", "--eval", code, ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { cwd, stdio: "inherit" }).status ?? 1;
