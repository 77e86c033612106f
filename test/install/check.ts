// Installs the package from its tarball and from git, and type-checks and runs the README's first program.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { git } from "../support/git.ts";
import { install, newApp, output, pack, root, run } from "./app.ts";
import { LESSON, writeReadmeProgram } from "./readme.ts";

const LARGEST_INSTALL_MIB = 20;
const TSC = "tsc --noEmit --strict --module nodenext --target es2022 --types node --skipLibCheck";

for (const [kind, source, ai] of [
  ["its tarball", pack(), "ai@6"],
  ["git", `git+${pathToFileURL(root)}`, "ai@7"],
]) {
  const app = newApp(source);
  const size = Number.parseInt(output(app, "du", "-sk", "node_modules"), 10) / 1024;
  assert(size < LARGEST_INSTALL_MIB, `The install takes ${size} MiB.`);

  install(app, ai, "typescript@6", "@types/node@20");
  writeReadmeProgram(app);
  copyFileSync(join(import.meta.dirname, "types.ts"), join(app, "types.ts"));
  run(app, "npx", ...TSC.split(" "), "readme.ts", "types.ts");
  run(app, "node", "main.js");
  assert.equal(git(app, "-C", ".soul", "log", "-1", "--format=%s"), `learn: ${LESSON}`);

  // With a later change in the way, this revert needs the merge driver.
  output(app, "npx", "git-soul", "remember", "Likes tea");
  git(app, "-C", ".soul", "revert", "--no-edit", "HEAD~1");
  assert.match(output(app, "npx", "git-soul", "prompt"), /## Preferences\n\n- Likes tea\n\n/);
  console.log(`Installed from ${kind}, in ${size.toFixed(1)} MiB. The README's program runs with ${ai}.`);
}
