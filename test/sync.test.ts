import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { commitAll, entriesIn, gitServer, headOf, laptop } from "./support/git-server.ts";
import { add, FILE_SYSTEMS, idOf, newPlace, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const NOVA = { callsign: "Nova", aura: "Calm" };
const problems = async (soul) => (await soul.status()).problems.join("\n");
const reword = async (soul, from, text) =>
  teach(soul, [{ op: "update", id: await idOf(soul, from), text, evidence: text }]);

async function setUp(serverOptions = {}) {
  const server = await gitServer(serverOptions);
  const { bare, url } = server.repository();
  const node = (kind = "node:fs", options = {}) => newSoul({ remote: { url }, ...options }, kind);
  /** A clone that syncs only when asked, so that a test decides who wins each race. */
  const manual = async () => {
    const place = newPlace();
    git(tempDir(), "clone", bare, place.dir);
    git(place.dir, "remote", "set-url", "origin", url);
    return { ...place, soul: await place.open() };
  };
  const teachRemote = async (...entries) => {
    const { soul } = await node("memfs", { spark: NOVA });
    return (
      await teach(
        soul,
        entries.map((text) => add(text)),
      )
    ).learned.map(({ commit }) => commit);
  };
  return { server, bare, url, node, manual, teachRemote };
}

describe.each(FILE_SYSTEMS)("on %s", (kind) => {
  test("a soul pushes what it commits, and another clones it on opening", async () => {
    const { bare, node } = await setUp();
    const first = await node(kind, { spark: NOVA });
    await teach(first.soul, [add("Uses pnpm")]);
    await vi.waitFor(() => expect(entriesIn(bare)).toEqual(["Uses pnpm"]), 30_000);

    const second = await node(kind, { spark: NOVA });
    expect(await second.soul.prompt()).toBe(await first.soul.prompt());
    expect(subjects(bare)).toEqual(["learn: Uses pnpm", "identity: Nova", "init: Start this soul"]);
    expect(git(second.onDisk(), "status", "-sb")).toBe("## main...origin/main");
    checkClean(second.onDisk());
    expect([...first.warnings, ...second.warnings]).toEqual([]);
  });

  test("nodes that start at once on an empty remote converge", async () => {
    const { bare, node } = await setUp();
    const nodes = await Promise.all([0, 1, 2].map(() => node(kind, { spark: NOVA })));
    await Promise.all(nodes.map(({ soul }, n) => soul.remember(`From node ${n}`).then(() => soul.sync())));
    for (const { soul, onDisk } of nodes) {
      await soul.sync();
      expect(headOf(onDisk())).toBe(headOf(bare));
    }
    expect(entriesIn(bare).sort()).toEqual(["From node 0", "From node 1", "From node 2"]);
    expect(subjects(bare).slice(3)).toEqual(["identity: Nova", "init: Start this soul"]);
  });

  test("a laptop's revert reaches open and new nodes unasked, and still teaches", async () => {
    const { bare, url, node, teachRemote } = await setUp();
    const [, vim] = await teachRemote("Uses pnpm", "Edits in Vim");
    const open = await node(kind, { remote: { url, pullMs: 50 } });
    const person = laptop(bare);
    git(person, "revert", "--no-edit", vim);
    for (let n = 0; n < 9; n++) git(person, "commit", "--allow-empty", "-m", `Note ${n}`);
    git(person, "push");

    await vi.waitFor(async () => expect(await open.soul.prompt()).not.toContain("Vim"), 30_000);
    for (const { soul } of [open, await node(kind)]) {
      expect((await teach(soul, [add("Edits in Vim")])).learned).toEqual([]);
      expect(await soul.proposals()).toMatchObject([{ reason: expect.stringMatching(/reverted/) }]);
    }
  });

  test("a remote replaced by an unrelated history: local history is kept, it is reported, chat goes on", async () => {
    const { bare, node, teachRemote } = await setUp();
    await teachRemote("Uses pnpm");
    const { soul, warnings } = await node(kind);
    const other = await newSoul();
    await other.soul.remember("Someone else");
    git(other.dir, "push", "--force", bare, "main");

    await teach(soul, [add("Likes tea")]);
    await expect(soul.sync()).rejects.toMatchObject({ code: "CONFLICT" });
    expect(warnings[0].message).toMatch(/rewritten or replaced.*git -C \S+ push --force/);
    expect(await problems(soul)).toMatch(/1 commit isn't pushed[\s\S]*Sync has stopped/);
    expect(await texts(soul)).toEqual(["Uses pnpm", "Likes tea"]);
    expect(await soul.prompt()).toContain("Likes tea");
    expect(headOf(bare)).toBe(headOf(other.dir));
  });
});

test("a long history is cloned whole onto a disk, as a pack that git accepts", async () => {
  const { bare, node, teachRemote } = await setUp();
  await teachRemote(...Array.from({ length: 30 }, (_, n) => `Likes the number ${n}`));
  const { dir } = await node();
  expect(git(dir, "count-objects", "-v")).toContain("packs: 1");
  expect(subjects(dir)).toEqual(subjects(bare));
  checkClean(dir);
});

describe("a lost race", () => {
  test("replays each commit with its message, drops repeats, and keeps reverts pointing at their commit", async () => {
    const { bare, manual, teachRemote } = await setUp();
    await teachRemote("Uses pnpm");
    const { soul, dir } = await manual();
    await teach(soul, [add("Likes tea.", "Boundaries"), add("Edits in Vim"), add("Runs")], { session: "s1" });
    await soul.revert("Edits in Vim");
    await teachRemote("Likes tea");

    expect(await soul.sync()).toEqual({ pulled: 1, pushed: 3, conflicts: 0 });
    expect(entriesIn(bare)).toEqual(["Uses pnpm", "Likes tea", "Runs"]);
    expect(git(bare, "log", "-1", "--format=%b")).toContain(git(bare, "rev-parse", "HEAD~2"));
    expect((await soul.why("Runs"))[0].origin).toMatchObject({ session: "s1", evidence: "Runs" });
    expect(await soul.sync()).toEqual({ pulled: 0, pushed: 0, conflicts: 0 });
    expect((await teach(soul, [add("Edits in Vim")])).learned).toEqual([]);
    checkClean(dir);
  });

  test("turns each clashing change into a proposal, which any node can accept", async () => {
    const { bare, manual, teachRemote } = await setUp();
    await teachRemote("Indents with tabs", "Drinks green tea", "Runs on Mondays");
    const [a, b] = [(await manual()).soul, (await manual()).soul];
    await reword(a, "Indents with tabs", "Indents with two spaces");
    await reword(b, "Indents with tabs", "Indents with four spaces");
    await a.remove(await idOf(a, "Drinks green tea"));
    await reword(b, "Drinks green tea", "Drinks green tea daily");
    await reword(a, "Runs on Mondays", "Runs on Mondays and Fridays");
    await b.remove(await idOf(b, "Runs on Mondays"));
    await a.saveIdentity({ callsign: "Ada", aura: "Warm" });
    await b.saveIdentity({ callsign: "Nova", aura: "Dry", signal: "Brief" });

    await a.sync();
    expect((await b.sync()).conflicts).toBe(4);
    await a.sync();
    expect(entriesIn(bare)).toEqual(["Indents with two spaces", "Runs on Mondays and Fridays"]);
    expect(await a.spark()).toEqual({ callsign: "Ada", aura: "Warm", signal: "Brief" });
    for (const { id } of await a.proposals()) await a.accept(id);
    await a.sync();
    await b.sync();
    expect(await texts(b)).toEqual(["Indents with four spaces", "Drinks green tea daily"]);
    expect(await b.spark()).toEqual({ callsign: "Ada", aura: "Dry", signal: "Brief" });
    expect(await b.proposals()).toEqual([]);
  });

  test("carries over proposals and rejections, and doesn't relearn what was reverted meanwhile", async () => {
    const { bare, manual, node, teachRemote } = await setUp();
    await teachRemote();
    const plain = await manual();
    await teach(plain.soul, [add("Edits in Vim")]);
    const soul = await plain.open({ review: true });
    const { proposed } = await teach(soul, [add("Likes tea"), add("Likes jazz")]);
    await soul.reject(proposed[1].id);
    await teachRemote("Edits in Vim");
    await (await node("memfs")).soul.revert("Edits in Vim");

    await soul.sync();
    expect(entriesIn(bare)).toEqual([]);
    const fresh = (await node("memfs")).soul;
    expect((await fresh.proposals()).map(({ change }) => change.text)).toEqual(["Likes tea"]);
    expect((await teach(fresh, [add("Likes jazz")])).learned).toEqual([]);
  });

  test("keeps a hand edit and a person's other files, and follows their merge", async () => {
    const { bare, manual, teachRemote } = await setUp();
    await teachRemote("Uses pnpm");
    const person = laptop(bare);
    await teachRemote("Likes tea");
    const { soul, dir, read, write } = await manual();
    await soul.sync();
    writeFileSync(join(person, "notes.txt"), "From the laptop\n");
    commitAll(person, "Add notes");
    git(person, "pull", "--no-rebase");
    git(person, "push");
    write("todo.txt", "From here\n");
    commitAll(dir, "Add a list");
    write("SOUL.md", `${read("SOUL.md")}\nA paragraph of my own.\n`);

    expect(await soul.sync()).toEqual({ pulled: 2, pushed: 2, conflicts: 0 });
    expect(subjects(bare).slice(0, 2)).toEqual(["edit: Changed SOUL.md by hand", "Add a list"]);
    expect([read("notes.txt"), read("todo.txt")]).toEqual(["From the laptop\n", "From here\n"]);
    expect(git(bare, "show", "HEAD:SOUL.md")).toContain("A paragraph of my own.");
    checkClean(dir);
  });

  test("stops at prose that two people rewrote, and loses neither", async () => {
    const { bare, manual, teachRemote } = await setUp();
    await teachRemote();
    const a = await manual();
    appendFileSync(join(a.dir, "SOUL.md"), "\nYou are a calm and careful helper.\n");
    await a.soul.sync();
    const b = await manual();
    a.write("SOUL.md", a.read("SOUL.md").replace("calm", "warm"));
    b.write("SOUL.md", b.read("SOUL.md").replace("calm", "bold"));
    await a.soul.sync();
    await expect(b.soul.sync()).rejects.toThrow(`git -C ${b.dir} pull --rebase`);
    expect(b.read("SOUL.md")).toContain("bold and careful");
    expect(headOf(bare)).toBe(headOf(a.dir));
    checkClean(b.dir);
  });

  test("never refills a branch that is rewound between the fetch and the push", async () => {
    const { server, bare, manual, teachRemote } = await setUp();
    const [kept] = await teachRemote("Uses pnpm", "Likes tea");
    const { soul } = await manual();
    await soul.remember("Runs");
    server.intercept = ({ url }) =>
      void (url.includes("receive-pack") && git(bare, "update-ref", "HEAD", kept));
    await expect(soul.sync()).rejects.toThrow(/rewritten/);
    expect(headOf(bare)).toBe(kept);
  });
});

test("after forget, nothing pulls the text back or pushes it again, until a person has acted", async () => {
  const { bare, url, manual, node, teachRemote } = await setUp();
  await teachRemote("Uses pnpm", "Gets migraines");
  const [here, other, stock] = [await node(), await node(), await manual()];
  await teachRemote("Likes tea");
  await here.soul.sync();
  const before = headOf(bare);
  expect((await here.soul.forget("migraines")).remotes).toEqual(["origin"]);

  await expect(here.soul.sync()).rejects.toThrow(/forgotten here.*git -C \S+ push --force origin HEAD/);
  expect(everythingIn(here.dir)).not.toContain("migraines");
  expect(headOf(bare)).toBe(before);

  git(here.dir, "push", "--force", bare, "HEAD");
  await teachRemote("Runs");
  await here.soul.remember("Swims");
  await here.soul.sync();
  expect(await problems(here.soul)).toBe("");
  // A `git fetch` leaves a stock clone with no trace of what the remote used to hold.
  git(stock.dir, "fetch", bare, "+main:refs/remotes/origin/main");
  for (const { soul } of [other, stock]) await expect(soul.sync()).rejects.toThrow(/rewritten/);
  expect(entriesIn(bare)).toEqual(["Uses pnpm", "Likes tea", "Runs", "Swims"]);
  expect(git(bare, "log", "-p")).not.toContain("migraines");

  git(other.dir, "fetch", bare, "main");
  git(other.dir, "reset", "--hard", "FETCH_HEAD");
  await other.soul.remember("Rows");
  await other.soul.sync();
  expect(entriesIn(bare)).toContain("Rows");
  await expect((await newSoul({ remote: { url } }, "memfs")).soul.forget("pnpm")).rejects.toThrow(
    /to a disk/,
  );
});

describe("a server in trouble", () => {
  test("offline, a new soul chats and learns, and later joins the remote's identity unasked", async () => {
    const { server, bare, url, node, teachRemote } = await setUp();
    await teachRemote("Uses pnpm");
    await server.stop();
    const { soul, warnings } = await node("node:fs", {
      remote: { url, pullMs: 50 },
      spark: { callsign: "Seed" },
    });
    expect((await teach(soul, [add("Likes tea")])).error).toBeUndefined();
    expect(await problems(soul)).toMatch(/3 commits aren't pushed[\s\S]*connection failed/);
    expect(warnings).toHaveLength(1);

    await server.start();
    await vi.waitFor(async () => expect(await problems(soul)).toBe(""), 30_000);
    expect(entriesIn(bare)).toEqual(["Uses pnpm", "Likes tea"]);
    expect([await soul.spark(), await soul.proposals()]).toEqual([NOVA, []]);
  });
});

test("a node with no disk follows an amend, in a soul that once forgot something", async () => {
  const { bare, manual, node, teachRemote } = await setUp();
  await teachRemote("Uses pnpm", "Gets migraines");
  const { soul, dir, read, write } = await manual();
  await soul.forget("migraines");
  git(dir, "push", "--force", bare, "HEAD");
  await soul.remember("Lives in Olso");
  await soul.sync();
  const shallow = await node("memfs");

  write("SOUL.md", read("SOUL.md").replace("Olso", "Oslo"));
  git(dir, "commit", "--amend", "-am", "Fix the city");
  await soul.sync();
  await shallow.soul.remember("Swims");
  expect(entriesIn(bare)).toEqual(["Uses pnpm", "Lives in Oslo", "Swims"]);
  expect((await shallow.soul.sync()).pulled).toBe(3);
});
