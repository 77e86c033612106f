// Copies the example out of the checkout as a team would, adds the serverless route, and builds for production.
// To test one build many times, set APP_DIR to an empty folder outside the checkout.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git } from "../support/git.ts";

const root = join(import.meta.dirname, "../..");
const example = join(root, "examples/next-chat");

export function setup({ provide }) {
  const app = process.env.APP_DIR ?? mkdtempSync(join(tmpdir(), "git-soul-next-"));
  const env = { ...process.env, NODE_ENV: undefined, NEXT_TELEMETRY_DISABLED: "1" };
  const npm = (...args) => execFileSync("npm", args, { cwd: app, stdio: "inherit", env });
  if (!existsSync(join(app, ".next/BUILD_ID"))) {
    for (const name of git(example, "ls-files", "--cached", "--others", "--exclude-standard").split("\n"))
      cpSync(join(example, name), join(app, name));
    cpSync(join(root, "examples/serverless.ts"), join(app, "app/api/serverless/route.ts"));
    npm("pkg", "delete", "dependencies.git-soul");
    npm("install", "--no-audit", "--loglevel=error", root, "memfs@4");
    npm("run", "build");
  }
  provide("folder", app);
  return () => process.env.APP_DIR ?? rm(app, { recursive: true });
}
