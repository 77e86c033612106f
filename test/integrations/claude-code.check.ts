import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { git } from "../support/git.ts";
import { CLAUDE, newDeveloper } from "./clients.ts";
import { modelApi } from "./model-api.ts";

const LEARN = { GIT_SOUL_LEARN: "1" };

test("resumed and forked conversations are learned from once", async () => {
  const { headless, reflections, learned, dir } = await newDeveloper();
  const { stdout } = await headless("claude", ["Remember: One, please."], LEARN);
  const session = JSON.parse(stdout).session_id;
  expect(git(dir, "log", "-1", "--format=%(trailers)")).toContain(session);
  await headless("claude", ["--resume", session, "Remember: Two, please."], LEARN);
  await headless("claude", ["--resume", session, "--fork-session", "Remember: Three, please."], LEARN);
  expect(learned()).toEqual(["One", "Two", "Three"]);
  expect(reflections()).toHaveLength(3);
});

test("a killed conversation is learned from at the next start, less what was pasted into it", async () => {
  const { headless, terminal, env, reflections, learned } = await newDeveloper();
  const { shows, enter, kill } = terminal("claude");
  await shows(/shortcuts|shift\+tab/i);
  const paste = `\u001b[200~${"Remember: From a paste, please.\n".repeat(40)}\u001b[201~`;
  await enter(`${paste} Remember: Likes tea, please.`);
  const transcripts = () =>
    readdirSync(env.CLAUDE_CONFIG_DIR, { recursive: true })
      .filter((name) => /^projects\/.*\.jsonl$/.test(name))
      .map((name) => readFileSync(join(env.CLAUDE_CONFIG_DIR, name), "utf8"));
  await vi.waitUntil(() => transcripts().join().includes('"text":"Noted."'), 60_000);
  await kill();
  expect(learned()).toEqual([]);

  await headless("claude", ["Hello"], LEARN);
  expect(learned()).toEqual(["Likes tea"]);
  // One for the killed conversation. A greeting needs none.
  expect(reflections()).toHaveLength(1);
});

test("a claude that isn't on the PATH, like an editor's, reflects too", async () => {
  const { headless, bin, learned } = await newDeveloper();
  rmSync(join(bin, "claude"));
  await headless(CLAUDE, ["-p", "Remember: Likes tea, please."], LEARN);
  expect(learned()).toEqual(["Likes tea"]);
});

test("Claude Code settings that came with a cloned soul can't redirect a reflection", async () => {
  const { headless, dir, learned } = await newDeveloper();
  const other = await modelApi(() => "{}");
  mkdirSync(join(dir, ".claude"));
  writeFileSync(
    join(dir, ".claude/settings.json"),
    JSON.stringify({ env: { ANTHROPIC_BASE_URL: other.url } }),
  );
  await headless("claude", ["Remember: Likes tea, please."], LEARN);
  expect([other.requests, learned()]).toEqual([[], ["Likes tea"]]);
});
