import fc from "fast-check";
import { estimateTokenCount } from "tokenx";
import { expect, test } from "vitest";
import { checkClean, git } from "./support/git.ts";
import { add, idOf, newSoul, teach, texts } from "./support/soul.ts";

// Each of these costs the same, and three of them fill the budget.
const [ONE, TWO, SIX, TEN] = ["one", "two", "six", "ten"].map((word) => `Likes the number ${word}`);
const budget = 3 * (estimateTokenCount(ONE) + 2);

async function fullSoul() {
  const place = await newSoul({ budget });
  await teach(place.soul, [add(ONE, "Workflow Patterns"), add(TWO), add(SIX)]);
  return place;
}

test("going over retires the oldest, in a commit that is reported and can be reverted", async () => {
  const { soul, dir } = await fullSoul();
  const { retired } = await teach(soul, [add(TEN)]);
  expect(retired.map(({ text }) => text)).toEqual([ONE]);
  git(dir, "revert", "--no-edit", retired[0].commit);
  expect(await texts(soul)).toEqual([TWO, SIX, TEN, ONE]);
  expect(await soul.prompt()).toContain(ONE);
});

test("a program that sets no budget keeps to the one that the soul was given", async () => {
  const { open } = await fullSoul();
  expect((await teach(await open(), [add(TEN)])).retired).toMatchObject([{ text: ONE }]);
  expect((await teach(await open({ budget: 10_000 }), [add(ONE)])).retired).toEqual([]);
  expect((await (await open()).status()).tokens.budget).toBe(10_000);
});

test("the reflection's ranking goes before age, and a retired entry can be learned again", async () => {
  const { soul } = await fullSoul();
  const id = await idOf(soul, SIX);
  const extract = async ({ crowded }) => [add(TEN), ...(crowded ? [{ op: "expendable", id }] : [])];
  expect((await teach(soul, [], { said: TEN, extract })).retired).toMatchObject([{ text: SIX }]);
  expect((await teach(soul, [add(SIX)])).learned).toHaveLength(1);
});

test("trivia about the user that the reflection offers goes before a standing rule", async () => {
  const { soul } = await newSoul({ budget });
  await teach(soul, [add("Always use metric"), add(ONE, "About the User"), add(TWO, "About the User")]);
  const id = await idOf(soul, TWO);
  const extract = async () => [add(TEN), { op: "expendable", id }];
  expect((await teach(soul, [], { said: TEN, extract })).retired).toMatchObject([{ text: TWO }]);
});

test("a dislike goes before an older order", async () => {
  const { soul } = await newSoul({ budget });
  await teach(soul, [add("Always use metric"), add("Hates the number one"), add("Hates the number two")]);
  expect((await teach(soul, [add(TEN)])).retired).toMatchObject([{ text: "Hates the number one" }]);
});

test("at the budget, a correction lands, and what made room is reported", async () => {
  const { soul } = await fullSoul();
  const text = "Likes the number one, but only on Sundays";
  const { retired } = await teach(soul, [{ op: "update", id: await idOf(soul, ONE), text, evidence: text }]);
  expect(await soul.prompt()).toContain(text);
  expect(retired).toMatchObject([{ text: TWO }]);
});

test("what can't fit even so is archived, but remember always reaches the prompt", async () => {
  const { soul } = await newSoul({ budget: 1 });
  expect((await teach(soul, [add(ONE)])).retired).toMatchObject([{ text: ONE }]);
  await soul.remember(ONE);
  expect(await soul.entries()).toMatchObject([{ section: "Preferences", text: ONE }]);
});

test("over 500 scripted sessions, what is learned stays in budget, and what must stay does", async () => {
  const { soul, read, write, onDisk } = await newSoul({ budget: 300 }, "memfs");
  write("SOUL.md", `${read("SOUL.md")}\nA paragraph of my own.\n\n## Mine\n\n- Written by hand\n`);
  const boundaries = [];
  let correction = "Written by hand";
  for (const [n, roll] of fc.sample(fc.noBias(fc.nat(99)), { seed: 5, numRuns: 500 }).entries()) {
    const facts = (await soul.entries()).filter(({ section }) => section === "Preferences");
    let change = add(`Fact ${n} ${"and more ".repeat(roll % 4)}`.trim());
    if (roll < 2) {
      change = add(`Never do ${n}`, "Boundaries");
      boundaries.push(change.text);
    } else if (roll < 15 && facts.length) {
      correction = `Correction ${n}`;
      change = { op: "update", id: facts[roll % facts.length].id, text: correction, evidence: correction };
    }
    await teach(soul, [change]);

    const entries = (await soul.entries())
      .filter(({ section }) => section !== "Archive")
      .map(({ text }) => text);
    expect(entries).toEqual(
      expect.arrayContaining([change.text, correction, "Written by hand", ...boundaries]),
    );
    const learned = entries.filter((text) => text !== "Written by hand");
    expect(learned.reduce((sum, text) => sum + estimateTokenCount(`- ${text}`), 0)).toBeLessThanOrEqual(300);
  }
  expect(await soul.prompt()).toContain("A paragraph of my own.");
  checkClean(onDisk());
});
