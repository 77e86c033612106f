import { generateText, stepCountIs, streamText } from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { expect, test } from "vitest";
import { git, subjects } from "./support/git.ts";
import { entriesIn, gitServer, headOf } from "./support/git-server.ts";
import { scriptedModel, toolCall } from "./support/model.ts";
import { add, newSoul, teach } from "./support/soul.ts";

async function setUp() {
  const server = await gitServer();
  const { bare, url } = server.repository();
  const instance = async () => (await newSoul({ remote: { url } }, "memfs")).soul;
  return { server, bare, instance };
}

const CHAT = [
  { role: "user", content: "Likes tea" },
  { role: "assistant", content: "Noted." },
  { role: "user", content: "Likes jazz" },
];

test("each request on a new instance learns its newest turn, and repeating it adds nothing", async () => {
  const { bare, instance } = await setUp();
  const inputs = [];
  const extract = async (input) => {
    inputs.push(input);
    return input.messages.flatMap(({ role, content }) => (role === "user" ? add(content) : []));
  };
  const request = async (messages) => {
    const model = withSoul(scriptedModel(), await instance(), { session: "chat", extract });
    const result = streamText({ model, messages });
    const { error } = await model.end();
    expect([error, await result.text]).toEqual([undefined, "Noted."]);
  };
  await request(CHAT.slice(0, 1));
  expect(entriesIn(bare)).toEqual(["Likes tea"]);
  // A retry, on two instances at once.
  await Promise.all([request(CHAT), request(CHAT)]);
  expect(inputs[1].context).toEqual(CHAT.slice(0, 2));
  expect(inputs[1].messages[0]).toEqual(CHAT[2]);
  // A regenerated answer, once the turn has been learned from.
  const reflections = inputs.length;
  await request(CHAT);
  expect(inputs).toHaveLength(reflections);
  expect(subjects(bare)).toEqual(["learn: Likes jazz", "learn: Likes tea", "init: Start this soul"]);
});

test("a write that loses a race reports the commit that the remote has", async () => {
  const { bare, instance } = await setUp();
  const [a, b] = [await instance(), await instance()];
  await a.remember("Likes tea");
  expect((await b.remember("Likes jazz")).commit).toBe(headOf(bare));
  expect((await teach(a, [add("Runs")])).learned[0].commit).toBe(headOf(bare));
});

test("no write is acknowledged while the remote is out of reach, and a second end() pushes", async () => {
  const { server, bare, instance } = await setUp();
  const soul = await instance();
  server.intercept = (_, response) => response.writeHead(403).end();
  await expect(soul.remember("Likes tea")).rejects.toThrow(/only in memory/);
  await expect(soul.remember("Likes tea")).rejects.toThrow(/only in memory/);

  const answers = [toolCall("save_identity", { callsign: "Nova" }), "Done."];
  const base = scriptedModel({ answer: () => answers.shift() });
  const model = withSoul(base, soul, { extract: async () => [add("Likes jazz")] });
  const { steps } = await generateText({
    model,
    tools: model.tools,
    stopWhen: stepCountIs(2),
    prompt: "Likes jazz",
  });
  expect(steps[0].toolResults[0].output).toMatch(/^Not saved/);
  expect(await model.end()).toMatchObject({
    learned: [{}],
    error: { message: expect.stringMatching(/403/) },
  });

  server.intercept = undefined;
  expect((await model.end()).error).toBeUndefined();
  expect(entriesIn(bare)).toEqual(["Likes tea", "Likes jazz"]);
});

test("a cold start downloads no more as history grows, and history is fetched when it is asked for", async () => {
  const { server, bare, instance } = await setUp();
  const writer = await instance();
  const { commit } = await writer.remember("Likes tea");
  const coldStartBytes = async (commits) => {
    let tip = headOf(bare);
    for (let n = 0; n < commits; n++)
      tip = git(bare, "commit-tree", "-p", tip, "-m", `Note ${n}`, "HEAD^{tree}");
    git(bare, "update-ref", "HEAD", tip);
    await writer.saveIdentity({ callsign: `Nova ${commits}` });
    const before = server.bytesSent;
    await instance();
    return server.bytesSent - before;
  };
  const short = await coldStartBytes(0);
  expect(await coldStartBytes(60)).toBeLessThan(short * 1.1);

  expect((await (await instance()).why("tea"))[0].origin.commit).toBe(commit);
  expect(await (await instance()).log()).toHaveLength(subjects(bare).length);
  await (await instance()).revert(commit);
  expect(entriesIn(bare)).toEqual([]);
});
