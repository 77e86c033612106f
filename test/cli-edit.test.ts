import { expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.ts";
import { checkClean, git, subjects } from "./support/git.ts";
import { add, idOf, newSoul, teach, texts } from "./support/soul.ts";

async function taught() {
  const made = await newSoul();
  await teach(made.soul, [add("Uses pnpm"), add("Uses vim")]);
  return made;
}

test("edit and remove take an entry's words or its id, and stock git undoes each", async () => {
  const { soul, dir } = await taught();
  expect((await cli(dir, ["edit", "vim", "Uses Helix"])).stdout).toContain('Reworded "Uses vim"');
  const id = await idOf(soul, "Uses Helix");
  expect(await cliJson(dir, "edit", id, "Uses Helix")).toEqual({ was: "Uses Helix", commit: null });
  expect(await cliJson(dir, "remove", id)).toMatchObject({ id, text: "Uses Helix" });
  expect((await cli(dir, ["remove", "uses", "PNPM"])).stdout).toContain('Removed "Uses pnpm"');
  expect(await texts(soul)).toEqual([]);

  git(dir, "revert", "--no-edit", "HEAD~3..HEAD");
  expect(await texts(soul)).toEqual(["Uses pnpm", "Uses vim"]);
  checkClean(dir);
});

test("words that match no entry, or several, change nothing", async () => {
  const { soul, dir } = await taught();
  const before = subjects(dir);
  const several = await cli(dir, ["remove", "uses"]);
  expect(several).toMatchObject({ status: 2, stderr: expect.stringContaining(await idOf(soul, "Uses vim")) });
  expect((await cli(dir, ["edit", "emacs", "Uses nano"])).status).toBe(3);
  expect((await cli(dir, ["remove", "npm"])).status).toBe(3);
  expect((await cli(dir, ["edit", "vim", " "])).status).toBe(2);
  expect((await cli(dir, ["edit", "uses", "vim", "Uses", "nano"])).status).toBe(2);
  expect(subjects(dir)).toEqual(before);
});

test("status says whose conversations wait and what is parked, and retry puts them back in line", async () => {
  const { soul, dir } = await newSoul();
  const chat = (provider, ask) => {
    const session = soul.session({ provider, ask });
    session.record([{ role: "user", content: `I talk to ${provider}` }]);
    return session;
  };
  const refusing = chat("local", async () => "I'd rather not.");
  for (let tries = 0; tries < 5; tries++) await refusing.end();
  expect((await cli(dir, ["status"])).stdout).toMatch(/Parked +1 conversation.*`git soul retry`/);

  expect((await cli(dir, ["retry"])).stdout).toContain("1 conversation will be learned from");
  expect((await cli(dir, ["status"])).stdout).toMatch(/Waiting for +local.*--any-provider/);
  expect(await cliJson(dir, "retry")).toEqual({ conversations: 0 });
  const hosted = async () => ({ changes: [] });
  await chat("hosted", hosted).end();
  expect((await soul.status()).waiting).toBe(1);

  expect(await cliJson(dir, "retry", "--any-provider")).toEqual({ conversations: 1 });
  expect((await cli(dir, ["status"])).stdout).not.toContain("Waiting for");
  await chat("hosted", hosted).end();
  expect((await soul.status()).waiting).toBe(0);
});
