import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateText } from "ai";
import fc from "fast-check";
import { openSoul } from "git-soul";
import { withSoul } from "git-soul/ai-sdk";
import { afterEach, expect, test, vi } from "vitest";
import { checkClean, git, subjects, tryGit } from "./support/git.ts";
import { scriptedModel, systemOf } from "./support/model.ts";
import { add, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const SECTIONS = ["Project Goals", "Preferences", "Communication Style", "Workflow Patterns", "Boundaries"];
const revert = (dir, commit) => git(dir, "revert", "--no-edit", commit);
const commitsOf = ({ learned }) => learned.map(({ commit }) => commit);

afterEach(() => vi.useRealTimers());

test("any of 60 insights from different days reverts alone, in any order, and the library agrees with git", async () => {
  const { soul, dir, read } = await newSoul();
  const insights = [];
  vi.useFakeTimers({ toFake: ["Date"] });
  for (let day = 0; day < 20; day++) {
    vi.setSystemTime(new Date(2040, 0, 1 + day));
    const changes = [0, 1, 2].map((n) => add(`Insight ${day}.${n}`, SECTIONS[(day + n * n) % 5]));
    insights.push(...(await teach(soul, changes)).learned);
  }
  vi.useRealTimers();
  const twinDir = tempDir();
  cpSync(dir, twinDir, { recursive: true });
  const twin = await openSoul(twinDir);

  let expected = await texts(soul);
  expect(expected).toHaveLength(60);
  const [order] = fc.sample(fc.shuffledSubarray(insights, { minLength: 60 }), { seed: 7, numRuns: 1 });
  for (const { commit, change } of order) {
    revert(dir, commit);
    await twin.revert(commit);
    expected = expected.filter((text) => text !== change.text);
    expect(await texts(soul)).toEqual(expected);
    expect(readFileSync(join(twinDir, "SOUL.md"), "utf8")).toBe(read("SOUL.md"));
  }
  checkClean(dir);
  checkClean(twinDir);
});

test("the next model call in the same process sees a revert", async () => {
  const { soul, dir } = await newSoul();
  const [, tabs] = commitsOf(
    await teach(soul, [add("Uses pnpm"), add("Indents with tabs"), add("Likes tea")]),
  );
  const base = scriptedModel();
  const model = withSoul(base, soul);
  await generateText({ model, prompt: "Hello" });
  revert(dir, tabs);
  await generateText({ model, prompt: "Hello again" });
  expect(systemOf(base.chats[0])).toContain("- Uses pnpm\n- Indents with tabs\n- Likes tea");
  expect(systemOf(base.chats[1])).toContain("- Uses pnpm\n- Likes tea");
});

const ROUTES = {
  git: async (soul, commit) => revert(soul.dir, commit),
  library: (soul, commit) => soul.revert(commit),
};

for (const [route, undo] of Object.entries(ROUTES)) {
  test(`${route}: reverting an update brings back the old wording`, async () => {
    const { soul } = await newSoul();
    await teach(soul, [add("Lives in Porto")]);
    const update = {
      op: "update",
      id: await idOf(soul, "Lives in Porto"),
      text: "Lives in Oslo",
      evidence: "Oslo",
    };
    const [commit] = commitsOf(await teach(soul, [update, add("Likes tea")]));
    await undo(soul, commit);
    expect(await texts(soul)).toEqual(["Lives in Porto", "Likes tea"]);
  });

  test(`${route}: reverting a revert brings back the entry`, async () => {
    const { soul, dir } = await newSoul();
    const [first] = commitsOf(await teach(soul, [add("Uses pnpm"), add("Likes tea")]));
    await undo(soul, first);
    const undone = git(dir, "rev-parse", "HEAD");
    await teach(soul, [add("Indents with tabs")]);
    await undo(soul, undone);
    expect(await texts(soul)).toEqual(["Uses pnpm", "Likes tea", "Indents with tabs"]);
    checkClean(dir);
  });

  test(`${route}: reverting one spark field keeps later changes to the others`, async () => {
    const { soul } = await newSoul({ spark: { callsign: "Nova", class: "a tutor", aura: "Calm" } });
    const { commit } = await soul.saveIdentity({ callsign: "Nova", class: "a coach" });
    await soul.saveIdentity({ callsign: "Vega", aura: "Brisk", signal: "Terse" });
    await undo(soul, commit);
    expect(await soul.spark()).toEqual({
      callsign: "Vega",
      class: "a tutor",
      aura: "Brisk",
      signal: "Terse",
    });
  });

  test(`${route}: an entry that was moved to another section still reverts`, async () => {
    const { soul, dir, read, write } = await newSoul();
    const [first] = commitsOf(await teach(soul, [add("Never force-pushes"), add("Likes tea")]));
    write("SOUL.md", `${read("SOUL.md").replace("- Never force-pushes\n", "")}\n- Never force-pushes\n`);
    git(dir, "commit", "-am", "That is a boundary");
    await undo(soul, first);
    expect(await texts(soul)).toEqual(["Likes tea"]);
  });
}

test("an entry that was reworded since is a real conflict, and neither wording is dropped", async () => {
  const { soul, dir, read } = await newSoul();
  const [first] = commitsOf(await teach(soul, [add("Lives in Porto")]));
  const reword = async (from, text) =>
    commitsOf(await teach(soul, [{ op: "update", id: await idOf(soul, from), text, evidence: text }]))[0];
  const second = await reword("Lives in Porto", "Lives in Oslo");
  const third = await reword("Lives in Oslo", "Moved to Kyoto");

  await expect(soul.revert(first)).rejects.toThrow(`superseded by ${second.slice(0, 7)}`);
  await expect(soul.revert("Oslo")).rejects.toThrow(`superseded by ${third.slice(0, 7)}`);
  expect(tryGit(dir, "revert", "--no-edit", second).status).toBe(1);
  expect(read("SOUL.md")).toContain(
    "<<<<<<< ours\n- Moved to Kyoto\n=======\n- Lives in Porto\n>>>>>>> theirs",
  );
});

test("the library reverts by text and by session, and refuses what is ambiguous or already undone", async () => {
  const { soul, dir } = await newSoul();
  await teach(soul, [add("Likes tea"), add("Likes coffee"), add("Leads a team")], { session: "monday" });
  const [later] = commitsOf(await teach(soul, [add("Uses pnpm")]));

  await expect(soul.revert("likes")).rejects.toMatchObject({ code: "INVALID" });
  await soul.revert("tea");
  expect(subjects(dir)[0]).toBe('Revert "learn: Likes tea"');
  expect((await soul.revert({ session: "monday" })).commits).toHaveLength(2);
  expect(await texts(soul)).toEqual(["Uses pnpm"]);

  await soul.revert(later.slice(0, 7));
  await expect(soul.revert(later)).rejects.toThrow("already undone");
  await expect(soul.revert("nothing like this")).rejects.toMatchObject({ code: "NOT_FOUND" });
  checkClean(dir);
});

test("opening a clone registers the driver, and repairs a registration whose package has moved", async () => {
  const { soul, dir } = await newSoul();
  const [first, second] = commitsOf(await teach(soul, [add("One"), add("Two"), add("Three")]));
  const clone = tempDir();
  git(dir, "clone", dir, clone);
  await openSoul(clone);
  revert(clone, first);

  const config = join(clone, ".git/config");
  writeFileSync(config, readFileSync(config, "utf8").replace("merge-driver.cjs", "moved.js"));
  const reopened = await openSoul(clone);
  revert(clone, second);
  expect(await texts(reopened)).toEqual(["Three"]);
});

test("where the driver can't run, git's text merge takes over, and the records don't conflict", async () => {
  const { soul, dir, read, write } = await newSoul();
  const [goal, boundary] = commitsOf(
    await teach(soul, [
      add("Ships in May", "Project Goals"),
      add("No email", "Boundaries"),
      add("No calls", "Boundaries"),
    ]),
  );
  write(".git/config", read(".git/config").replace("merge-driver.cjs", "moved.js"));
  revert(dir, goal);
  expect(await texts(soul)).toEqual(["No email", "No calls"]);
  expect(tryGit(dir, "revert", "--no-edit", boundary).status).toBe(1);
  expect(read("SOUL.md")).toContain("<<<<<<<");
  expect(git(dir, "diff", "--name-only", "--diff-filter=U")).toBe("SOUL.md");
});
