import { onTestFinished } from "vitest";
import { git } from "./git.ts";
import { serveGit } from "./http-backend.ts";
import { tempDir } from "./soul.ts";

/** A git server that stops when the test ends. */
export async function gitServer(options = {}) {
  const server = await serveGit(tempDir(), options);
  onTestFinished(() => server.stop());
  return server;
}

/** A person's clone, made with stock git. It goes by path, since a blocking git would stall the server. */
export function laptop(bare) {
  const dir = tempDir();
  git(dir, "clone", bare, ".");
  return dir;
}

/** The entries of a repository's SOUL.md, as stock git shows it. */
export function entriesIn(dir) {
  return Array.from(git(dir, "show", "HEAD:SOUL.md").matchAll(/^- (.*)/gm), ([, text]) => text);
}

export function headOf(dir) {
  return git(dir, "rev-parse", "HEAD");
}

export function commitAll(dir, message) {
  git(dir, "add", "--all");
  git(dir, "commit", "-m", message);
}
