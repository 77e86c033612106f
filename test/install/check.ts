// Installs the package outside the checkout, as a user would, and runs the README's first example there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "git-soul-install-"));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

run(root, "npm", "pack", "--silent", "--pack-destination", scratch);
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const example = /^```ts\n(.*?)^```/ms.exec(readFileSync(join(root, "README.md"), "utf8"))[1];

// The example names a hosted model, which this resolves to the story's scripted one.
const PROVIDER = `import { storyModel } from "./story-model.js";
Object.assign(globalThis, { AI_SDK_DEFAULT_PROVIDER: { specificationVersion: "v3", languageModel: () => storyModel } });`;

for (const [name, source, ai] of [
  ["tarball", join(scratch, `git-soul-${version}.tgz`), "ai@6"],
  ["git", `git+${pathToFileURL(root)}`, "ai@7"],
]) {
  const app = join(scratch, name);
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  run(app, "npm", "install", "--loglevel=error", source, ai, "typescript@6", "@types/node@20");
  writeFileSync(join(app, "example.ts"), example);
  writeFileSync(join(app, "provider.ts"), PROVIDER);
  copyFileSync(join(import.meta.dirname, "types.ts"), join(app, "types.ts"));
  copyFileSync(join(root, "examples/story-model.ts"), join(app, "story-model.ts"));

  const flags = [
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--types",
    "node",
    "--skipLibCheck",
  ];
  execFileSync("npx", ["tsc", ...flags, "example.ts", "provider.ts", "types.ts"], {
    cwd: app,
    stdio: "inherit",
  });
  run(app, "node", "--import=./provider.js", "example.js");
  assert.match(
    run(app, "git", "-C", ".soul", "log", "--oneline"),
    /learn: Uses pnpm in every project, never npm/,
  );

  // With a later change in the way, this revert needs the installed merge driver.
  run(app, "npx", "git-soul", "remember", "Likes tea");
  run(
    app,
    "git",
    "-C",
    ".soul",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.invalid",
    "revert",
    "--no-edit",
    "HEAD~1",
  );
  assert.match(run(app, "npx", "git-soul", "prompt"), /## Preferences\n\n- Likes tea\n\n/);
  console.log(`Installed from a ${name} source with ${ai}: the README's example type-checks and runs.`);
}
rmSync(scratch, { recursive: true });
