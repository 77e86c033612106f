import { openSoul } from "git-soul";
import { afterEach, expect, test, vi } from "vitest";
import { checkClean, git, subjects } from "./support/git.ts";
import { add, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const TEA = { ...add("Likes green tea"), cues: ["drink", "café order"] };
const month = () => new Date().toISOString().slice(0, 7);
const archived = async (soul) =>
  (await soul.entries()).filter(({ section }) => section === "Archive").map(({ text }) => text);

/** A soul with room for two short entries, whose first insight has been archived. */
async function withArchive(first = TEA, kind = "node:fs") {
  const place = await newSoul({ budget: 12 }, kind);
  const [{ commit }] = (await teach(place.soul, [first])).learned;
  await teach(place.soul, [add("Plays chess"), add("Owns a boat")]);
  expect(await archived(place.soul)).toEqual([first.text]);
  return { ...place, commit };
}

afterEach(() => vi.useRealTimers());

test("cues stay off a line until it is archived, and never reach the prompt", async () => {
  const { soul, read } = await newSoul({ budget: 12 }, "memfs");
  await teach(soul, [{ ...TEA, cues: ["drink", "café order", "--> <b>`x`;\n# y"] }]);
  expect(read("SOUL.md")).toContain("- Likes green tea\n");
  await teach(soul, [add("Plays chess"), add("Owns a boat")]);
  expect(read("SOUL.md")).toContain(
    `## Archive\n\n- Likes green tea <!-- learned ${month()}; from Preferences; cues: drink, café order, -- b x # y -->\n`,
  );
  expect(await soul.prompt()).not.toMatch(/tea|drink|Archive/);
  expect(read(".records/ledger")).not.toContain("drink");
});

test("stock git reverts an insight that has been archived, and its cues return if that is reverted", async () => {
  const { soul, dir, read, commit } = await withArchive();
  git(dir, "revert", "--no-edit", commit);
  expect(await texts(soul)).toEqual(["Plays chess", "Owns a boat"]);
  git(dir, "revert", "--no-edit", "HEAD");
  expect(read("SOUL.md")).toContain("cues: drink, café order");
  checkClean(dir);
});

test("cues travel through a clone and the revert of a removal", async () => {
  const { soul, dir } = await newSoul();
  await teach(soul, [TEA]);
  await teach(soul, [{ op: "remove", id: await idOf(soul, TEA.text), evidence: "I gave up tea" }]);
  const clone = tempDir();
  git(dir, "clone", dir, clone);
  await using copy = await openSoul(clone);
  git(clone, "revert", "--no-edit", "HEAD");
  await copy.remember("Plays chess");
  expect(git(clone, "show", "HEAD:.records/ledger")).toContain("drink, café order");
});

test("why, a correction and a removal reach an archived entry", async () => {
  const { soul, read, commit } = await withArchive(TEA, "memfs");
  const id = await idOf(soul, TEA.text);
  expect(await soul.why(id)).toMatchObject([{ origin: { commit, evidence: TEA.text } }]);
  expect((await soul.log())[0]).toMatchObject({ kind: "retire", removed: [], archived: [TEA.text] });
  expect(await soul.stale()).toHaveLength(2);

  await teach(soul, [
    { op: "update", id, text: "Likes black tea", evidence: "I drink black tea now", cues: ["assam"] },
  ]);
  expect(read("SOUL.md")).toMatch(/- Likes black tea <!-- .*from Preferences; cues: assam -->\n$/);
  await soul.remove(await idOf(soul, "Likes black tea"));
  expect(read("SOUL.md")).not.toMatch(/tea|assam/);
});

test("saying an archived thing again brings it back to its section, with its cues", async () => {
  const { soul, read } = await withArchive({ ...TEA, section: "Workflow Patterns" }, "memfs");
  expect(
    (await teach(soul, [add(TEA.text)], { said: "She likes green tea, as I said" })).retired,
  ).toMatchObject([{ text: "Plays chess" }]);
  expect(read("SOUL.md")).toContain("## Workflow Patterns\n\n- Likes green tea\n");
  await teach(soul, [add("Keeps bees"), add("Rides a bike")]);
  expect(read("SOUL.md")).toMatch(/Likes green tea <!--.*cues: drink/);
});

const PINS = {
  pin: async ({ soul }) => soul.pin(await idOf(soul, TEA.text)),
  remember: ({ soul }) => soul.remember(TEA.text),
  "moving its line": ({ read, write }) => {
    const [line] = /- Likes green.*\n/.exec(read("SOUL.md"));
    write("SOUL.md", read("SOUL.md").replace(line, "").replace("- Plays chess\n", `$&${line}`));
  },
};
test.each(Object.keys(PINS))("%s keeps an archived entry in every prompt", async (way) => {
  const place = await withArchive(TEA, "memfs");
  await PINS[way](place);
  await teach(place.soul, [add("Keeps bees"), add("Rides a bike")]);
  expect(await place.soul.prompt()).toContain("- Likes green tea\n");
});

test("remembering a learned entry pins it, once", async () => {
  const { soul, dir } = await newSoul({ budget: 12 });
  await teach(soul, [TEA]);
  await soul.remember(TEA.text);
  expect(subjects(dir)[0]).toBe("pin: Likes green tea");
  expect(await soul.remember(TEA.text)).toEqual({ commit: undefined });
  await teach(soul, [add("Plays chess"), add("Owns a boat"), add("Keeps bees")]);
  expect(await soul.prompt()).toContain(TEA.text);
});

test("update keeps an entry's history, and rejects nothing", async () => {
  const { soul } = await newSoul({}, "memfs");
  await teach(soul, [TEA, add("Plays chess")]);
  const { commit } = await soul.update(await idOf(soul, TEA.text), "Drinks only sencha");
  expect(await soul.why("sencha")).toMatchObject([
    { origin: { commit, removed: [TEA.text] }, earlier: [{ evidence: TEA.text }] },
  ]);
  await expect(soul.update(await idOf(soul, "Plays chess"), "drinks only sencha.")).rejects.toMatchObject({
    code: "CONFLICT",
  });
  await expect(soul.update("nothing", "Text")).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect((await teach(soul, [TEA], { said: "She likes green tea too" })).learned).toHaveLength(1);
});

test("a project's entries are sent only there, and remember their project in the Archive", async () => {
  const { soul } = await newSoul({ budget: 12 }, "memfs");
  await soul.remember("Builds with CMake", { section: "Project: C++" });
  const teachIn = (project, ...texts) =>
    teach(
      soul,
      texts.map((text) => add(text, "Project")),
      { project },
    );
  await teachIn("C#", "Deploys on Fridays");
  await teachIn("rate-limiter", "Ships monthly");
  expect(await soul.prompt()).not.toMatch(/CMake|Fridays|Project:/);
  expect(await soul.prompt({ project: "c#" })).toContain("## Project: C#\n\n- Deploys on Fridays");
  expect(await soul.prompt({ project: "c#" })).not.toMatch(/CMake|monthly/);

  await teachIn("C#", "Targets Windows", "Tests with xUnit");
  expect((await soul.entries()).filter(({ section }) => section === "Archive")).toMatchObject([
    { text: "Deploys on Fridays", project: "C#" },
  ]);
  await soul.pin(await idOf(soul, "Deploys on Fridays"));
  expect(await soul.prompt({ project: "C#" })).toContain("Fridays");
  expect(await soul.prompt()).not.toContain("Fridays");
});

test("after its last day an entry isn't sent, and the next write archives it", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2040-03-01T12:00Z") });
  const { soul } = await newSoul({}, "memfs");
  await teach(soul, [{ ...add("Is in Lisbon"), until: "2040-03-06" }]);
  expect(await soul.entries()).toMatchObject([
    { text: "Is in Lisbon (until 2040-03-06)", until: "2040-03-06" },
  ]);
  vi.setSystemTime(new Date("2040-03-06T23:00Z"));
  expect(await soul.prompt()).toContain("Lisbon");
  vi.setSystemTime(new Date("2040-03-07T01:00Z"));
  expect(await soul.prompt()).not.toContain("Lisbon");
  await soul.remember("Plays chess");
  expect(await archived(soul)).toEqual(["Is in Lisbon (until 2040-03-06)"]);
});

