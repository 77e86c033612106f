import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { generateText } from "ai";
import { openSouls } from "git-soul";
import { withSoul } from "git-soul/ai-sdk";
import { memfs } from "memfs";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkClean, everythingIn } from "./support/git.ts";
import { entriesIn, gitServer } from "./support/git-server.ts";
import { scriptedModel, systemOf } from "./support/model.ts";
import { add, teach, tempDir, texts } from "./support/soul.ts";

const echo = async ({ messages }) =>
  messages.flatMap(({ role, content }) => (role === "user" ? add(content) : []));
const say = (soul, content, options = {}) => {
  const session = soul.session({ session: "chat", extract: echo, ...options });
  session.record([{ role: "user", content }]);
  return session;
};

async function newSouls(options = {}) {
  const root = join(tempDir(), "souls");
  const warnings = [];
  const onWarning = (warning, userId) => warnings.push([userId, warning.code]);
  const souls = await openSouls(root, { spark: { callsign: "Nova" }, onWarning, ...options });
  onTestFinished(() => souls.close());
  return { souls, root, warnings };
}

/** An extractor that waits until it is let go. */
function heldExtract() {
  const held = [];
  return { held, extract: (input) => new Promise((done) => held.push(() => done(echo(input)))) };
}

test("nothing crosses between users, even under one session id, and a missing id is an error", async () => {
  const { souls, root, warnings } = await newSouls();
  const base = scriptedModel();
  const chat = async (user, prompt) => {
    const model = withSoul(base, await souls.get(user), { session: "same", extract: echo });
    await generateText({ model, prompt });
    return model;
  };
  const [first, second] = [await chat("u1", "Likes tea"), await chat("u2", "Likes jazz")];
  await first.end();
  await chat("u2", "Runs");
  await second.end();

  expect(systemOf(base.chats[2])).toMatch(/^You are Nova\./);
  for (const hidden of ["tea", "# Environment", process.cwd()])
    expect(systemOf(base.chats[2])).not.toContain(hidden);
  expect(await texts(await souls.get("u1"))).toEqual(["Likes tea"]);
  expect(everythingIn((await souls.get("u2")).dir)).not.toContain("Likes tea");
  for (const missing of [undefined, null, "", 7]) {
    await expect(souls.get(missing)).rejects.toMatchObject({ code: "INVALID" });
    await expect(souls.delete(missing)).rejects.toMatchObject({ code: "INVALID" });
  }
  expect([readdirSync(root).length, warnings]).toEqual([2, []]);
});

test("any string is a distinct folder directly under the root, whatever the case rules", async () => {
  const { souls, root } = await newSouls({ fs: memfs().fs });
  const ids = ["a", "A", "a.", " ", "..", "../a", "/", "a/b", "CON", ".git", "\0", "__proto__"];
  ids.push("\u00e9", "e\u0301", "\ud800", "\ud801", "x".repeat(5000));
  const dirs = await Promise.all(ids.map(async (id) => (await souls.get(id)).dir));
  expect(new Set(dirs).size).toBe(ids.length);
  for (const dir of dirs)
    expect([dirname(dir), basename(dir)]).toEqual([root, expect.stringMatching(/^[0-9a-f]{32}$/)]);
});

test("beyond maxOpen the least recent soul is closed and learned from, and its handle still works", async () => {
  const { souls } = await newSouls({ maxOpen: 2 });
  const [first, second] = [await souls.get("u1"), await souls.get("u2")];
  say(first, "Likes tea");
  say(second, "Likes jazz");
  await souls.get("u1");
  await souls.get("u3");
  await vi.waitFor(async () => expect(await texts(second)).toEqual(["Likes jazz"]), 30_000);
  expect(await texts(first)).toEqual([]);

  say(second, "Runs");
  await souls.close();
  expect([await texts(first), await texts(second)]).toEqual([["Likes tea"], ["Likes jazz", "Runs"]]);
  expect(await souls.get("u2")).toBe(second);
});

