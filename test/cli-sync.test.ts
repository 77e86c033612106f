import { expect, test } from "vitest";
import { cli } from "./support/cli.ts";
import { entriesIn, gitServer } from "./support/git-server.ts";
import { newSoul, texts } from "./support/soul.ts";

const env = { GIT_SOUL_TOKEN: "a-made-up-token" };

test("sync takes an address once and origin afterwards, with the token from the environment", async () => {
  const { bare, url } = (await gitServer({ token: env.GIT_SOUL_TOKEN })).repository();
  const [desk, laptop] = [await newSoul(), await newSoul()];
  await desk.soul.remember("Likes tea");
  expect((await cli(desk.dir, ["sync"], { env })).stderr).toContain(`git -C ${desk.dir} remote add origin`);

  const refused = await cli(desk.dir, ["sync", url], { env: { GIT_SOUL_TOKEN: "the-wrong-token" } });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*credentials.*\n$/) });
  expect(refused.stderr).not.toContain("the-wrong-token");

  expect((await cli(desk.dir, ["sync", url], { env })).stdout).toBe(
    "Pulled 0 commits and pushed 2 commits.\n",
  );
  await laptop.soul.remember("Swims");
  await cli(laptop.dir, ["sync", url], { env });
  const { stdout } = await cli(desk.dir, ["sync", "--json"], { env });
  expect(JSON.parse(stdout)).toEqual({ pulled: 1, pushed: 0, conflicts: 0 });
  expect(await texts(desk.soul)).toEqual(["Likes tea", "Swims"]);
  expect(entriesIn(bare)).toEqual(["Likes tea", "Swims"]);
  expect(desk.read(".git/config")).not.toContain(env.GIT_SOUL_TOKEN);
});
