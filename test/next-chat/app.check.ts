// Uses examples/next-chat in Chromium, once build.ts has built it. Its models are scripted.
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { checkClean, everythingIn, git, subjects } from "../support/git.ts";
import { entriesIn, gitServer } from "../support/git-server.ts";
import { LESSON, startProvider } from "../support/provider.ts";
import { newSoul, texts } from "../support/soul.ts";
import { startApp, visit } from "./app.ts";

const shows = (locator, text) => expect.poll(() => locator.innerText()).toMatch(text);
let browser: Browser;

beforeAll(async () => {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
  return () => browser.close();
});

async function setUp(settings, viewport) {
  const app = await startApp(settings);
  const user = await visit(browser, app.url, "one", viewport);
  const dir = await app.dirOf("one");
  return { app, user, dir, holds: (...entries) => expect.poll(() => entriesIn(dir)).toEqual(entries) };
}

test("a chat saves at once, learns when idle, and takes back what was undone or edited", async () => {
  const { app, user, dir, holds } = await setUp();
  await shows(user.page.getByRole("main"), "Scripted model");
  expect(await user.say("Remember that I'm vegetarian")).toBe("Saved.");
  await shows(user.notice, /Memory updated.*I'm vegetarian/s);
  await user.answerTo(() => user.button("Regenerate").click());
  await user.button("Undo").click();
  await holds();

  await user.button("New chat").click();
  await user.say("I live in Lisbon");
  await shows(user.notice, "Learned: I live in Lisbon");
  await user.answerTo(() =>
    user.edit(user.page.getByRole("article", { name: "You" }).last(), "I live in Oslo"),
  );
  await holds("I live in Oslo");

  await user.button("Temporary").click();
  expect(await user.say("What do you know about me?")).toContain("I live in Oslo");
  expect(await user.say("Remember that I keep bees")).toContain("can't change");
  await user.say("I keep bees");
  expect(everythingIn(dir)).not.toContain("keep bees");

  await user.button("Temporary").click();
  expect(await user.say("Forget that I live in Oslo")).toBe("Removed.");
  await holds();
  expect(subjects(dir).filter((subject) => /^learn.*vegetarian/.test(subject))).toHaveLength(1);
  checkClean(dir);
  // With the browser still listening for changes.
  await app.stop();
  expect(app.errors()).toBe("");
});

test("on a phone, the memory page searches, edits, pins, deletes, erases, decides and downloads", async () => {
  const { app, user, dir, holds } = await setUp({}, { width: 360, height: 700 });
  const { page, button, card } = user;
  const [main, markup] = [page.getByRole("main"), `I like <img src=x onerror=alert(1)>${"w".repeat(60)}`];
  await user.open("Memory");
  await shows(main, "Nothing yet");
  await user.open("Chat");
  for (const text of ["I keep bees", "I drink tea", markup, "never mention snakes"])
    await user.say(`Remember that ${text}`);
  await user.say("Forget: Never mention snakes");
  await user.notice.getByRole("link", { name: "Review" }).click();
  await button("Keep it").click();
  await button("Keep it").waitFor({ state: "detached" });

  await shows(card("<img"), markup);
  expect(await page.locator("img").count()).toBe(0);
  expect(await main.evaluate((node) => node.scrollWidth)).toBe(360);

  await user.edit(card("bees"), "I drink tea");
  await shows(main.getByRole("alert"), "clashes");
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").innerText()).toBe("Edit");
  await user.edit(card("bees"), "Keeps two hives");
  await shows(card("hives"), /Pinned.*Remember that I keep bees/s);
  await button("Pin", card("tea")).click();
  await shows(card("tea"), "Pinned");

  await button("Delete", card("<img")).click();
  await holds("Keeps two hives", "I drink tea", "Never mention snakes");
  await user.open("Chat");
  await user.say(`Remember that ${markup}`);
  await user.open("Memory");
  await button("Accept").click();
  await holds("Keeps two hives", "I drink tea", markup, "Never mention snakes");
  await user.open("History");
  await shows(page.getByRole("listitem").first(), `Learned: ${markup}`);
  await button("Undo", page.getByRole("listitem").first()).click();
  await holds("Keeps two hives", "I drink tea", "Never mention snakes");

  await user.open("Memory");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  const { soul } = await newSoul();
  await soul.import(await download.path());
  expect(await texts(soul)).toEqual(entriesIn(dir));

  await page.getByRole("searchbox").fill("hive");
  await button("Search").click();
  await expect.poll(() => page.getByRole("listitem").count()).toBe(1);
  await button("Erase", card("hives")).click();
  await shows(main, "Nothing matches “hive”");
  await expect.poll(() => everythingIn(dir)).not.toMatch(/keep bees|hives/);
  expect(await page.locator("body").innerText()).not.toMatch(/bees|hives/);

  await button("Erase everything").click();
  await holds();
  await expect.poll(() => everythingIn(dir)).not.toMatch(/drink tea|snakes/);
  await user.open("Chat");
  expect(await user.say("Remember that I swim")).toBe("Saved.");
  await user.say("Remember that I run");
  git(dir, "revert", "--no-edit", "HEAD~1");
  await holds("I run");
  checkClean(dir);
  expect(app.errors()).toBe("");
});

test("two users never see or change each other's memory", async () => {
  const { app, user: one, holds } = await setUp();
  const two = await visit(browser, app.url, "two");
  // The second user's requests carry the first's chat id and name.
  const sent = one.page.waitForRequest("**/api/chat");
  await one.say("Remember that I keep bees");
  const { id } = (await sent).postDataJSON();
  await two.page.route("**/api/chat", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), id, user: "one" } }),
  );
  await Promise.all([one.say("I live in Porto"), two.say("I live in Oslo")]);
  await Promise.all([shows(one.notice, "Porto"), shows(two.notice, "Oslo")]);

  for (const user of [one, two]) {
    await user.say("What do you know about me?");
    for (const name of ["History", "Memory"]) await user.open(name);
  }
  const download = async (user) => (await user.page.request.get("/api/download?user=one")).text();
  const [toOne, toTwo] = [one.received() + (await download(one)), two.received() + (await download(two))];
  expect([/bees/, /Porto/, /Oslo/].map((words) => [words.test(toOne), words.test(toTwo)])).toEqual([
    [true, false],
    [true, false],
    [false, true],
  ]);
  await two.button("Erase everything").click();
  await shows(two.page.getByRole("main"), "Nothing yet");
  await holds("I keep bees", "I live in Porto");

  // The same browser, with the next person at it.
  await one.button("Sign out").click();
  await one.signIn("two");
  for (const name of ["Memory", "History", "Chat"]) {
    await one.open(name);
    expect(await one.page.locator("body").innerText()).not.toMatch(/bees|Porto/);
  }

  const status = async (path, init) => (await fetch(app.url + path, { redirect: "manual", ...init })).status;
  expect(await status("/api/chat", { method: "POST", body: "{}" })).toBe(401);
  expect(await status("/api/changes", { headers: { cookie: "next-chat-session=one" } })).toBe(401);
  for (const path of ["/", "/memory", "/history", "/api/download"]) expect(await status(path)).toBe(307);
  for (const data of ["{", "null", { id: "c", messages: [] }])
    expect((await two.page.request.post("/api/chat", { data })).status()).toBe(400);
});