test("close drains every session, no more than maxReflections at a time", async () => {
  const { souls } = await newSouls({ fs: memfs().fs, maxReflections: 2 });
  const { held, extract } = heldExtract();
  const users = ["u1", "u2", "u3", "u4", "u5", "u6"];
  for (const user of users) say(await souls.get(user), `Is ${user}`, { extract });
  const closed = souls.close();
  for (let wave = 0; wave < 3; wave++) {
    await vi.waitFor(() => expect(held).toHaveLength(2), 30_000);
    for (const release of held.splice(0)) release();
  }
  await closed;
  for (const user of users) expect(await texts(await souls.get(user))).toEqual([`Is ${user}`]);
});

test("live sessions are bounded across all users: the longest idle one ends", async () => {
  const { souls } = await newSouls({ fs: memfs().fs });
  const [idle, busy] = [await souls.get("idle"), await souls.get("busy")];
  say(idle, "Likes tea");
  for (let n = 0; n < 2000; n++) say(busy, "Hello", { session: `chat-${n}` });
  await vi.waitFor(async () => expect(await texts(idle)).toEqual(["Likes tea"]), 30_000);
  await souls.delete("busy");
});

test("delete is final for old handles and work in flight, even once the id is in use again", async () => {
  const { souls, root } = await newSouls({ maxOpen: 1 });
  const old = await souls.get("u1");
  await teach(old, [add("Likes tea")]);
  const other = await souls.get("u2");
  const base = scriptedModel();
  const model = withSoul(base, old, { extract: echo });
  await generateText({ model, prompt: "Likes jazz" });
  const { held, extract } = heldExtract();
  const reflecting = say(old, "Gets migraines", { extract }).end();
  await vi.waitFor(() => expect(held).toHaveLength(1), 30_000);
  const writing = old.remember("Runs").catch((error) => error);

  expect(await souls.delete("u1")).toEqual({});
  expect(readdirSync(root)).toEqual([basename(other.dir)]);
  const fresh = await souls.get("u1");
  held[0]();
  await generateText({ model, prompt: "Likes chess" });
  expect(systemOf(base.chats[1])).toBe("");
  for (const error of [(await reflecting).error, (await model.end()).error, await writing]) {
    expect(error.message).toMatch(/deleted/);
  }
  await expect(old.remember("Swims")).rejects.toThrow(/deleted/);
  await old.close();
  expect(everythingIn(fresh.dir)).not.toMatch(/Likes|migraines|Runs|Swims/);
  checkClean(fresh.dir);
});

test("a user whom another worker deleted starts afresh, and no old session brings the folder back", async () => {
  const { souls, root } = await newSouls();
  const other = await openSouls(root, { spark: { callsign: "Nova" }, onWarning() {} });
  const old = await other.get("u1");
  const session = say(old, "Gets migraines");
  session.reply("Sorry to hear of the migraines");
  await souls.delete("u1");
  await session.end();
  expect(readdirSync(root)).toEqual([]);
  expect(await (await other.get("u1")).prompt()).toMatch(/^You are Nova/);
  await souls.delete("u1");
  expect(await (await other.get("u1")).prompt()).toMatch(/^You are Nova/);
  await other.close();
});

test("a delete during the first get leaves nothing", async () => {
  const { souls, root } = await newSouls();
  const [opened] = await Promise.allSettled([souls.get("u1"), souls.delete("u1")]);
  expect(opened.reason.message).toMatch(/deleted/);
  expect(existsSync(root) ? readdirSync(root) : []).toEqual([]);
});

test("each user has a remote, which close pushes to and delete names", async () => {
  const server = await gitServer();
  const remotes = { u1: server.repository("u1"), u2: server.repository("u2") };
  const { souls, warnings } = await newSouls({ remote: (userId) => ({ url: remotes[userId].url }) });
  say(await souls.get("u1"), "Likes tea");
  say(await souls.get("u2"), "Likes jazz");
  await souls.close();
  expect([entriesIn(remotes.u1.bare), entriesIn(remotes.u2.bare)]).toEqual([["Likes tea"], ["Likes jazz"]]);

  const soul = await souls.get("u1");
  const hanging = new Promise((done) => {
    server.intercept = () => done() ?? true;
  });
  await soul.remember("Runs");
  await hanging;
  expect(await souls.delete("u1")).toEqual({ remote: remotes.u1.url });
  expect([existsSync(soul.dir), warnings]).toEqual([false, []]);
  await expect(openSouls(tempDir(), { remote: remotes.u1 })).rejects.toThrow(/can't share a remote/);
});
