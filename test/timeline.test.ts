import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chatOf } from "./support/chats.ts";
import { cli } from "./support/cli.ts";
import { learn } from "./support/erasure.ts";
import { git } from "./support/git.ts";
import { add, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

const MARKUP = `</li></title></script><img src=x onerror="document.title='run'"><script>document.title='run'</script>`;

/** One soul with every kind of commit. */
async function longLife() {
  const { soul, dir, read, write } = await newSoul({ budget: 14, spark: { callsign: "Nova" } });
  const change = async (op, old, text) => ({
    op,
    id: await idOf(soul, old),
    text,
    evidence: `I say: ${text ?? old}`,
  });
  await teach(soul, [add("Lives in Porto"), add("Hates peanut sauce")]);
  await teach(soul, [await change("update", "Lives in Porto", "Lives in Oslo")]);
  await teach(soul, [add("Plays chess"), add("Owns a boat")]);
  await teach(soul, [await change("remove", "Owns a boat")]);
  await soul.pin(await idOf(soul, "Plays chess"));
  await soul.remember("Never email the board", { section: "Boundaries" });
  const { proposed } = await teach(soul, [await change("remove", "Never email the board")]);
  await soul.reject(proposed[0].id);
  await soul.remember("Drinks tea");
  await soul.update(await idOf(soul, "Drinks tea"), "Drinks sencha");
  await soul.remove(await idOf(soul, "Drinks sencha"));
  await soul.revert("HEAD");
  for (const said of ["Keeps bees", "Keeps hens"])
    await soul
      .session({ session: "edited", extract: async () => [add(said)] })
      .end({ messages: chatOf("Hello", said) });
  write("SOUL.md", read("SOUL.md").replace("## Boundaries\n\n", "$&- No calls at night\n"));
  await soul.remember("Has a secret garden");
  await soul.forget("secret garden");
  write("SOUL.md", "<<<<<<< broken\n");
  git(dir, "commit", "--all", "--message", "Break it");
  await soul.saveIdentity({ callsign: "Vega" });
  await soul.remember("Rides a bike");
  const spark = join(tempDir(), "spark.toml");
  writeFileSync(spark, 'callsign = "Lyra"\n');
  await soul.import(spark);
  return { soul, dir };
}

describe.skipIf(!executablePath)("in a browser", () => {
  let browser = null;
  beforeAll(async () => {
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];
    browser = await chromium.launch({ executablePath, args });
    return () => browser.close();
  }, 60_000);

  async function openTimeline(dir, options) {
    const folder = tempDir();
    await cli(folder, ["timeline", "-C", dir]);
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    const url = pathToFileURL(join(folder, "soul-timeline.html")).href;
    await page.goto(url);
    const shown = (selector) => page.locator(selector).allTextContents();
    return { page, url, events, shown, search: (words) => page.getByRole("searchbox").fill(words) };
  }

  test("the timeline plots, marks reverts, searches, and keeps text as text", async () => {
    const { soul, dir } = await newSoul({ spark: { callsign: MARKUP } });
    await teach(soul, [learn("Likes tea", "Assam, always"), learn("Swims"), learn(MARKUP)], {
      session: MARKUP,
    });
    await soul.revert("tea");
    await soul.revert((await soul.revert("Swims")).commit);
    const { page, url, events, shown, search } = await openTimeline(dir);

    expect(await page.title()).toBe(`${MARKUP}: timeline`);
    expect(await shown("h1")).toEqual([MARKUP]);
    expect(await shown("q")).toEqual([MARKUP, "Swims", "Assam, always"]);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator("li").count()).toBe((await soul.log()).length);
    expect(await shown("li.learn.reverted ins")).toEqual(["Likes tea"]);
    expect(await page.getByRole("img").getAttribute("aria-label")).toContain("ending at 2 entries");
    expect(await page.locator("circle.revert").count()).toBe(3);

    // The second time, the address doesn't change.
    for (let time = 0; time < 2; time++) {
      await search("ASSAM tea");
      expect(await shown("li:visible ins")).toEqual(["Likes tea"]);
      await page.getByRole("link", { name: /^reverted by/ }).click();
      await page.locator("li.revert:target").waitFor();
    }
    expect(events).toEqual([url]);
  });

  test("every kind of commit says what it is, and each entry what became of it", async () => {
    const { soul, dir } = await longLife();
    const { page, url, events, shown, search } = await openTimeline(dir, {
      viewport: { width: 800, height: 500 },
    });

    expect([...new Set(await shown(".kind"))].sort().join(" ")).toBe(
      "drop edit forget identity import init learn pin propose reject remember remove repair retire revert reword update withdraw",
    );
    for (const footer of await shown("footer")) expect(footer).toMatch(/^\s*[A-Z].+ commit \w{7}/s);
    const entries = await texts(soul);
    expect(await shown("#today a")).toEqual(entries);
    expect((await shown("li p:not(.gone) > ins")).filter((text) => !entries.includes(text))).toEqual([]);
    expect(await page.getByRole("img").getAttribute("aria-label")).toContain(
      `ending at ${entries.length} entries`,
    );

    for (const [text, link, kind] of [
      ["Lives in Porto", "replaced by", "update"],
      ["Hates peanut sauce", "archived by", "retire"],
      ["Owns a boat", "removed by", "remove"],
      ["Keeps bees", "withdrawn by", "withdraw"],
    ]) {
      await page.locator("li.learn", { hasText: text }).getByRole("link", { name: link }).click();
      expect(await page.locator(`li.${kind}:target`).textContent()).toContain(text);
    }

    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await page.evaluate(lowestContrast)).toBeGreaterThanOrEqual(4.5);
    }

    await page.locator("li").last().scrollIntoViewIfNeeded();
    await search("e");
    expect((await page.locator("li:visible").first().boundingBox()).y).toBeGreaterThan(0);
    await search("opera");
    expect(await shown("li:visible, .note:visible")).toEqual(["No change matches. Try fewer words."]);
    await search("peanuts");
    expect(await shown("li:visible .kind")).toEqual(["retire", "learn"]);
    expect(events).toEqual([url]);

    await page.goto("about:blank");
    await page.goBack();
    await expect.poll(() => shown("li:visible .kind"), { timeout: 10_000 }).toEqual(["retire", "learn"]);
  });

  test("a new soul says so", async () => {
    const { shown } = await openTimeline((await newSoul()).dir);
    expect(await shown("#today .note")).toEqual([expect.stringContaining("Nothing yet")]);
  });

  test.each([200, 12_000])("the plot's labels for %i entries fit a phone", async (count) => {
    const { soul, dir, write } = await newSoul();
    write(
      "SOUL.md",
      `## Archive\n\n${Array.from({ length: count - 1 }, (_, n) => `- Fact ${n}\n`).join("")}`,
    );
    await soul.remember("The last one");
    const { page, shown } = await openTimeline(dir, { viewport: { width: 390, height: 800 } });
    expect(await shown("svg text")).toContain(count.toLocaleString("en"));
    const figure = await page.locator("figure").boundingBox();
    for (const label of await page.locator("svg text").all())
      expect((await label.boundingBox()).x).toBeGreaterThan(figure.x);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

/** Runs in the page. The WCAG ratio of the faintest text to all that is painted behind it. */
function lowestContrast() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (canvas.fillStyle of colours) canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = Array.from(
      canvas.getImageData(0, 0, 1, 1).data,
      (value) => ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) =>
    node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : [];
  const ratios = Array.from(
    document.querySelectorAll(".kind, time, footer, li a, small, del, q, figcaption"),
    (node) => {
      const ratio = luminance([getComputedStyle(node).color]) / luminance(behind(node));
      return Math.max(ratio, 1 / ratio);
    },
  );
  return Math.min(...ratios);
}

test("the timeline never overwrites a soul's own file", async () => {
  const { dir, read } = await newSoul();
  const before = read("SOUL.md");
  expect((await cli(dir, ["timeline", "-o", "SOUL.md"])).status).toBe(2);
  expect(read("SOUL.md")).toBe(before);
});
