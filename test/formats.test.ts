import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assistant, perfect, saidIn, user } from "./support/chats.ts";
import { checkClean, git } from "./support/git.ts";
import { add, newPlace, newSoul, teach, texts } from "./support/soul.ts";

// What each format stored; version 0.1 wrote format 1. Every later version must open them whole.
const fixture = (format, name) => join(import.meta.dirname, `fixtures/format-${format}`, name);

const ARCHIVED = { 1: [], 2: ["Ran a marathon", "Deploys with Kamal", "Is in Lisbon (until 2026-11-06)"] };

function storedRepository(format) {
  const place = newPlace();
  mkdirSync(place.dir);
  git(place.dir, "init", "-b", "main");
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: place.dir,
    input: readFileSync(fixture(format, "history.fast-import")),
  });
  git(place.dir, "reset", "--hard");
  return place;
}

async function expectWhole(soul, format) {
  expect(await soul.spark()).toEqual({ callsign: "Nova", class: "a pair programmer", aura: "Calm" });
  expect(await texts(soul)).toEqual([
    "Ship the importer",
    "Lives in Oslo",
    "喜欢喝茶",
    "Never push to main",
    ...ARCHIVED[format],
  ]);
  expect(await soul.proposals()).toMatchObject([
    { change: { op: "remove", evidence: "you may push to main" } },
  ]);
  expect(await soul.status()).toMatchObject({ tokens: { budget: 4000 }, problems: [] });
  // It was rejected, so saying it again only proposes it.
  expect(await teach(soul, [add("Edits in Vim")])).toMatchObject({ learned: [], proposed: [{}] });
}

describe.each([1, 2])("format %i", (format) => {
  test("a repository opens, explains itself and can be reverted", async () => {
    const { open, dir } = storedRepository(format);
    const soul = await open();
    await expectWhole(soul, format);

    const [{ origin }] = await soul.why("Oslo");
    expect(origin).toMatchObject({
      removed: ["Lives in Porto"],
      evidence: "I moved to Oslo",
      session: "second",
    });
    git(dir, "revert", "--no-edit", origin.commit);
    expect(await texts(soul)).toContain("Lives in Porto");
    checkClean(dir);
  });

  test("an export imports", async () => {
    const { soul } = await newSoul();
    await soul.import(fixture(format, "export.json"));
    await expectWhole(soul, format);
  });

  test("a conversation that was left waiting is learned from", async () => {
    const { open, write } = storedRepository(format);
    write(".git/soul/journal/1-stored.waiting", readFileSync(fixture(format, "journal.waiting")));
    const soul = await open();
    await soul.session({ extract: async ({ messages }) => [add(messages[0].content)] }).end();
    expect(await texts(soul)).toContain("I indent with tabs");
  });
});

test("a format 1 journal of interleaved, resent chats teaches each turn once, and none that was only context", async () => {
  const { open, write } = storedRepository(1);
  const chats = { a: [user("note: Learned long ago")], b: [user("note: Learned before")] };
  const batches = ["a", "b", "a", "b"].map((chat, n) => {
    chats[chat].push(assistant("OK"), user(`note: Fact ${n}`));
    return JSON.stringify({ session: "shared", turns: chats[chat], known: 2, position: 1 + (n >> 1) });
  });
  write(".git/soul/journal/1799000000000-stored.waiting", batches.join("\n"));
  const read = [];
  const extract = (input) => read.push(...saidIn(input)) && perfect(input);
  await (await open()).session({ extract }).end();
  expect(read).toEqual([0, 1, 2, 3].map((n) => `note: Fact ${n}`));
});

test("format 2 keeps cues, months, projects, last days and pins", async () => {
  const soul = await storedRepository(2).open({ budget: 0 });
  const recall = (content, project) => soul.recall([{ role: "user", content }], { project });
  expect(await recall("Which shoes?")).toContain("- Ran a marathon (learned 2026-11)");
  expect(await recall("Release in Lisbon")).toBeUndefined();
  expect(await recall("Release in Lisbon", "importer")).toContain("Kamal");
  expect(await soul.search("饮料")).toMatchObject([{ text: "喜欢喝茶" }]);
  const { retired } = await teach(soul, [add("Swims")]);
  expect(retired.map(({ text }) => text).sort()).toEqual(["Lives in Oslo", "Swims", "喜欢喝茶"]);
});
