import { openSoul } from "git-soul";
import { describe, expect, test } from "vitest";
import { learn } from "./support/erasure.ts";
import { git, subjects } from "./support/git.ts";
import { add, FILE_SYSTEMS, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

describe.each(FILE_SYSTEMS)("on %s", (kind) => {
  async function soulWithHistory() {
    const made = await newSoul({}, kind);
    const { soul } = made;
    await teach(soul, [learn("Uses npm", "I use npm"), learn("Likes tea", "tea, always")], {
      session: "one",
    });
    await soul.remember("Leads a team");
    const update = {
      op: "update",
      id: await idOf(soul, "Uses npm"),
      text: "Uses pnpm",
      evidence: "pnpm now",
    };
    await teach(soul, [update], { session: "two" });
    return made;
  }

  test("log agrees with git, and says what each commit changed and why", async () => {
    const { soul, onDisk, read, write } = await soulWithHistory();
    const { commit: revert } = await soul.revert("tea");
    write("SOUL.md", read("SOUL.md").replace("Leads a team", "Leads two teams"));
    await soul.remember("Swims");

    const log = await soul.log();
    const lines = log.map(({ commit, date, author, subject }) => [
      commit,
      Date.parse(date) / 1000,
      author,
      subject,
    ]);
    expect(lines.map((line) => line.join(" ")).join("\n")).toBe(
      git(onDisk(), "log", "--format=%H %at %an %s"),
    );
    expect(log.slice(1, 4)).toMatchObject([
      { kind: "edit", added: ["Leads two teams"], removed: ["Leads a team"] },
      { kind: "revert", commit: revert, added: [], removed: ["Likes tea"], reverts: log[5].commit },
      { kind: "update", added: ["Uses pnpm"], removed: ["Uses npm"], evidence: "pnpm now", session: "two" },
    ]);
    expect(await soul.log({ limit: 2 })).toEqual(log.slice(0, 2));
    expect(await soul.log({ limit: 0 })).toEqual([]);
  });

  test("why prefers whole words, sees through a revert, and knows an uncommitted entry", async () => {
    const { soul, read, write } = await soulWithHistory();
    await soul.revert((await soul.revert("tea")).commit);
    const origin = { kind: "learn", evidence: "tea, always", session: "one", model: "scripted" };
    expect(await soul.why("TEA")).toMatchObject([{ entry: { text: "Likes tea" }, origin }]);
    expect(await soul.why("pnp")).toMatchObject([{ origin: { evidence: "pnpm now" } }]);
    expect(await soul.why("coffee")).toEqual([]);
    expect(await soul.why(" ")).toEqual([]);
    write("SOUL.md", `${read("SOUL.md")}- Swims\n`);
    expect(await soul.why("swims")).toMatchObject([{ entry: { text: "Swims" }, origin: undefined }]);
  });

  test("stale starts with the entry that has gone longest without a change", async () => {
    const { soul, read, write } = await soulWithHistory();
    write("SOUL.md", `${read("SOUL.md")}- Swims\n`);
    const stale = async (options) => (await soul.stale(options)).map(({ entry }) => entry.text);
    expect(await stale({})).toEqual(["Likes tea", "Leads a team", "Uses pnpm", "Swims"]);
    expect(await stale({ limit: 1 })).toEqual(["Likes tea"]);
  });

  test("a word that happens to start a commit's id reverts its entry, not that commit", async () => {
    const { soul } = await newSoul({}, kind);
    const word = (await soul.remember("Likes tea")).commit.slice(0, 4);
    await soul.remember(`Works in room ${word}`);
    await soul.revert(word);
    expect(await texts(soul)).toEqual(["Likes tea"]);
  });
});

test("log, why and revert reach the commits that git merged in", async () => {
  const { soul, dir } = await newSoul();
  git(dir, "switch", "-qc", "laptop");
  await teach(soul, [learn("Likes tea", "tea, always")], { session: "laptop" });
  git(dir, "switch", "-q", "main");
  await soul.remember("Swims");
  git(dir, "merge", "-q", "--no-edit", "laptop");

  const log = await soul.log();
  expect(log.map(({ subject }) => subject)).toEqual(subjects(dir));
  expect(log[0]).toMatchObject({ added: [], removed: [] });
  expect((await soul.why("tea"))[0].origin.evidence).toBe("tea, always");
  await soul.revert({ session: "laptop" });
  expect(await texts(soul)).toEqual(["Swims"]);
});

test("a shallow clone's first commit brings all the entries so far", async () => {
  const { soul, dir } = await newSoul();
  await teach(soul, [learn("Likes tea"), learn("Swims")]);
  const clone = tempDir();
  git(clone, "clone", "-q", "--depth=1", `file://${dir}`, ".");
  expect(await (await openSoul(clone)).log()).toMatchObject([{ added: ["Likes tea", "Swims"] }]);
});

test("why with no text traces every entry, and says which are pinned", async () => {
  const { soul, read, write } = await newSoul();
  await teach(soul, [add("Likes tea"), add("Swims"), add("Runs")]);
  await soul.pin(await idOf(soul, "Swims"));
  await soul.update(await idOf(soul, "Runs"), "Runs daily");
  write("SOUL.md", `${read("SOUL.md")}\n- Never call\n\n## Archive\n\n- Lived in Oslo\n`);
  const rows = (await soul.why()).map(({ entry, origin, pinned }) => [entry.text, origin?.kind, pinned]);
  expect(rows).toEqual([
    ["Likes tea", "learn", false],
    ["Swims", "learn", true],
    ["Runs daily", "reword", true],
    ["Never call", undefined, true],
    ["Lived in Oslo", undefined, false],
  ]);
});
