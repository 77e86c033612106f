import { expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.ts";
import { expectErased, learn } from "./support/erasure.ts";
import { git, tryGit } from "./support/git.ts";
import { idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

// The commands that change what the agent believes.

const ENTRIES = ["Uses npm", "Likes tea", "Swims", "Has diabetes"];

async function taught(options = {}) {
  const made = await newSoul(options);
  const changes = ENTRIES.map((text) => learn(text, `I say: ${text}`));
  return { ...made, ...(await teach(made.soul, changes, { session: "first" })) };
}

test("revert takes a commit, a text or a session, and names a change that superseded the entry", async () => {
  const { soul, dir, learned } = await taught();
  const update = { op: "update", id: await idOf(soul, "Uses npm"), text: "Uses yarn", evidence: "yarn now" };
  const later = (await teach(soul, [update])).learned[0].commit.slice(0, 7);

  expect(await cli(dir, ["revert", "Uses", "npm"])).toMatchObject({
    status: 4,
    stderr: expect.stringContaining(`superseded by ${later} (update: Uses yarn)`),
  });
  expect((await cli(dir, ["revert", later])).stdout).toContain('Revert "update: Uses yarn"');
  await cli(dir, ["revert", "tea"]);
  expect(await texts(soul)).toEqual(["Uses npm", "Swims", "Has diabetes"]);
  expect((await cli(dir, ["revert", learned[1].commit])).status).toBe(3);
  expect((await cliJson(dir, "revert", "--session", "first")).commits).toHaveLength(3);
  expect(await texts(soul)).toEqual([]);
});

test("review asks about each proposal, and asks again after a slip", async () => {
  const { soul, dir } = await taught({ review: true });
  const { stdout } = await cli(dir, ["review", "-i"], { input: "what\na\nreject\n\nq\n" });
  expect(stdout).toContain('"I say: Likes tea"');
  expect(await texts(soul)).toEqual(["Uses npm"]);
  expect(await soul.proposals()).toMatchObject([
    { change: { text: "Swims" } },
    { change: { text: ENTRIES[3] } },
  ]);
});

test("review lists for a script, and decides by id only if every id is known", async () => {
  const { soul, dir, proposed } = await taught({ review: true });
  const { id } = proposed[1];
  expect((await cli(dir, ["review"], { input: "a\n" })).stdout).toContain(
    `${id} Add to Preferences: Likes tea`,
  );
  expect((await cli(dir, ["review", "--accept", id, "unknown"])).status).toBe(3);
  expect((await cli(dir, ["review", "--accept", id, "--reject", id])).status).toBe(2);
  expect(await cliJson(dir, "review")).toEqual(proposed);
  expect(await cliJson(dir, "review", "--accept", "all", "--reject", id)).toHaveLength(4);
  expect(await texts(soul)).toEqual(["Uses npm", "Swims", "Has diabetes"]);
});

test("prune asks about the oldest entries, or removes by id", async () => {
  const { soul, dir } = await taught();
  await cli(dir, ["prune", "-i", "-n", "3"], { input: "k\nr\n" });
  expect(await texts(soul)).toEqual(["Uses npm", "Swims", "Has diabetes"]);
  const [{ entry }] = await cliJson(dir, "prune");
  expect((await cli(dir, ["prune", "--remove", entry.id, "unknown"])).status).toBe(3);
  expect((await cli(dir, ["prune", "--remove", entry.id])).stdout).toContain('Removed "Uses npm"');
  expect(await texts(soul)).toEqual(["Swims", "Has diabetes"]);
});

test("forget shows what it found, and erases only after a yes", async () => {
  const { soul, dir } = await taught();
  expect((await cli(dir, ["forget", "diabetes"])).status).toBe(2);
  expect((await cli(dir, ["forget", "diabetes"], { input: "\n" })).status).toBe(1);
  expect((await cli(dir, ["forget", "diabetes", "--dry-run", "--yes"])).status).toBe(0);
  expect(await cli(dir, ["forget", "diab", "--yes"])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('Did you mean "Has diabetes"?'),
  });
  expect(await texts(soul)).toEqual(ENTRIES);

  const { status, stdout } = await cli(dir, ["forget", "diabetes"], { input: "y\n" });
  expect(status).toBe(0);
  expect(stdout).toMatch(/ {2}Has diabetes\n[\s\S]* {2}I say: Has diabetes\n/);
  expect(await cliJson(dir, "forget", "tea", "--yes")).toMatchObject({
    erased: true,
    entries: ["Likes tea"],
  });
  expectErased(dir, "diabetes", "Likes tea");
});

test("forget fails while prose still has the text", async () => {
  const { dir, read, write } = await taught();
  write("SOUL.md", `${read("SOUL.md")}\nMind her diabetes.\n`);
  const { status, stderr } = await cli(dir, ["forget", "diabetes", "--yes"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("SOUL.md has the text")]);
});

test("forget prints the steps for a remote, and its command cleans every branch and tag there", async () => {
  const { dir } = await taught();
  const remote = tempDir();
  git(remote, "init", "-q", "--bare");
  git(dir, "remote", "add", "origin", remote);
  git(dir, "tag", "v1");
  git(dir, "push", "-q", "origin", "main", "v1");
  const { stdout } = await cli(dir, ["forget", "diabetes", "--yes"]);
  expect(stdout).toMatch(/clone it again[\s\S]*A server may keep/);
  for (const [, args] of stdout.matchAll(/git -C \S+ (push [\w -]+\w)/g)) git(dir, ...args.split(" "));
  expect(tryGit(remote, "log", "--all", "-p").stdout).toContain("Swims");
  expect(tryGit(remote, "log", "--all", "-p").stdout).not.toContain("diabetes");
});
