import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "./support/cli.ts";
import { learn } from "./support/erasure.ts";
import { newSoul, teach, tempDir } from "./support/soul.ts";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

const MARKUP = `</li></title></script><img src=x onerror="document.title='run'"><script>document.title='run'</script>`;

test.skipIf(!executablePath)(
  "the timeline plots, marks reverts, searches, and keeps text as text",
  async () => {
    const { soul, dir } = await newSoul({ spark: { callsign: MARKUP } });
    await teach(soul, [learn("Likes tea", "Assam, always"), learn("Swims"), learn(MARKUP)], {
      session: MARKUP,
    });
    await soul.revert("tea");
    await soul.revert((await soul.revert("Swims")).commit);
    const folder = tempDir();
    await cli(folder, ["timeline", "-C", dir]);

    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];
    const browser = await chromium.launch({ executablePath, args });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    const url = pathToFileURL(join(folder, "soul-timeline.html")).href;
    await page.goto(url);
    const shown = (selector) => page.locator(selector).allTextContents();

    expect(await page.title()).toBe(`${MARKUP}: timeline`);
    expect(await shown("h1")).toEqual([MARKUP]);
    expect(await shown("q")).toEqual([MARKUP, "Swims", "Assam, always"]);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator("li").count()).toBe((await soul.log()).length);
    expect(await shown("li.learn.reverted ins")).toEqual(["Likes tea"]);
    expect(await page.getByRole("img").getAttribute("aria-label")).toContain("ending at 2 entries");
    expect(await page.locator("circle.revert").count()).toBe(3);

    await page.getByRole("searchbox").fill("ASSAM tea");
    expect(await shown("li:visible ins")).toEqual(["Likes tea"]);
    await page.getByRole("link", { name: /^reverted by/ }).click();
    await page.locator("li.revert:target").waitFor();
    expect(events).toEqual([url]);
  },
);

test("the timeline never overwrites a soul's own file", async () => {
  const { dir, read } = await newSoul();
  const before = read("SOUL.md");
  expect((await cli(dir, ["timeline", "-o", "SOUL.md"])).status).toBe(2);
  expect(read("SOUL.md")).toBe(before);
});
