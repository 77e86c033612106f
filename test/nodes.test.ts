import { expect, test } from "vitest";
import { git } from "./support/git.ts";
import { gitServer, headOf } from "./support/git-server.ts";
import { runEightNodes } from "./support/nodes.ts";

test("eight nodes making 25 changes each, across a server restart, lose nothing and end identical", async () => {
  const server = await gitServer();
  const { bare, url } = server.repository();
  git(bare, "config", "receive.denyNonFastForwards", "true");
  const restart = async () => {
    // It stops as a push arrives, which lands without its sender hearing.
    await new Promise((done) => {
      server.intercept = (request) => void (request.url.endsWith("/git-receive-pack") && done());
    });
    await server.stop();
    await server.start();
  };
  expect(await runEightNodes({ url }, restart)).toBe(headOf(bare));
}, 600_000);
