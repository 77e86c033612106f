import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSoul } from "git-soul";
import { expect, test } from "vitest";
import { git } from "./support/git.ts";
import { add, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const PEANUTS = "Is allergic to peanuts";

const CHANGES = {
  learn: () => add("Uses npm"),
  update: (id) => ({ op: "update", id, text: "Is allergic to walnuts", evidence: "walnuts make me ill" }),
  remove: (id) => ({ op: "remove", id, evidence: "peanuts are fine for my guests" }),
  identity: () => ({ op: "identity", spark: { callsign: "Bozo" }, evidence: "my dog is called Bozo" }),
};

const restoreFiles = (dir) => {
  git(dir, "rm", "--quiet", "--ignore-unmatch", "spark.toml");
  git(dir, "checkout", "HEAD~", "--", "SOUL.md");
};
const addLater = (soul) => teach(soul, [add("Ships in May", "Project Goals")]);

/** Each undoes the newest commit. */
const WAYS = {
  "git revert": ({ dir }) => git(dir, "revert", "--no-edit", "HEAD"),
  "soul.revert": (soul) => soul.revert("HEAD"),
  "a hand edit": ({ dir }) => {
    restoreFiles(dir);
    git(dir, "commit", "-m", "No");
  },
  "an amend": ({ dir }) => {
    restoreFiles(dir);
    git(dir, "commit", "--amend", "--allow-empty", "--no-edit");
  },
  "a rebase": async (soul) => {
    await addLater(soul);
    git(soul.dir, "rebase", "--onto", "HEAD~2", "HEAD~1");
  },
  "a reset, and then more of git": ({ dir }) => {
    git(dir, "reset", "--hard", "HEAD~");
    git(dir, "commit", "--allow-empty", "-m", "Later");
    git(dir, "reset", "--hard", "HEAD");
  },
};

async function afterChange(kind) {
  const { soul } = await newSoul();
  await teach(soul, [add(PEANUTS)]);
  const change = CHANGES[kind](await idOf(soul, PEANUTS));
  expect((await teach(soul, [change])).learned).toHaveLength(1);
  return { soul, change };
}

async function expectUndone(soul, change) {
  const { learned, proposed, skipped } = await teach(soul, [change], { said: `Again: ${change.evidence}` });
  expect({ learned, proposed: proposed.length, skipped }).toEqual({ learned: [], proposed: 1, skipped: [] });
  expect(await texts(soul)).toContain(PEANUTS);
  await soul.reject(proposed[0].id);
  const again = await teach(soul, [change], { said: `Once more: ${change.evidence}` });
  expect(again).toMatchObject({ learned: [], proposed: [], skipped: [{}] });
}

async function cloneOf(dir, ...options) {
  const clone = tempDir();
  git(dir, "clone", ...options, `file://${dir}`, clone);
  return openSoul(clone);
}

for (const kind of Object.keys(CHANGES)) {
  test.each(Object.keys(WAYS))(
    `${kind}, undone by %s, is proposed once and never made again`,
    async (way) => {
      const { soul, change } = await afterChange(kind);
      await WAYS[way](soul);
      await expectUndone(soul, change);
    },
  );

  test.each(["git revert", "an amend"])(`${kind}, undone by %s, stays undone in a clone`, async (way) => {
    const { soul, change } = await afterChange(kind);
    await WAYS[way](soul);
    await expectUndone(await cloneOf(soul.dir), change);
  });
}

test("a reset that was made in a clone holds there, and in a shallow clone after the next write", async () => {
  const { soul, change } = await afterChange("remove");
  const clone = await cloneOf(soul.dir);
  git(clone.dir, "reset", "--hard", "HEAD~");
  await addLater(clone);
  await expectUndone(await cloneOf(clone.dir, "--depth=1"), change);
});

test("rewording an entry by hand rejects nothing, but replacing it with another does", async () => {
  const { soul, dir } = await newSoul();
  await teach(soul, [add("Edits in Vim"), add("Owns a boat", "Project Goals")]);
  const path = join(dir, "SOUL.md");
  const edited = readFileSync(path, "utf8").replace("Edits in Vim", "Edits code in Vim");
  writeFileSync(path, edited.replace("Owns a boat", "Finish the thesis"));
  const { learned } = await teach(soul, [add("Edits in Vim"), add("Owns a boat")], {
    said: "Still: edits in Vim, and owns a boat",
  });
  expect(learned).toMatchObject([{ change: { text: "Edits in Vim" } }]);
});

test("another branch's entries aren't rejected by leaving it", async () => {
  const { soul, dir } = await newSoul();
  git(dir, "switch", "-c", "trial");
  await teach(soul, [add("Uses npm")]);
  git(dir, "switch", "main");
  expect((await teach(soul, [add("Uses npm")])).learned).toHaveLength(1);
});
