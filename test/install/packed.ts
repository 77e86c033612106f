// Runs the tests on the packed package, with its dependencies as npm resolves them today, and no lockfile.
//
//   tsx test/install/packed.ts [vitest's arguments]   the whole suite
//   tsx test/install/packed.ts --lowest               the adapters, on the lowest versions in the peer ranges
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ADAPTER_TESTS = ["test/conformance.test.ts", "test/middleware.test.ts", "test/langchain.test.ts"];

const root = join(import.meta.dirname, "../..");
const app = mkdtempSync(join(tmpdir(), "git-soul-packed-"));
process.on("exit", () => rmSync(app, { recursive: true }));
const manifest = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, stdio: "inherit" });
const install = (...packages) => run(app, "npm", "install", "--loglevel=error", "--no-audit", ...packages);
const test = (...args) => run(app, "npx", "vitest", "run", ...args);

const { version, devDependencies, peerDependencies } = manifest(".");
run(root, "npm", "pack", "--silent", "--pack-destination", app);
for (const path of execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8" }).split("\0")) {
  if (path) cpSync(join(root, path), join(app, path));
}
const dependencies = {
  ...devDependencies,
  ...manifest("test").devDependencies,
  ...manifest("examples").dependencies,
  ...manifest("examples").devDependencies,
  "git-soul": `file:git-soul-${version}.tgz`,
};
writeFileSync(join(app, "package.json"), JSON.stringify({ type: "module", dependencies }));
// The tests look for these where the workspace has them.
symlinkSync("node_modules/git-soul/dist", join(app, "dist"));
symlinkSync("../node_modules", join(app, "test/node_modules"));

if (process.argv[2] === "--lowest") {
  const lowest = (name) =>
    peerDependencies[name].match(/\d+\.\d+\.\d+/g).map((oldest) => `${name}@${oldest}`);
  for (const ai of lowest("ai")) {
    console.log("Testing on", ai, ...lowest("langchain"));
    install(ai, ...lowest("langchain"));
    test("--project=all", ...ADAPTER_TESTS);
  }
} else {
  install();
  test(...process.argv.slice(2));
}
