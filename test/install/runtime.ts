// Runs the packed package on another runtime, and has this machine's git judge the result.
//
//   tsx test/install/runtime.ts bun
//   tsx test/install/runtime.ts deno run -A
//   tsx test/install/runtime.ts wine /path/to/node.exe
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkClean, everythingIn, git, subjects } from "../support/git.ts";
import { newApp, pack } from "./app.ts";
import { LESSON, writeReadmeProgram } from "./readme.ts";

const WRITES = 40;
const WRITER = `import { openSoul } from "git-soul";
const soul = await openSoul(".soul");
for (let n = 0; n < ${WRITES}; n++) await soul.remember(process.argv[2] + " " + n);
await soul.close();`;
// Windows refuses to replace a file while another process has it open.
const READER = `import { existsSync } from "node:fs";
import { openSoul } from "git-soul";
const soul = await openSoul(".soul");
while (!existsSync("done")) if (!(await soul.prompt()).includes("Cycles")) throw new Error("No profile");`;

const [runtime, ...options] = process.argv.slice(2);
const app = newApp(pack(), "ai@6");
const soul = join(app, ".soul");
const profile = () => readFileSync(join(soul, "SOUL.md"), "utf8");
const command = (...args) => start("node_modules/git-soul/dist/cli.js", ...args);
let started = 0;

/** Resolves to what the program prints, which goes through a file because Node under Wine can't use a Unix pipe. */
async function start(...args) {
  const [out, err] = ["out", "err"].map((name) => join(app, `${++started}.${name}`));
  const stdio = ["ignore", openSync(out, "w"), openSync(err, "w")];
  const [status] = await once(spawn(runtime, [...options, ...args], { cwd: app, stdio }), "exit");
  assert.deepEqual({ args, status, stderr: readFileSync(err, "utf8") }, { args, status: 0, stderr: "" });
  return readFileSync(out, "utf8");
}

writeReadmeProgram(app);
await start("main.js");
assert.equal(subjects(soul)[0], `learn: ${LESSON}`);
assert((await command("prompt")).includes(LESSON));
console.log("The README's program learns.");

for (const text of ["Likes tea", "Cycles"]) await command("remember", text);
git(soul, "revert", "--no-edit", ":/^learn: ");
await command("revert", "Likes tea");
assert.deepEqual(profile().match(/^- .*/gm), ["- Cycles"]);
console.log("`git revert` and `git soul revert` each take out one entry.");

writeFileSync(join(app, "writer.js"), WRITER);
writeFileSync(join(app, "reader.js"), READER);
const writing = Promise.all([start("writer.js", "Left"), start("writer.js", "Right")]);
await Promise.all([start("reader.js"), writing.finally(() => writeFileSync(join(app, "done"), ""))]);
assert.equal(profile().match(/^- (Left|Right) /gm).length, 2 * WRITES);
checkClean(soul);
console.log(`Two writers beside a reader lose none of ${2 * WRITES} changes.`);

await command("forget", "Cycles", "--yes");
assert(!everythingIn(soul).includes("Cycles"));
checkClean(soul);
console.log("`git soul forget` erases an entry from history.");