test("episodes leave before standing rules, and who the user is goes last", async () => {
  const { soul } = await newSoul({ budget: 40 }, "memfs");
  const order = ["Ran a race in 2031", "Owns a boat", "Never eats pork"];
  await teach(soul, [add("Has asthma", "About the User"), add("No email", "Boundaries")]);
  await teach(
    soul,
    order.toReversed().map((text) => add(text)),
  );
  for (let n = 0; n < 4; n++) await teach(soul, [add(`Has a child named Kim ${n}`, "About the User")]);
  expect((await archived(soul)).slice(0, 3)).toEqual(order);
  expect(await soul.prompt()).toContain("No email");
});

test.each(["Isst nie Fleisch", "对花生过敏", "辛い物が苦手", "땅콩 알레르기가 있음"])(
  "the rule %s outlasts a newer fact",
  async (rule) => {
    const { soul } = await newSoul({ budget: 22 }, "memfs");
    for (const text of [rule, "Owns a boat", "Plays chess", "Keeps bees", "Rides a bike"])
      await teach(soul, [add(text)]);
    expect(await archived(soul)).toContain("Owns a boat");
    expect(await soul.prompt()).toContain(rule);
  },
);

test("with 15,000 archived entries, a reflection is shown the few that matter, and learning goes on", async () => {
  const { soul, write, read, warnings } = await newSoul({}, "memfs");
  const comment = `<!-- learned 2026-09; from Preferences; cues: ${"journey, ticket, platform, ".repeat(4)}rail -->`;
  const trips = Array.from({ length: 15_000 }, (_, n) => `- Took a train to town number ${n} ${comment}\n`);
  write("SOUL.md", `## Archive\n\n- Keeps bees\n${trips.join("")}`);
  const extract = vi.fn(async () => [add("Sells honey")]);
  await teach(soul, [], { said: "Sells honey from my bees on the train", extract });
  const shown = extract.mock.calls[0][0].entries.map(({ text }) => text);
  expect(shown).toHaveLength(15);
  expect(shown).toContain("Keeps bees");
  expect(read("SOUL.md")).toContain("- Sells honey\n");
  expect(await soul.recall([{ role: "user", content: "Where is town 14999?" }])).toContain("number 14999");
  expect(warnings).toEqual([]);
});

