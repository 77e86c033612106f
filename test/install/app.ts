// A project outside the checkout that installs the packed package with npm, as a user's does.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import "../support/setup.ts";

export const root = join(import.meta.dirname, "../..");

/** A new folder, which is removed unless the program fails. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "git-soul-install-")));
  process.on("exit", (code) =>
    code ? console.error(`Kept ${folder}`) : rmSync(folder, { recursive: true }),
  );
  return folder;
}

export function manifest(folder = ".") {
  return JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
}

/** Returns what the command prints, and throws if it fails. */
export function output(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
}

export function run(cwd, command, ...args) {
  execFileSync(command, args, { cwd, stdio: "inherit" });
}

/** Builds the package, and returns the path of its tarball. */
export function pack() {
  const folder = scratch();
  output(root, "npm", "pack", "--pack-destination", folder);
  return join(folder, `git-soul-${manifest().version}.tgz`);
}

export function install(app, ...packages) {
  output(app, "npm", "install", "--no-audit", "--no-fund", "--save-exact", ...packages);
}

export function newApp(...packages) {
  const app = scratch();
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  install(app, ...packages);
  return app;
}
