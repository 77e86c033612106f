import { generateText } from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { expect, onTestFinished, test } from "vitest";
import { intercept } from "./stress/intercept.js";
import { checkClean } from "./support/git.ts";
import { entriesIn, gitServer } from "./support/git-server.ts";
import { scriptedModel } from "./support/model.ts";
import { add, newSoul, texts } from "./support/soul.ts";

// What some platforms do to a soul, acted out here. test/install/runtime.ts runs the real ones.

test.each(["EPERM", "EBUSY"])(
  "on Windows, a file that another process has open (%s) is waited for",
  async (code) => {
    const { platform } = process;
    Object.defineProperty(process, "platform", { value: "win32" });
    onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
    let calls = 0;
    const fs = intercept({
      calls: /^(rename|unlink|readFile)Sync/,
      isFatal: (name, [path]) => (name !== "readFileSync" || path.endsWith("SOUL.md")) && ++calls % 3 > 0,
      strike() {
        throw Object.assign(new Error(code), { code });
      },
    });
    const { soul, dir, warnings } = await newSoul({ fs });
    for (const text of ["One", "Two"]) await soul.remember(text);
    expect([await texts(soul), warnings]).toEqual([["One", "Two"], []]);
    checkClean(dir);
  },
);

test("on a disk that doesn't last, sync() after end() resolves only once the remote has the lesson", async () => {
  const server = await gitServer();
  const { bare, url } = server.repository();
  const { soul } = await newSoul({ remote: { url } });
  const handle = async (prompt) => {
    const model = withSoul(scriptedModel(), soul, { extract: async () => [add(prompt)] });
    await generateText({ model, prompt });
    await model.end();
    await soul.sync();
  };
  await handle("Likes tea");
  expect(entriesIn(bare)).toEqual(["Likes tea"]);
  await server.stop();
  await expect(handle("Cycles to work")).rejects.toThrow();
});
