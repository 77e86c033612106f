import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { openSouls } from "git-soul";
import { expect, inject, onTestFinished } from "vitest";
import { tempDir } from "../support/soul.ts";

const NEXT = "node_modules/next/dist/bin/next";

export async function startApp(settings = {}) {
  const SOULS_DIR = tempDir();
  const env = { ...process.env, NODE_ENV: undefined, MODEL: "", IDLE_SECONDS: "0.5", SOULS_DIR, ...settings };
  const server = spawn(process.execPath, [NEXT, "start", "-H", "127.0.0.1", "-p", "0"], {
    cwd: inject("folder"),
    env,
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  let errors = "";
  server.stderr.on("data", (text) => {
    errors += text;
  });
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/127\S+/.exec(line)?.[0];
    if (!url) continue;
    return {
      url,
      errors: () => errors,
      dirOf: async (user) => (await (await openSouls(SOULS_DIR)).get(user)).dir,
      stop: () => server.kill("SIGTERM") && once(server, "exit"),
    };
  }
  throw new Error(`The app didn't start. ${errors}`);
}

/** A signed-in browser of its own, which keeps every page error, and all that the server sent it. */
export async function visit(browser, url, name, viewport = { width: 1000, height: 800 }) {
  const context = await browser.newContext({ baseURL: url, viewport });
  const page = await context.newPage();
  const [errors, received] = [[], []];
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("dialog", (dialog) => dialog.accept());
  page.on("response", async (response) => received.push(await response.text().catch(() => "")));
  const devtools = await context.newCDPSession(page);
  devtools.on("Network.eventSourceMessageReceived", ({ data }) => received.push(data));
  await devtools.send("Network.enable");

  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const user = {
    page,
    button,
    received: () => received.join("\n"),
    notice: page.getByRole("status"),
    card: (text) => page.getByRole("listitem").filter({ hasText: text }),
    async signIn(name) {
      await page.getByRole("textbox", { name: "Name" }).fill(name);
      await Promise.all([page.waitForResponse("**/api/changes"), page.keyboard.press("Enter")]);
    },
    async open(name) {
      await page.getByRole("navigation").getByRole("link", { name }).click();
      await page.locator("[aria-current]", { hasText: name }).waitFor();
    },
    /** Does something that makes the model answer, and returns the answer. */
    async answerTo(act) {
      await Promise.all([page.waitForResponse("**/api/chat"), act()]);
      await page.getByRole("button", { name: /Regenerate|Try again/ }).waitFor();
      return page.getByRole("article").last().innerText();
    },
    async say(text) {
      await page.getByRole("textbox", { name: "Message" }).fill(text);
      return user.answerTo(() => page.keyboard.press("Enter"));
    },
    async edit(within, text) {
      await button("Edit", within).click();
      await page.getByRole("textbox", { name: "New text" }).fill(text);
      await page.keyboard.press("Enter");
    },
  };
  await page.goto("/");
  await user.signIn(name);
  return user;
}
