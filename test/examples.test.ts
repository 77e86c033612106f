import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { checkClean, subjects } from "./support/git.ts";
import { startProvider } from "./support/provider.ts";
import { tempDir } from "./support/soul.ts";

const root = join(import.meta.dirname, "..");
const run = (name, ...args) =>
  promisify(execFile)(process.execPath, ["--import=tsx", `examples/${name}`, ...args], { cwd: root });

test("the story learns, reverts an older insight and recovers", async () => {
  const [intro, , , remembering, reverted, recovered] = (await run("story.ts")).stdout.split(/^── /m);
  expect(intro).toContain("scripted");
  expect(remembering).toMatch(/I'm Nova.*- Uses pnpm.*- Indents with tabs/s);
  for (const chapter of [reverted, recovered])
    expect(chapter).toMatch(/I'm Nova, and my notes say:\s+- Indents with tabs\s+- Never push/);
  checkClean(join(root, ".demo"));
});

test("the terminal chat talks to an OpenAI-compatible server, and commits when input ends", async () => {
  const [{ url }, dir] = [await startProvider(), tempDir()];
  const chat = run("chat.ts", "scripted", "--url", `${url}/v1`, "--dir", dir);
  chat.child.stdin.end("Use pnpm in all my projects, never npm.\n");
  expect((await chat).stdout).toContain("Will do.");
  expect(subjects(dir)[0]).toBe("learn: Uses pnpm in every project, never npm");
});
