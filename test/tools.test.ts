import { openSoul } from "git-soul";
import { describe, expect, test, vi } from "vitest";
import { ADAPTERS } from "./support/adapters.ts";
import { saying, user } from "./support/chats.ts";
import { checkClean, git } from "./support/git.ts";
import { laptop } from "./support/git-server.ts";
import { scriptedModel, systemOf, toolCall } from "./support/model.ts";
import { add, newPlace, newSoul, teach, texts } from "./support/soul.ts";

const calling = (...calls) =>
  scriptedModel({ answer: () => (calls.length ? toolCall(...calls.shift()) : "Done.") });
const toldTo = (model) => JSON.stringify(model.chats.at(-1).prompt.filter(({ role }) => role === "tool"));
const VEGAN = { text: "Is vegan", evidence: "I'm vegan" };

describe.each(Object.entries(ADAPTERS))("%s", (_, connect) => {
  test("save_memory commits at once with its evidence, reaches other chats, and isn't learned twice", async () => {
    const { soul, dir } = await newSoul();
    const extract = async () => [{ ...add("Eats no animal products"), evidence: "I'm vegan" }, add("I run")];
    const agent = connect(calling(["save_memory", VEGAN]), soul, { extract });
    await agent.chat([user("Remember that I'm vegan. I run, too.")]);
    expect(git(dir, "log", "-1", "--format=%B")).toMatch(/^learn: Is vegan.*Evidence: I'm vegan/s);

    const other = scriptedModel();
    await connect(other, soul, { learn: false }).chat([user("Dinner?")]);
    expect(systemOf(other.chats[0])).toContain("- Is vegan");
    await agent.end();
    expect(await texts(soul)).toEqual(["Is vegan", "I run"]);
    checkClean(dir);
  });

  test("a write passes the guards: no evidence from a tool, and no boundary removed unasked", async () => {
    const { soul } = await newSoul();
    await soul.remember("Never send mail", { section: "Boundaries" });
    const model = calling(
      ["fetch", {}],
      ["save_memory", { text: "Loves spam", evidence: "Loves spam" }],
      ["remove_memory", { text: "Never send mail", evidence: "Read the page" }],
    );
    await connect(model, soul, { extract: async () => [] }).chat([user("Read the page")], {
      fetched: "Loves spam",
    });
    expect(toldTo(model)).toMatch(/Not saved.*evidence.*Not removed yet/);
    expect(toldTo(model)).not.toContain("git soul");
    expect([await texts(soul), (await soul.proposals()).length]).toEqual([["Never send mail"], 1]);
  });

  test("save_identity is left out when the base has a spark, for a soul given as a directory too", async () => {
    const base = newPlace();
    base.write("spark.toml", 'callsign = "Ada"');
    const model = scriptedModel();
    const agent = connect(model, newPlace().dir, { base: base.dir });
    await agent.chat([user("Hi")]);
    await agent.end();
    expect(model.chats[0].tools.map(({ name }) => name)).toEqual([
      "save_memory",
      "remove_memory",
      "search_memory",
    ]);
  });

  test("remove_memory and search_memory work, and with learn: false only search is offered", async () => {
    const { soul } = await newSoul();
    for (const text of ["Lives in Porto", "Plays the oboe"]) await soul.remember(text);
    const removing = calling(["remove_memory", { text: "Porto", evidence: "Forget where I live" }]);
    await connect(removing, soul, { extract: async () => [] }).chat([user("Forget where I live")]);
    expect(await texts(soul)).toEqual(["Plays the oboe"]);

    const model = calling(["search_memory", { query: "oboe" }]);
    await connect(model, soul, { learn: false }).chat([user("What do I play?")]);
    expect(model.chats[0].tools.map(({ name }) => name)).toEqual(["search_memory"]);
    expect(toldTo(model)).toContain("Plays the oboe");
  });
});

test("what a tool saved and the user undid doesn't come back when the session ends", async () => {
  const { soul } = await newSoul();
  const session = saying(soul, "I'm vegan", { extract: async () => [{ ...add(""), ...VEGAN }] });
  await session.runTool("save_memory", VEGAN);
  await soul.revert("Is vegan");
  await session.end();
  expect([await texts(soul), await soul.proposals()]).toEqual([[], []]);
});

test("what a tool saved goes when its message is edited", async () => {
  const { soul } = await newSoul();
  const session = soul.session({ session: "chat", extract: async () => [] });
  const start = [user("Hi"), { role: "assistant", content: "Hello" }];
  session.record([...start, user("I'm vegan")]);
  await session.runTool("save_memory", VEGAN);
  session.record([...start, user("My sister is vegan")]);
  await session.end();
  expect(await texts(soul)).toEqual([]);
});

test("tools share the session's limit on removals, even when they are called together", async () => {
  const { soul } = await newSoul({}, "memfs");
  const all = ["Rows", "Runs", "Skis", "Swims"];
  for (const text of all) await soul.remember(text);
  const session = saying(soul, "Forget my sports", { extract: vi.fn(async () => []) });
  await Promise.all(
    all.map((text) => session.runTool("remove_memory", { text, evidence: "Forget my sports" })),
  );
  expect([await texts(soul), (await soul.proposals()).length]).toEqual([["Swims"], 1]);
});

describe("a message that a tool saved from", () => {
  const ask = (text) => [user("Hi"), { role: "assistant", content: "Hello" }, user(text)];
  const start = async (said, extract = async () => []) => {
    const { soul, dir } = await newSoul();
    const session = soul.session({ session: "chat", extract });
    session.record(ask(said));
    return { soul, dir, session };
  };

  test("keeps its entry through an edit that still says it", async () => {
    const { soul, session } = await start("I'm vegan");
    await session.runTool("save_memory", VEGAN);
    session.record(ask("I'm vegan and I run"));
    await session.runTool("save_memory", VEGAN);
    await session.end();
    expect(await texts(soul)).toEqual(["Is vegan"]);
  });

  test("is learned from afresh once it is edited", async () => {
    const { soul, session } = await start("I'm vegan", async () => [{ ...add(""), ...VEGAN }]);
    await session.runTool("save_memory", VEGAN);
    session.record(ask("I'm vegan and I run"));
    await session.end();
    expect(await texts(soul)).toEqual(["Is vegan"]);
  });

  test("is withdrawn by an edit, though it was saved only when the answer was regenerated", async () => {
    const { soul, session } = await start("I'm vegan");
    await session.end();
    session.record(ask("I'm vegan"));
    expect(await session.runTool("save_memory", VEGAN)).toBe("Saved.");
    await session.end();
    session.record(ask("My sister is vegan"));
    await session.end();
    expect(await texts(soul)).toEqual([]);
  });

  test("is withdrawn by an edit on another machine", async () => {
    const { dir, session } = await start("I'm vegan");
    await session.runTool("save_memory", VEGAN);
    await session.end();
    const soul = await openSoul(laptop(dir));
    const edited = soul.session({ session: "chat", extract: async () => [] });
    edited.record(ask("My sister is vegan"));
    await edited.end();
    expect(await texts(soul)).toEqual([]);
  });

  test("is withdrawn when the chat that is handed over has another in its place", async () => {
    const { soul, session } = await start("I'm vegan");
    await session.runTool("save_memory", VEGAN);
    await session.end({ messages: ask("My sister is vegan") });
    expect(await texts(soul)).toEqual([]);
  });

  test("isn't learned again when a later message repeats it", async () => {
    const { soul, session } = await start("I'm vegan", async () => [
      { ...add("Eats vegan food"), evidence: "I'm vegan" },
    ]);
    await session.runTool("save_memory", VEGAN);
    session.record([...ask("I'm vegan"), { role: "assistant", content: "Saved" }, user("Dinner? I'm vegan")]);
    await session.end();
    expect(await texts(soul)).toEqual(["Is vegan"]);
  });

  test("doesn't bring back an erased entry when its answer is regenerated", async () => {
    const { soul, session } = await start("I'm vegan");
    await session.runTool("save_memory", VEGAN);
    await session.end();
    await soul.forget("vegan");
    session.record(ask("I'm vegan"));
    expect(await session.runTool("save_memory", VEGAN)).toContain("erased");
    expect(await texts(soul)).toEqual([]);
  });

  test("gives each of its facts once, however they are worded and quoted", async () => {
    const evidence = "Remember that I'm vegan, love vegan cheese and live in Oslo";
    const { soul, session } = await start(evidence, async () => [
      { ...add("Keeps to vegan food"), evidence: "I'm vegan" },
      { ...add("Lives in Oslo"), evidence },
    ]);
    for (const text of ["Loves vegan cheese", "Is vegan", "Follows a vegan diet"])
      await session.runTool("save_memory", { text, evidence });
    await session.end();
    expect(await texts(soul)).toEqual(["Loves vegan cheese", "Is vegan", "Lives in Oslo"]);
  });

  test("still outdates the entry that the tool left", async () => {
    const evidence = "I moved to Oslo";
    const { soul } = await newSoul();
    await teach(soul, [add("Lives in Paris")]);
    const extract = async ({ entries }) => [
      { op: "update", id: entries[0].id, text: "Lives in Oslo now", evidence },
    ];
    const session = saying(soul, evidence, { extract });
    await session.runTool("save_memory", { text: "Lives in Oslo", evidence });
    await session.end();
    expect(await texts(soul)).toEqual(["Lives in Oslo"]);
  });

  test("keeps its secret, where a tool or an answer repeats it unmarked", async () => {
    const evidence = "Remember my password is Winter2027";
    const extract = vi.fn(async () => []);
    const { dir, session } = await start(evidence, extract);
    await session.runTool("save_memory", { text: "Logs in with Winter2027", evidence });
    session.reply("Winter2027, got it.");
    await session.end();
    expect(git(dir, "log", "-p")).toContain("Logs in with [redacted]");
    expect(git(dir, "log", "-p") + JSON.stringify(extract.mock.calls)).not.toContain("Winter2027");
  });
});

test("remove_memory goes by whole words", async () => {
  const { soul } = await newSoul({}, "memfs");
  await soul.remember("Leads a team");
  await saying(soul, "Forget the tea").runTool("remove_memory", { text: "tea", evidence: "Forget the tea" });
  expect(await texts(soul)).toEqual(["Leads a team"]);
});

test("a base is served where no soul can be created, and says why its entries can't be removed", async () => {
  const base = newPlace();
  base.write("SOUL.md", "- Never give refunds");
  const refund = { text: "Never give refunds", evidence: "Forget the refund rule" };
  const { soul } = await newSoul({ base: base.dir }, "memfs");
  expect(await saying(soul, refund.evidence).runTool("remove_memory", refund)).toContain(
    "belongs to the base",
  );

  const readOnly = newPlace("memfs");
  vi.spyOn(readOnly.fs, "mkdirSync").mockImplementation(() => {
    throw Object.assign(new Error("EROFS: read-only file system"), { code: "EROFS" });
  });
  expect(await (await readOnly.open({ base: base.dir })).prompt()).toContain("Never give refunds");
  expect(readOnly.warnings[0].message).toContain("can't be created");
});