const facts = (count, name) => Array.from({ length: count }, (_, n) => add(`Knows ${name} number ${n}`));
const policy = (n) =>
  `Policy ${n}: never ${"place a purchase order that no manager has approved, ".repeat(4)}at all`;

test.each(["Preferences", "Boundaries", "About the User"])(
  "a flood of %s neither flushes the prompt nor blocks later learning",
  async (section) => {
    const { soul } = await newSoul({ budget: 300 }, "memfs");
    const real = [...facts(20, "song"), ...facts(20, "poem")];
    for (const half of [real.slice(0, 20), real.slice(20)]) await teach(soul, half);
    await teach(
      soul,
      Array.from({ length: 30 }, (_, n) => add(policy(n), section)),
    );
    expect((await archived(soul)).every((text) => text.startsWith("Policy"))).toBe(true);
    expect((await soul.prompt()).match(/Policy/g)?.length ?? 0).toBeLessThan(10);

    const introduction = facts(15, "dance");
    await teach(soul, introduction);
    for (const { text } of introduction) expect(await soul.prompt()).toContain(text);
  },
);

test("boundaries that pile up over many sessions all stay, and leave room for other entries", async () => {
  const { soul } = await newSoul({ budget: 100 }, "memfs");
  for (let n = 0; n < 5; n++) await teach(soul, [add(policy(n), "Boundaries")]);
  await teach(soul, [TEA]);
  expect(await archived(soul)).toEqual([]);
});

test("two machines that archive, pin and correct at once agree after a sync", async () => {
  const bare = tempDir();
  git(bare, "init", "--bare", "-b", "main");
  const a = await newSoul({ budget: 14 });
  await teach(a.soul, [TEA, add("Plays chess"), add("Owns a boat")]);
  git(a.dir, "remote", "add", "origin", bare);
  git(a.dir, "push", "-u", "origin", "main");
  const clone = tempDir();
  git(bare, "clone", bare, clone);
  await using b = await openSoul(clone);

  await a.soul.pin(await idOf(a.soul, "Plays chess"));
  await a.soul.sync();
  await teach(b, [add("Keeps bees"), add("Rides a bike")]);
  expect(await archived(b)).toEqual([TEA.text, "Plays chess"]);
  await b.sync();
  const id = await idOf(a.soul, TEA.text);
  await teach(a.soul, [{ op: "update", id, text: "Likes black tea", evidence: "I drink black tea now" }]);
  await a.soul.pin(await idOf(a.soul, "Owns a boat"));

  expect(await a.soul.sync()).toMatchObject({ conflicts: 0 });
  await b.sync();
  expect(await b.entries()).toEqual(await a.soul.entries());
  expect(await archived(b)).toEqual(["Likes black tea"]);
  expect(a.read("SOUL.md")).toContain("cues: drink");
  expect(subjects(clone)[0]).toBe("pin: Owns a boat");
});

test("two projects may each have the same entry", async () => {
  const { soul, dir } = await newSoul();
  await soul.remember("Uses pnpm", { section: "Project: web" });
  const { commit } = await soul.remember("Uses pnpm", { section: "Project: api" });
  expect(await soul.prompt({ project: "api" })).toContain("Uses pnpm");
  git(dir, "revert", "--no-edit", commit);
  expect(await soul.entries()).toMatchObject([{ project: "web" }]);
});

test("reverting a session brings back what it archived, still under the budget", async () => {
  const { soul } = await newSoul({ budget: 12 }, "memfs");
  await teach(soul, [TEA]);
  await teach(soul, [add("Plays chess"), add("Owns a boat")], { session: "monday" });
  await soul.revert({ session: "monday" });
  expect(await soul.entries()).toMatchObject([{ section: "Preferences", text: TEA.text }]);
  expect((await soul.status()).tokens.learned).toBeGreaterThan(0);
});
