import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { openSouls } from "git-soul";
import { memfs } from "memfs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { journalFiles, timesIn } from "./stress/judge.ts";
import { CHANGES_PER_LESSON, catchUp, extract, say } from "./stress/lessons.js";
import { perfect, saidIn, saying, user } from "./support/chats.ts";
import { everythingIn, subjects } from "./support/git.ts";
import { add, newSoul, texts } from "./support/soul.ts";

const outage = () => vi.fn(() => Promise.reject(new Error("503 from the provider")));
const modeOf = (path) => statSync(path).mode & 0o777;

afterEach(() => vi.useRealTimers());

test("a journal is for its owner only, and is gone once reflected on, even if nothing was learned", async () => {
  const { soul, dir } = await newSoul();
  const session = say(soul, "A private remark", { extract: outage() });
  const modes = () => journalFiles(dir).flatMap((path) => [modeOf(path), modeOf(dirname(path))]);
  expect(modes()).toEqual([0o600, 0o700]);
  await session.end();
  expect(modes()).toEqual([0o600, 0o700]);

  const nothing = vi.fn(async () => []);
  await catchUp(soul, { extract: nothing });
  await catchUp(soul, { extract: nothing });
  expect(nothing).toHaveBeenCalledTimes(1);
  expect(everythingIn(dir)).not.toContain("private remark");
  expect(subjects(dir)).toHaveLength(1);
});

test("a conversation outlasts an outage, and of several souls that then catch up, one learns it", async () => {
  const { soul, dir, open } = await newSoul();
  expect((await say(soul, "Lesson", { extract: outage() }).end()).error.code).toBe("REFLECTION_FAILED");
  const counted = vi.fn(extract);
  const souls = [soul, await open(), await open()];
  await Promise.all(souls.map((each) => catchUp(each, { extract: counted })));
  expect(counted).toHaveBeenCalledTimes(1);
  expect(timesIn(await texts(soul), "Lesson")).toBe(CHANGES_PER_LESSON);
  expect(journalFiles(dir)).toEqual([]);
});

test("a live conversation is left to its owner, and one in another container until it falls silent", async () => {
  const { soul, dir, open } = await newSoul();
  say(soul, "Lesson");
  const other = await open();
  expect((await catchUp(other)).learned).toEqual([]);

  const [journal] = journalFiles(dir);
  writeFileSync(journal, readFileSync(journal, "utf8").replace('"realm":"', '"realm":"elsewhere'));
  expect((await catchUp(other)).learned).toEqual([]);
  const anHourAgo = new Date(Date.now() - 3_600_000);
  utimesSync(journal, anHourAgo, anHourAgo);
  expect((await catchUp(other)).learned).toHaveLength(CHANGES_PER_LESSON);
  await soul.close();
  expect(timesIn(await texts(soul), "Lesson")).toBe(CHANGES_PER_LESSON);
});

describe("an outage", () => {
  function provider() {
    const state = { isDown: true };
    state.extract = vi.fn((input) => (state.isDown ? Promise.reject(new Error("503")) : perfect(input)));
    return state;
  }

  test("parks none of twenty chats, costs two calls each, and is made up for in order", async () => {
    const { soul } = await newSoul({}, "memfs");
    const state = provider();
    for (let n = 1; n <= 20; n++) await saying(soul, `note: Fact ${n}\nI live in City${n}`, state).end();
    expect(state.extract.mock.calls.length).toBeLessThanOrEqual(40);
    state.isDown = false;
    expect((await saying(soul, "Hello", state).end()).error).toBeUndefined();
    expect(await texts(soul)).toHaveLength(21);
    expect(await texts(soul)).toContain("Lives in City20");
    expect(await soul.status()).toMatchObject({ waiting: 0, parked: [], lastFailure: undefined });
  });

  test("parks nothing when small talk, which needs no model, ends during it", async () => {
    const { soul } = await newSoul({}, "memfs");
    const ask = () => Promise.reject(new Error("fetch failed"));
    for (const text of ["I like tea", ...Array(6).fill("Thanks")])
      await saying(soul, text, { ask, extract: undefined }).end();
    expect(await soul.status()).toMatchObject({ waiting: 1, parked: [] });
  });

  test("parks nothing when a busy provider turns away only some calls", async () => {
    const { soul } = await newSoul({}, "memfs");
    const busy = (input) =>
      /Unlucky/.test(saidIn(input)) ? Promise.reject(new Error("Rate limit reached")) : perfect(input);
    for (const text of ["Unlucky", ..."abcdef"])
      await saying(soul, `I said ${text}`, { extract: busy }).end();
    expect(await soul.status()).toMatchObject({ waiting: 1, parked: [] });
  });

  test("of a day ends with no call from anyone", async () => {
    const { soul } = await newSoul({}, "memfs");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
    const state = provider();
    for (const fact of ["Runs", "Swims", "Rows"]) await saying(soul, `note: ${fact}`, state).end();
    for (let hour = 0; hour < 24; hour++) await vi.advanceTimersByTimeAsync(3_600_000);
    state.isDown = false;
    await vi.waitFor(async () => {
      await vi.advanceTimersByTimeAsync(5 * 60_000);
      expect(await texts(soul)).toEqual(["Runs", "Swims", "Rows"]);
    }, 30_000);
  });
});