test("with a model's URL the app sends it the persona, reflects with it, and says when it fails", async () => {
  const provider = await startProvider();
  const { user, holds } = await setUp({ MODEL: "served", MODEL_URL: `${provider.url}/v1` });
  expect(await user.say(LESSON.evidence)).toBe("Will do.");
  expect(provider.requests()[0].messages[0].content).toMatch(/^You are Nova.*Never ask for a password/s);
  await holds(LESSON.text);
  await shows(user.page.getByRole("main"), /^served/);

  const notAModel = await gitServer({ token: "a-test-token" });
  const broken = await setUp({ MODEL: "served", MODEL_URL: `http://127.0.0.1:${notAModel.port}` });
  await broken.user.say("Hello");
  await shows(broken.user.page.getByRole("main").getByRole("alert"), "The model didn't answer");
  await broken.user.answerTo(() => broken.user.button("Try again").click());
});

test("examples/serverless.ts runs as a route, and learns after its reply", async () => {
  const [provider, server] = [await startProvider(), await gitServer({ token: "a-test-token" })];
  const app = await startApp({
    MODEL: "served",
    MODEL_URL: `${provider.url}/v1`,
    GIT_URL: `http://127.0.0.1:${server.port}`,
    GIT_USER: "bot",
    GIT_TOKEN: "a-test-token",
  });
  const { bare } = server.repository(basename(await app.dirOf("one")));
  const body = JSON.stringify({ chat: "c1", messages: [{ role: "user", content: LESSON.evidence }] });
  const reply = await fetch(`${app.url}/api/serverless`, {
    method: "POST",
    headers: { "x-user": "one" },
    body,
  });
  expect(await reply.text()).toBe("Will do.");
  await expect.poll(() => entriesIn(bare)).toEqual([LESSON.text]);
});
