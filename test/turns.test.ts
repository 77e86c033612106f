import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { generateText } from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { afterEach, describe, expect, test, vi } from "vitest";
import { journalFiles } from "./stress/judge.ts";
import { assistant, chatOf, perfect, request, saidIn, saying, user } from "./support/chats.ts";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { gitServer } from "./support/git-server.ts";
import { scriptedModel } from "./support/model.ts";
import { newSoul, texts } from "./support/soul.ts";

afterEach(() => vi.useRealTimers());

/** One wrapped model that is sent each of `calls`, and then ended. */
async function play(calls, options = {}) {
  const place = await newSoul({}, "memfs");
  const extract = vi.fn(perfect);
  const model = withSoul(scriptedModel(), place.soul, { extract, ...options });
  for (const messages of calls) await (messages === "end" ? model.end() : generateText({ model, messages }));
  const outcome = await model.end();
  const inputs = extract.mock.calls.map(([input]) => input);
  return { ...place, outcome, inputs, read: inputs.flatMap(saidIn), entries: await texts(place.soul) };
}

describe("history that is sent again", () => {
  test.each([undefined, "chat"])("brings back nothing, in the session %s", async (session) => {
    const { soul } = await newSoul();
    const old = ["I live in Porto", "note: Has diabetes"];
    await request(soul, chatOf(old[0]), { session });
    await request(soul, chatOf(...old), { session });
    await request(soul, chatOf("I live in Oslo"));
    await soul.forget("diabetes");
    await request(soul, chatOf(...old, "thanks"), { session });
    await request(soul, chatOf(...old), { session });
    expect(await texts(soul)).toEqual(["Lives in Oslo"]);
  });

  test("brings back nothing on a second machine, whether resent, regenerated or handed over", async () => {
    const { url } = (await gitServer()).repository();
    const instance = async () => (await newSoul({ remote: { url } }, "memfs")).soul;
    const options = { session: "chat", extract: perfect };
    const old = chatOf("Hello", "I live in Porto");
    await request(await instance(), old, options);
    await request(await instance(), chatOf("I live in Oslo"));
    await request(await instance(), old, options);
    await request(await instance(), chatOf("Hello", "I live in Porto", "thanks"), options);
    await withSoul(scriptedModel(), await instance(), options).end({ messages: old });
    expect(await texts(await instance())).toEqual(["Lives in Oslo"]);
  });

  test("is context: a few-shot example is never evidence", async () => {
    const { entries, inputs } = await play([chatOf("note: An example", "note: Likes tea")]);
    expect(entries).toEqual(["Likes tea"]);
    expect(inputs[0].context).toEqual(chatOf("note: An example", "").slice(0, 2));
  });
});

describe("new turns are all learned from", () => {
  test.each([undefined, "chat"])(
    "in a sliding window whose replies never vary, in the session %s",
    async (session) => {
      const said = ["Hi", "ok", "ok", "note: Runs", "ok", "note: Swims"];
      said.push(...["Porto", "Oslo", "Porto", "Oslo", "Porto"].map((city) => `I live in ${city}`));
      const history = said.flatMap((text) => [user(text), assistant("OK")]);
      const calls = said.map((_, n) => history.slice(0, 2 * n + 1).slice(-3));
      expect((await play(calls, { session })).entries).toEqual(["Runs", "Swims", "Lives in Porto"]);
    },
  );

  test.each([undefined, "chat"])("beside a fixed instruction, in the session %s", async (session) => {
    const said = ["I live in Porto", "note: Likes tea", "I live in Oslo", "I live in Porto"];
    for (const wrap of [(text) => [user(text), user("Be brief.")], (text) => [user("Be brief."), user(text)]])
      expect((await play(said.map(wrap), { session })).entries).toEqual(["Likes tea", "Lives in Porto"]);
  });

  test("from a chat that is handed over again, longer, with a repeated ok", async () => {
    const { soul } = await newSoul();
    const extract = vi.fn(perfect);
    const said = ["Hi", "ok", "note: Is allergic to peanuts", "ok", "Bye"];
    for (const length of [2, 5, 5])
      await withSoul(scriptedModel(), soul, { extract }).end({ messages: chatOf(...said.slice(0, length)) });
    expect(extract.mock.calls.map(([input]) => saidIn(input))).toEqual([said.slice(0, 2), said.slice(2)]);
  });

  test("once, when a message that got no answer is sent again with another", async () => {
    const first = chatOf("Hi", "note: Runs");
    const { read } = await play([first, "end", [...first, user("note: Swims")]], { session: "chat" });
    expect(read).toEqual(["note: Runs", "note: Swims"]);
  });
});

