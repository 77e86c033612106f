// Runs the tests on the packed package, with its dependencies as npm resolves them today, and no lockfile.
// Then runs the adapters' tests on the lowest versions that the peer ranges allow.
// Arguments go to the first run of vitest.
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { install, manifest, newApp, output, pack, root, run } from "./app.ts";

const ADAPTER_TESTS = ["test/conformance.test.ts", "test/middleware.test.ts", "test/langchain.test.ts"];
const NOT_FOR_TESTS = ["git-soul", "@biomejs/biome", "knip", "tsdown"];

const tools = Object.assign({}, ...[".", "examples", "test"].map((name) => manifest(name).devDependencies));
const app = newApp(
  pack(),
  ...Object.keys(tools)
    .filter((name) => !NOT_FOR_TESTS.includes(name))
    .map((name) => `${name}@${tools[name]}`),
);
for (const path of output(root, "git", "ls-files", "-z").split("\0")) {
  if (path && path !== "package.json") cpSync(join(root, path), join(app, path));
}
// The tests look for these where the workspace has them.
symlinkSync("node_modules/git-soul/dist", join(app, "dist"));
symlinkSync("../node_modules", join(app, "test/node_modules"));

const test = (...args) => run(app, "npx", "vitest", "run", ...args);
test(...process.argv.slice(2));

const lowest = (name) =>
  manifest()
    .peerDependencies[name].match(/\d+\.\d+\.\d+/g)
    .map((version) => `${name}@${version}`);
const [langchain] = lowest("langchain");
for (const ai of lowest("ai")) {
  console.log(`Testing on ${ai} and ${langchain}`);
  install(app, ai, langchain);
  test("--project=all", ...ADAPTER_TESTS);
}