describe("a conversation that fails by itself", () => {
  test("is parked without holding up or alarming the others, and `retry` puts it back", async () => {
    const { soul, warnings } = await newSoul();
    const picky = (input) =>
      /Poison/.test(saidIn(input)) ? Promise.reject(new Error("400")) : perfect(input);
    await saying(soul, "note: Poison", { extract: picky }).end();
    for (let n = 0; n < 6; n++) {
      const outcome = await saying(soul, `note: Fact ${n}`, { extract: picky }).end();
      expect([outcome.learned.length, outcome.error]).toEqual([1, undefined]);
    }
    const [parked] = (await soul.status()).parked;
    expect(warnings.at(-1)).toMatchObject({
      code: "PARKED",
      message: expect.stringContaining("git soul retry"),
    });
    expect(modeOf(parked)).toBe(0o600);
    expect(await soul.retry()).toEqual({ conversations: 1 });
    expect((await catchUp(soul, { extract: perfect })).learned).toHaveLength(1);
  });

  test("is given five tries when the replies to it can't be read", async () => {
    const { soul, warnings } = await newSoul();
    const ask = vi.fn(async () => "I'd rather not.");
    const session = saying(soul, "I like tea", { ask, extract: undefined });
    for (let tries = 0; tries < 7; tries++) await session.end();
    expect(warnings.map(({ code }) => code)).toEqual([...Array(4).fill("REFLECTION_FAILED"), "PARKED"]);
    expect(ask).toHaveBeenCalledTimes(5);
  });
});

test("an extractor that never returns times out, frees its place, and gets longer next time", async () => {
  const souls = await openSouls("/souls", { fs: memfs().fs, maxReflections: 1, onWarning() {} });
  const hung = vi.fn(() => new Promise(() => {}));
  const stuck = saying(await souls.get("u1"), "Hello", { extract: hung, timeoutMs: 20 });
  const [first, other] = await Promise.all([stuck.end(), saying(await souls.get("u2"), "note: Runs").end()]);
  expect([first.error.message, other.learned.length]).toEqual([expect.stringContaining("0.02 s"), 1]);
  expect(hung.mock.calls[0][0].signal.aborted).toBe(true);
  expect((await stuck.end()).error.message).toContain("0.04 s");
  await souls.close();
});

describe("a long conversation", () => {
  const facts = Array.from({ length: 25 }, (_, n) => `Likes fruit ${n}`);
  const padded = facts.map((fact) => `note: ${fact}\n${"More words here. ".repeat(120)}\n`);

  async function read(said, extract) {
    const { soul, onDisk } = await newSoul({}, "memfs");
    const session = soul.session({ extract });
    for (const text of said) session.record([user(text)]);
    let outcome = await session.end();
    for (let tries = 0; outcome.error && tries < 20; tries++) outcome = await session.end();
    return { outcome, entries: await texts(soul), onDisk };
  }

  test.each([
    ["many turns", padded],
    ["one huge message", [padded.join("")]],
  ])("of %s is read from start to end, and a failure loses no progress", async (_, said) => {
    let calls = 0;
    const flaky = (input) => (++calls % 2 ? perfect(input) : Promise.reject(new Error("429")));
    expect((await read(said, flaky)).entries).toEqual(facts);
    expect(calls).toBeGreaterThan(4);
    expect(calls).toBeLessThan(16);
  });

  test.each([
    "This model's maximum context length is 4096 tokens",
    "prompt is too long: 5000 tokens > 4096 maximum",
    "request (5000 tokens) exceeds the available context size (4096 tokens)",
    "Payload Too Large",
    "The decoder prompt (length 5000) is longer than the maximum model length of 4096",
  ])("is read in smaller windows after %j", async (message) => {
    const small = (input) =>
      saidIn(input).join().length > 3000 ? Promise.reject(new Error(message)) : perfect(input);
    expect((await read(padded, small)).entries).toEqual(facts);
  });

  test("with a 5 MB paste takes few calls, reads both its ends, and says so", async () => {
    const extract = vi.fn(perfect);
    const log = "2027-01-04 12:00:00 INFO request served from the cache\n".repeat(100_000);
    const { entries, outcome } = await read([`note: Runs\n${log}note: Swims`], extract);
    expect(entries).toEqual(["Runs", "Swims"]);
    expect(outcome.skipped).toMatchObject([{ reason: expect.stringContaining("64000 characters") }]);
    expect(extract.mock.calls.length).toBeLessThan(15);
  });

  test("leaves no trace of what a later part corrects or takes back", async () => {
    const extract = async (input) => {
      const migraines = input.entries.find(({ text }) => text === "Gets migraines");
      const takesBack = /Don't keep/.test(saidIn(input));
      return [
        ...(await perfect(input)),
        ...(takesBack ? [{ op: "remove", id: migraines.id, evidence: "Don't keep" }] : []),
      ];
    };
    const filler = "More words here. ".repeat(2000);
    const said = ["note: Gets migraines\nI live in Lyon", filler, "Don't keep the first. I live in Oslo"];
    const { entries, onDisk } = await read(said, extract);
    expect(entries).toEqual(["Lives in Oslo"]);
    expect(everythingIn(onDisk())).not.toMatch(/migraines|Lyon/);
  });
});

test("`forget` reaches an answer that waits for a busy repository, and changes nothing else", async () => {
  const { soul, dir, write, remove } = await newSoul();
  const said = "I have diabetes and I use pnpm";
  const extract = vi.fn(async () =>
    ["Has diabetes", "Uses pnpm"].map((text) => ({ ...add(text), evidence: said })),
  );
  const session = saying(soul, said, { extract });
  write(".git/MERGE_HEAD", "");
  expect((await session.end()).error.code).toBe("BUSY");
  remove(".git/MERGE_HEAD");
  await soul.forget("diabetes");
  await session.end();
  expect([await texts(soul), extract.mock.calls.length]).toEqual([["Uses pnpm"], 1]);
  expect(everythingIn(dir)).not.toContain("diabetes");
});