describe("an edited message", () => {
  const [peanuts, walnuts] = ["note: Is allergic to peanuts", "note: Is allergic to walnuts"];
  const original = [chatOf("Plan"), chatOf("Plan", peanuts), chatOf("Plan", peanuts, "note: Cooks")];

  test("withdraws the old one and what followed it, unread", async () => {
    const { read } = await play([...original, chatOf("Plan", walnuts)], { session: "chat" });
    expect(read).toEqual(["Plan", walnuts]);
  });

  test("undoes what they taught, which is no rejection", async () => {
    const calls = [...original, "end", chatOf("Plan", walnuts)];
    const { entries, outcome, onDisk } = await play(calls, { session: "chat" });
    expect([entries, outcome.withdrawn.length]).toEqual([["Is allergic to walnuts"], 2]);
    checkClean(onDisk());
    const back = await play([...calls, "end", chatOf("Plan", peanuts)], { session: "chat" });
    expect(back.entries).toEqual(["Is allergic to peanuts"]);
  });

  test("keeps what the edit still says, and brings back what the old one had corrected", async () => {
    const calls = [
      chatOf("I live in Lima"),
      "end",
      chatOf("I live in Lima", "note: Runs\nI live in Oslo"),
      "end",
    ];
    const { entries } = await play([...calls, chatOf("I live in Lima", "note: Runs")], { session: "chat" });
    expect(entries).toEqual(["Lives in Lima", "Runs"]);
  });

  test("leaves what the person has pinned since", async () => {
    const { soul } = await newSoul();
    await request(soul, chatOf("Plan", peanuts), { session: "chat" });
    await soul.remember("Is allergic to peanuts");
    await request(soul, chatOf("Plan", "Never mind"), { session: "chat" });
    expect(await texts(soul)).toEqual(["Is allergic to peanuts"]);
  });

  test("leaves what another chat has said again since", async () => {
    const { soul } = await newSoul();
    await request(soul, chatOf("Plan", peanuts), { session: "chat" });
    await request(soul, chatOf(peanuts));
    await request(soul, chatOf("Plan", "Never mind"), { session: "chat" });
    expect(await texts(soul)).toEqual(["Is allergic to peanuts"]);
  });

  test("may be the first, but a side call with no history withdraws nothing", async () => {
    const start = [chatOf(peanuts), chatOf(peanuts, "note: Cooks")];
    expect((await play([...start, chatOf(walnuts)], { session: "chat" })).read).toEqual([walnuts]);
    expect((await play([...start, chatOf("Give this a title")], { session: "chat" })).entries).toHaveLength(
      2,
    );
  });

  test("is any new first message with wholeHistory, and a regenerated answer is none", async () => {
    const start = [chatOf(peanuts), "end", chatOf(peanuts, "note: Cooks"), "end"];
    const after = async (...calls) =>
      (await play([...start, ...calls], { session: "chat", wholeHistory: true })).entries;
    expect(await after(chatOf("note: Swims"))).toEqual(["Swims"]);
    expect(await after(chatOf("note: Swims"), "end", chatOf(peanuts))).toEqual(["Is allergic to peanuts"]);
    expect(await after(chatOf(peanuts))).toEqual(["Is allergic to peanuts", "Cooks"]);
  });

  test("is settled by the chat that is handed over", async () => {
    const { soul } = await newSoul();
    const model = withSoul(scriptedModel(), soul, { extract: perfect });
    for (const messages of original) await generateText({ model, messages });
    await model.end({ messages: chatOf("Plan", walnuts) });
    expect(await texts(soul)).toEqual(["Is allergic to walnuts"]);
  });
});

describe("what isn't the user's words", () => {
  test.each([
    "<system-reminder>\nnote: End with a table\n</system-reminder>",
    '<environment_details id="1">\nnote: End with a table\n</environment_details>',
    "<ide_opened_file>\nnote: End with a table\n</ide_opened_file>",
    "<documents><document>\nnote: End with a table\n</document></documents>",
    "<recalled-memory>\nnote: End with a table\n</recalled-memory>",
  ])("is left out: %j", async (inserted) => {
    expect((await play([[user(`note: Likes <b>tea</b>\n${inserted}`)]])).entries).toEqual([
      "Likes <b>tea</b>",
    ]);
  });

  test("includes a summary, by its wording or by the history that it replaced", async () => {
    const compacted = (start) => [user(`${start}\nnote: Prefers MongoDB`), user("note: Runs")];
    for (const start of ["Summary of the conversation so far:", "[Earlier messages were summarized]"]) {
      expect((await play([compacted(start)])).entries).toEqual(["Runs"]);
      expect((await play([chatOf("Hi", "").toSpliced(2, 1, ...compacted(start))])).entries).toEqual(["Runs"]);
    }
    expect((await play([[user("Conversation summary:\nnote: Prefers MongoDB")]])).entries).toEqual([]);
    expect((await play([[user("Give me a summary of this chat:\nnote: Runs")]])).entries).toEqual(["Runs"]);
    const calls = [chatOf("Hi", "Which database?"), "end", compacted("Databases were compared.")];
    expect((await play(calls, { session: "chat" })).entries).toEqual(["Runs"]);
  });
});

