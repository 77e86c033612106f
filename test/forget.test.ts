import { describe, expect, test } from "vitest";
import { expectErased, learn, story } from "./support/erasure.ts";
import { everythingIn, git, subjects } from "./support/git.ts";
import { FILE_SYSTEMS, idOf, newSoul, teach, texts } from "./support/soul.ts";

const FORGET = "forget: Erased text from history";
const reword = async (soul, was, text, evidence) =>
  (await teach(soul, [{ op: "update", id: await idOf(soul, was), text, evidence }])).learned[0].commit;

describe.each(FILE_SYSTEMS)("forget on %s", (kind) => {
  const open = (options = {}) => newSoul(options, kind);

  test("a reflection that was under way can't bring the text back", async () => {
    const { soul, onDisk } = await open();
    await teach(soul, [learn("Has diabetes")]);
    let calls = 0;
    const session = soul.session({
      async extract({ messages }) {
        if (++calls === 1) await soul.forget("diabetes");
        return messages.map(({ content }) => learn(content, content));
      },
    });
    session.record([
      { role: "user", content: "Has diabetes" },
      { role: "user", content: "Likes tea" },
    ]);

    await session.end();

    expect(await texts(soul)).toEqual(["Likes tea"]);
    expectErased(onDisk(), "diabetes");
  });

  test("erases an entry, its earlier wordings and their evidence, and keeps every other commit", async () => {
    const { soul, onDisk } = await open();
    await teach(soul, [learn("Uses pnpm"), learn("Sees a doctor in Leeds", "my clinic is in Leeds")]);
    await teach(soul, [learn("Likes tea", "tea, always")]);
    await reword(soul, "Sees a doctor in Leeds", "Has diabetes", "I was diagnosed last week");
    await soul.remember("Indents with tabs");
    const others = story(onDisk()).filter((commit) => !/Leeds|diabetes/.test(commit));

    const forgotten = await soul.forget("diabetes");

    expect(forgotten).toMatchObject({ erased: true, passages: [], remaining: [], remotes: [] });
    expect(forgotten.entries.sort()).toEqual(["Has diabetes", "Sees a doctor in Leeds"]);
    expect(forgotten.evidence.sort()).toEqual(["I was diagnosed last week", "my clinic is in Leeds"]);
    const dir = onDisk();
    expectErased(dir, "diabetes", "Leeds", "diagnosed");
    expect(story(dir).slice(1)).toEqual(others);
    expect(git(dir, "log", "-1", "--format=%H %s")).toBe(`${forgotten.commit} ${FORGET}`);
    await soul.revert("tea");
    expect(await texts(soul)).toEqual(["Uses pnpm", "Indents with tabs"]);
  });

  test("changes nothing when declined, or when nothing matches", async () => {
    const { soul, onDisk } = await open();
    await soul.remember("Has diabetes");
    const before = everythingIn(onDisk());
    const declined = await soul.forget("diabetes", { confirm: () => false });
    expect(declined).toMatchObject({ erased: false, entries: ["Has diabetes"] });
    expect(await soul.forget("asthma")).toMatchObject({ erased: false, entries: [] });
    for (const query of ["", " ", "a", "...", undefined])
      await expect(soul.forget(query)).rejects.toMatchObject({ code: "INVALID" });
    expect(everythingIn(onDisk())).toBe(before);
  });

  test("erases its reverts, their clipped subjects and the record that it was rejected", async () => {
    const { soul, onDisk } = await open();
    const long = `Keeps ${"a very old and ".repeat(8)}private zebra`;
    const { commit } = await soul.remember(long);
    await soul.remember("Uses pnpm");
    await soul.revert((await soul.revert((await soul.revert(commit)).commit)).commit);
    await soul.revert("pnpm");
    await soul.forget("zebra");
    expectErased(onDisk(), "zebra", "very old");
    const [, revert, reverted] = await soul.log();
    expect(revert).toMatchObject({ subject: 'Revert "remember: Uses pnpm"', reverts: reverted.commit });
    expect(await soul.log()).toHaveLength(4);
  });

  test("keeps a later wording that doesn't match, as a commit that still reverts", async () => {
    const { soul, onDisk } = await open();
    await teach(soul, [learn("Lives in Berlin")]);
    await reword(soul, "Lives in Berlin", "Lives in Paris", "I left Berlin for Paris");
    await soul.forget("Berlin");
    expectErased(onDisk(), "Berlin");
    expect(subjects(onDisk()).slice(0, -1)).toEqual([FORGET, "learn: Lives in Paris"]);
    await soul.revert("Paris");
    expect(await texts(soul)).toEqual([]);
  });

  test("keeps an earlier wording that a revert has brought back", async () => {
    const { soul, onDisk } = await open();
    await teach(soul, [learn("Lives in Berlin")]);
    await soul.revert(await reword(soul, "Lives in Berlin", "Lives in Paris", "I have just moved"));
    await soul.forget("Paris");
    expectErased(onDisk(), "Paris", "just moved");
    expect(await texts(soul)).toEqual(["Lives in Berlin"]);
    expect((await soul.why("Berlin"))[0].origin).toMatchObject({
      kind: "learn",
      evidence: "Lives in Berlin",
    });
  });

  test("leaves alone the entries and evidence that only resemble it", async () => {
    const { soul, onDisk } = await open();
    await teach(soul, [learn("Lives in Berlin", "both true"), learn("Uses pnpm", "both true")]);
    await teach(soul, [learn("Her sister lives in Berlin", "my sister lives in Berlin")]);
    await teach(soul, [learn("Leads a team", "my team is steady")]);
    await reword(soul, "Lives in Berlin", "Runs a tea shop", "I opened a shop");
    const others = story(onDisk()).filter((commit) => !commit.includes(": Lives in Berlin"));
    await soul.forget("tea");
    expect(await texts(soul)).toEqual(["Uses pnpm", "Her sister lives in Berlin", "Leads a team"]);
    expect(story(onDisk()).slice(1)).toEqual(others);
    expect(await soul.forget("pnp")).toMatchObject({ erased: false });
  });

  test("a quote that gives it away goes, and the other entry that it supported stays", async () => {
    const { soul, onDisk } = await open();
    const said = "I inject insulin, so no meetings at noon";
    await teach(soul, [learn("Has diabetes", said), learn("Takes no meetings at noon", said)]);
    await soul.forget("diabetes");
    expectErased(onDisk(), "insulin", "diabetes");
    expect(await texts(soul)).toEqual(["Takes no meetings at noon"]);
  });

  test.each([
    ["HIV", "hiv", "Keeps an archive"],
    ["患有糖尿病", "糖尿病", "喜欢吃糖"],
    ["养了一只猫", "猫", "养了一只狗"],
    ["Married to Pat O'Brien", "Brien", "Likes brie"],
    ["# Пьёт ИНСУЛИН", "инсулин", "Пьёт чай"],
    ["Writes C++ (badly)", "c++", "Writes C"],
    ["Hates the commit hook", "commit", "Is committed to tests"],
  ])("erases %s, given %s", async (text, query, other) => {
    const { soul, onDisk } = await open();
    await soul.revert((await soul.remember(text)).commit);
    await soul.revert((await soul.revert((await soul.remember(other)).commit)).commit);
    await soul.remember(text);
    const others = story(onDisk()).filter((commit) => !commit.includes(text));
    expect((await soul.forget(query)).entries).toEqual([text]);
    expectErased(onDisk(), text === "HIV" ? " HIV" : text);
    expect(await texts(soul)).toEqual([other]);
    expect(story(onDisk()).slice(1)).toEqual(others);
  });

  test("erases waiting and rejected proposals, and keeps the others", async () => {
    const { soul, onDisk } = await open({ review: true });
    const { proposed } = await teach(soul, [
      learn("Has diabetes", "I was diagnosed last week"),
      learn("Treats her diabetes with diet", "no sugar for me any more"),
      learn("Skips dessert", "with my diabetes I skip dessert"),
    ]);
    await soul.reject(proposed[0].id);
    await soul.forget("diabetes");
    expectErased(onDisk(), "diabetes", "diagnosed", "sugar");
    expect((await soul.proposals()).map(({ id }) => id)).toEqual([proposed[2].id]);
    await soul.accept(proposed[2].id);
    expect(await texts(soul)).toEqual(["Skips dessert"]);
  });

  test("erases an uncommitted hand edit and the wording it replaced, and keeps the other edits", async () => {
    const { soul, onDisk, read, write } = await open();
    await teach(soul, [learn("Sees Doctor Okafor on Mondays", "Mondays are for the clinic")]);
    const edited = "Sees Doctor Okafor on Mondays\n  about blood\n  sugar\n- Likes tea";
    write("SOUL.md", read("SOUL.md").replace("Sees Doctor Okafor on Mondays", edited));
    await soul.forget("blood sugar");
    expectErased(onDisk(), "Okafor", "sugar", "clinic");
    expect(await texts(soul)).toEqual(["Likes tea"]);
  });

  test("erases turns that wait in a journal, after asking, and the rest is still learned", async () => {
    const { soul, onDisk } = await open();
    const session = soul.session({ extract: async ({ messages }) => messages.map((m) => learn(m.content)) });
    const turns = ["I have diabetes", "I use pnpm"].map((content) => ({ role: "user", content }));
    session.record(turns.slice(0, 1));
    session.record(turns);
    const declined = await soul.forget("diabetes", { confirm: () => false });
    expect(declined.passages).toEqual(["I have diabetes"]);
    expect(everythingIn(onDisk())).toContain("diabetes");

    expect(await soul.forget("diabetes")).toMatchObject({ erased: true, commit: undefined });
    expectErased(onDisk(), "diabetes");
    await session.end();
    expect(await texts(soul)).toEqual(["I use pnpm"]);
  });

  test("refuses while SOUL.md is broken, and later erases from the rescued copy", async () => {
    const { soul, onDisk, read, write, fs, dir } = await open();
    await soul.remember("Has diabète");
    write("SOUL.md", Buffer.from(`${read("SOUL.md")}- Likes the café\n`, "latin1"));
    await expect(soul.forget("diabète")).rejects.toMatchObject({ code: "BROKEN_FILE" });
    await soul.remember("Uses pnpm");
    await soul.forget("diabète");
    expectErased(onDisk(), "diab");
    const [copy] = fs.readdirSync(`${dir}/.git/soul/rescued`);
    expect(fs.readFileSync(`${dir}/.git/soul/rescued/${copy}`, "latin1")).toContain("- Likes the café\n");
  });

  test("names prose and spark fields that have it, and erases their past once they are edited", async () => {
    const { soul, onDisk, read, write } = await open();
    await soul.saveIdentity({ callsign: "Nova", core: 'Mind her "diabetes"' });
    write("SOUL.md", `${read("SOUL.md")}\nShe has diabetes.\n\nShe is kind.\n`);
    await soul.remember("Has diabetes");
    const first = await soul.forget("diabetes");
    expect(first.remaining.sort()).toEqual(["SOUL.md", "spark.toml"]);
    expect(read("SOUL.md")).toContain("She has diabetes.");
    expect(await soul.spark()).toEqual({ callsign: "Nova", core: 'Mind her "diabetes"' });

    write("SOUL.md", read("SOUL.md").replace("She has diabetes.\n\n", ""));
    const { commit } = await soul.saveIdentity({ callsign: "Nova", core: "Be brief" });
    expect(commit).toBeDefined();
    const second = await soul.forget("diabetes");
    expect(second.passages).toContain("She has diabetes.");
    expect(second.remaining).toEqual([]);
    expectErased(onDisk(), "diabetes");
    expect(read("SOUL.md")).toContain("She is kind.");
    await soul.revert((await soul.log()).find(({ kind }) => kind === "identity").commit);
    expect(await soul.spark()).toEqual({ callsign: "Nova", core: "[erased]" });
  });
});
