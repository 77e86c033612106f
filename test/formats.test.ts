import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkClean, git } from "./support/git.ts";
import { add, newPlace, newSoul, teach, texts } from "./support/soul.ts";

// What version 0.1 stored. Every later version must open it whole.
const fixture = (name) => join(import.meta.dirname, "fixtures/format-1", name);

function storedRepository() {
  const place = newPlace();
  mkdirSync(place.dir);
  git(place.dir, "init", "-b", "main");
  execFileSync("git", ["fast-import", "--quiet"], {
    cwd: place.dir,
    input: readFileSync(fixture("history.fast-import")),
  });
  git(place.dir, "reset", "--hard");
  return place;
}

async function expectWhole(soul) {
  expect(await soul.spark()).toEqual({ callsign: "Nova", class: "a pair programmer", aura: "Calm" });
  expect(await texts(soul)).toEqual(["Ship the importer", "Lives in Oslo", "喜欢喝茶", "Never push to main"]);
  expect(await soul.proposals()).toMatchObject([
    { change: { op: "remove", evidence: "you may push to main" } },
  ]);
  expect(await soul.status()).toMatchObject({ tokens: { budget: 4000 }, problems: [] });
  // It was rejected, so saying it again only proposes it.
  expect(await teach(soul, [add("Edits in Vim")])).toMatchObject({ learned: [], proposed: [{}] });
}

test("a repository in format 1 opens, explains itself and can be reverted", async () => {
  const { open, dir } = storedRepository();
  const soul = await open();
  await expectWhole(soul);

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

test("an export in format 1 imports", async () => {
  const { soul } = await newSoul();
  await soul.import(fixture("export.json"));
  await expectWhole(soul);
});

test("a conversation that format 1 left waiting is learned from", async () => {
  const { open, write } = storedRepository();
  write(".git/soul/journal/1-stored.waiting", readFileSync(fixture("journal.waiting")));
  const soul = await open();
  await soul.session({ extract: async ({ messages }) => [add(messages[0].content)] }).end();
  expect(await texts(soul)).toContain("I indent with tabs");
});