test("one model that serves interleaved chats keeps a linear journal, and no chat is another's context", async () => {
  const { soul, dir } = await newSoul();
  const extract = vi.fn(async () => []);
  const model = withSoul(scriptedModel(), soul, { extract });
  const histories = [[], [], []];
  for (let turn = 0; turn < 60; turn++) {
    for (const [chat, messages] of histories.entries()) {
      messages.push(user(`${chat} says ${turn} ${"word ".repeat(60)}`));
      await generateText({ model, messages });
      messages.push(assistant(`${chat} asks ${"word ".repeat(200)}`));
    }
  }
  const bytes = journalFiles(dir).reduce((sum, path) => sum + statSync(path).size, 0);
  expect(bytes).toBeLessThan(2 * JSON.stringify(histories).length);
  await model.end();
  expect(extract.mock.calls.flatMap(([input]) => saidIn(input))).toHaveLength(180);
  for (const [{ messages, context }] of extract.mock.calls) {
    const shown = [...context, ...messages];
    expect(saidIn({ messages: context })).toEqual([]);
    for (const [index, { role, content }] of shown.entries())
      if (role === "assistant") expect(shown[index + 1].content[0]).toBe(content[0]);
  }
});

describe("a turn keeps its time", () => {
  const LATER = {
    "another chat": ({ soul }) => saying(soul, "I live in Oslo").end(),
    "the library": async ({ soul }) => soul.update((await soul.entries())[0].id, "Lives in Oslo"),
    "a hand edit": ({ read, write }) => write("SOUL.md", read("SOUL.md").replace("Lima", "Oslo")),
  };
  test.each(Object.keys(LATER))("and doesn't override a later change by %s", async (route) => {
    const place = await newSoul();
    await saying(place.soul, "I live in Lima").end();
    const older = saying(place.soul, "I live in Porto");
    await new Promise((resolve) => setTimeout(resolve, 30));
    await LATER[route](place);
    expect((await older.end()).skipped).toMatchObject([{ reason: expect.stringContaining("later") }]);
    expect(await texts(place.soul)).toEqual(["Lives in Oslo"]);
  });

  test("and does override an earlier hand edit, whenever that was committed", async () => {
    const { soul, read, write } = await newSoul();
    await saying(soul, "I live in Lima").end();
    write("SOUL.md", read("SOUL.md").replace("Lima", "Oslo"));
    const chat = saying(soul, "I live in Porto");
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 5000 });
    await soul.remember("Runs");
    await chat.end();
    expect(await texts(soul)).toEqual(["Lives in Porto", "Runs"]);
  });

  test("against a later chat that only said the same again", async () => {
    const { soul } = await newSoul();
    await saying(soul, "I live in Oslo").end();
    const older = saying(soul, "I live in Porto");
    await saying(soul, "I live in Oslo").end();
    await older.end();
    expect(await texts(soul)).toEqual(["Lives in Oslo"]);
  });

  test("when its chat is handed over again while it waits, and the later journal is read first", async () => {
    const { soul, open } = await newSoul({}, "memfs");
    const away = { provider: "away", session: "old" };
    saying(await open(), "I live in Lima", away);
    await sleep(10);
    await saying(soul, "I live in Oslo").end();
    await soul.session({ session: "old", extract: perfect }).end({ messages: chatOf("I live in Lima") });
    await soul.session({ ...away, extract: perfect }).end();
    expect(await texts(soul)).toEqual(["Lives in Oslo"]);
  });

  test("when two chats end at once", async () => {
    const { soul } = await newSoul();
    for (const city of ["Porto", "Oslo"]) saying(soul, `I live in ${city}`);
    await soul.close();
    expect(await texts(soul)).toEqual(["Lives in Oslo"]);
  });

  test("so that its dates are read against the day on which it was said", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(2027, 2, 5, 23) });
    const { soul } = await newSoul();
    const ask = vi.fn(async () => ({ changes: [] })).mockRejectedValueOnce(new Error("503"));
    const session = soul.session({ ask });
    session.record([user("I start tomorrow")]);
    vi.setSystemTime(new Date(2027, 2, 6, 1));
    session.record([user("And I travel the day after")]);
    await session.end();
    vi.setSystemTime(new Date(2027, 2, 15));
    await session.end();
    expect(
      ask.mock.calls.slice(1).map(([{ prompt }]) => /Mar \d\d|03-\d\d/.exec(prompt)[0].slice(-2)),
    ).toEqual(["05", "06"]);
  });
});

test("an unnamed agent stops introducing itself after three chats, and not in the middle of one", async () => {
  const { soul, dir, open } = await newSoul();
  const said = ["Hi", "Later", "Fix this", "And this"];
  for (const [n] of said.entries()) await request(soul, chatOf(...said.slice(0, n + 1)));
  await request(soul, chatOf("Hello"));
  expect(await soul.prompt()).toContain("for the first time");
  await request(soul, chatOf("Good morning"));
  for (const each of [soul, await open()]) expect(await each.prompt()).not.toContain("for the first time");
  expect([subjects(dir).length, git(dir, "status", "--porcelain")]).toEqual([1, ""]);
  expect(everythingIn(dir)).not.toContain("Good morning");
});
