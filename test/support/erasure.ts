import { expect } from "vitest";
import { checkClean, everythingIn, git } from "./git.ts";

/** Asserts that no file or object has any of `texts`, and that stock git finds the repository sound. */
export function expectErased(dir, ...texts) {
  const everything = everythingIn(dir).toLowerCase();
  expect(texts.filter((text) => everything.includes(text.toLowerCase()))).toEqual([]);
  checkClean(dir);
  expect(git(dir, "fsck", "--strict", "--unreachable", "--no-reflogs")).toBe("");
}

/** Each commit's author, dates and whole message, newest first, without the ids that a rewrite changes. */
export function story(dir, ref = "HEAD") {
  const log = git(dir, "log", "--format=%an %ae %aI %cn %cI%n%B%x00", ref);
  return log
    .replace(/[0-9a-f]{40}/g, "<id>")
    .split("\0")
    .map((commit) => commit.trim())
    .filter(Boolean);
}

export function learn(text, evidence = text) {
  return { op: "add", section: "Preferences", text, evidence };
}
