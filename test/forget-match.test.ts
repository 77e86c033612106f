import { describe, expect, test } from "vitest";
import { expectErased, learn, story } from "./support/erasure.ts";
import { everythingIn, git, subjects } from "./support/git.ts";
import { FILE_SYSTEMS, idOf, newSoul, teach, texts } from "./support/soul.ts";

// What `forget` takes for a match, and how a person narrows that down.

test.each([
  [
    "Writes C",
    ["Writes C", "Writes C, badly", "Writes C/C++"],
    ["Writes C++", "Writes C#", "Writes CSS", "Writes CS"],
  ],
  ["C++", ["Writes C++", "Likes C++17"], ["Writes C", "Writes C#", "Uses ObjC++"]],
  ["F#", ["Writes F#"], ["Writes F", "Got an F"]],
  ["HIV", ["Is HIV+", "Is HIV-positive"], ["Keeps an archive"]],
  ["Python 3", ["Uses Python 3", "Left Python 3."], ["Uses Python 3.11", "Uses Python 30"]],
  ["Zurich", ["Lives in Zürich", "Left ZU\u0308RICH", "Likes Zurich's lake"], ["Reads the Zuricher"]],
  ["Zürich", ["Lives in Zürich", "Was born in Zurich"], []],
  ["Lodz", ["Comes from Łódź"], []],
  ["má", ["Thương má"], ["Nhưng mà"]],
  ["STRASSE", ["Wohnt an der Straße", "Mag die STRAẞE"], ["Mag Strass"]],
  ["Fußball", ["Spielt FUSSBALL"], []],
  ["istanbul", ["İstanbul'da yaşıyor", "ISTANBUL'U sever"], []],
  ["ışık", ["IŞIK ile evli", "Kızı Işık"], []],
  ["ΟΔΟΣ", ["Μένει στην οδός Ερμού"], ["Έχει έξοδος"]],
  ["διαβητης", ["Έχει ΔΙΑΒΉΤΗΣ"], []],
  ["мой дом", ["Это МОЙ ДОМ"], ["Это мои дом"]],
  ["かき", ["かきが好き"], ["かぎをなくした"]],
  ["ＡＤＨＤ", ["Has ADHD"], []],
  [
    "type 2 diabetes",
    [
      "Has **type 2** diabetes",
      "Had type _2_ `diabetes`",
      "Fears type-2 dia**be**tes",
      "Reads on [type 2](https://example.com) diabetes",
      "Knows type 2 dia\u00adbetes",
    ],
    ["Has type 1 diabetes"],
  ],
  ["**blood** sugar", ["Checks blood sugar"], ["Gives blood"]],
])("%s", async (query, erased, kept) => {
  const { soul, onDisk } = await newSoul({}, "memfs");
  for (const text of [...kept, ...erased]) await soul.remember(text);
  expect((await soul.forget(query)).entries).toEqual(erased);
  expect(await texts(soul)).toEqual(kept);
  expect(subjects(onDisk()).slice(1, -1)).toEqual(kept.map((text) => `remember: ${text}`).reverse());
});

describe.each(FILE_SYSTEMS)("on %s", (kind) => {
  async function twoPatients() {
    const made = await newSoul({}, kind);
    const { soul } = made;
    await teach(soul, [learn("Sees a doctor in Leeds", "my clinic is in Leeds")]);
    await teach(soul, [learn("Her sister has diabetes", "my sister was told it is diabetes")]);
    const id = await idOf(soul, "Sees a doctor in Leeds");
    await teach(soul, [{ op: "update", id, text: "Has diabetes", evidence: "I was diagnosed last week" }]);
    await teach(soul, [learn("Skips dessert", "with diabetes in the family I skip dessert")]);
    return { ...made, others: story(made.onDisk()).filter((commit) => !commit.includes("Leeds")) };
  }

  test("an id erases that entry, its earlier wordings and its evidence, and no other", async () => {
    const { soul, onDisk, others } = await twoPatients();
    const { entries, remaining } = await soul.forget(await idOf(soul, "Has diabetes"));
    expect(entries).toEqual(["Has diabetes", "Sees a doctor in Leeds"]);
    expect(remaining).toEqual([]);
    expectErased(onDisk(), "Leeds", "diagnosed", "- Has diabetes", ": Has diabetes");
    expect(story(onDisk()).slice(1)).toEqual(others);
  });

  test("an id still works once its entry has been removed, and spares a longer name", async () => {
    const { soul, onDisk } = await newSoul({}, kind);
    await teach(soul, [learn("Writes firmware in C", "I write firmware in C")]);
    await teach(soul, [learn("Uses Qt", "I write firmware in C++ with Qt")]);
    const id = await idOf(soul, "Writes firmware in C");
    await soul.remove(id);
    await soul.forget(id);
    expectErased(onDisk(), "Writes firmware");
    expect((await soul.why("Qt"))[0].origin.evidence).toBe("I write firmware in C++ with Qt");
  });

  test("confirm can pick an entry, which takes its earlier wordings and evidence with it", async () => {
    const { soul, onDisk, others } = await twoPatients();
    let offered: unknown;
    const forgotten = await soul.forget("diabetes", {
      confirm(_, choices) {
        offered = choices;
        return ["Has diabetes"];
      },
    });
    expect(offered).toEqual([
      { text: "Her sister has diabetes", includes: ["my sister was told it is diabetes"] },
      {
        text: "Has diabetes",
        includes: ["Sees a doctor in Leeds", "my clinic is in Leeds", "I was diagnosed last week"],
      },
      { text: "with diabetes in the family I skip dessert", includes: [] },
    ]);
    expect(forgotten).toMatchObject({ erased: true, entries: ["Has diabetes", "Sees a doctor in Leeds"] });
    expectErased(onDisk(), "Leeds", "diagnosed", "- Has diabetes");
    expect(story(onDisk()).slice(1)).toEqual(others);
  });

  test("confirm can pick a quote or a passage alone", async () => {
    const { soul, onDisk, read, write } = await twoPatients();
    const [before, long] = [read("SOUL.md"), `Her diabetes ${"came on slowly and ".repeat(20)}unnoticed.`];
    write("SOUL.md", `${before}\n## Notes\n\n${long}\n\nHis diabetes is mild.\n`);
    await soul.remember("Swims");
    write("SOUL.md", before);
    const confirm = (_, choices) =>
      choices.map(({ text }) => text).filter((text) => /^(with|Her d)/.test(text));
    expect(await soul.forget("diabetes", { confirm })).toMatchObject({ erased: true, entries: [] });
    expectErased(onDisk(), "in the family", "unnoticed");
    expect(everythingIn(onDisk())).toContain("His diabetes is mild.");
    expect(await texts(soul)).toEqual(["Has diabetes", "Her sister has diabetes", "Skips dessert"]);
  });

  test("picking nothing, or what wasn't offered, changes nothing", async () => {
    const { soul, onDisk } = await twoPatients();
    const head = git(onDisk(), "rev-parse", "HEAD");
    expect(await soul.forget("diabetes", { confirm: () => [] })).toMatchObject({ erased: false });
    await expect(soul.forget("diabetes", { confirm: () => ["Skips dessert"] })).rejects.toMatchObject({
      code: "INVALID",
    });
    expect(git(onDisk(), "rev-parse", "HEAD")).toBe(head);
  });

  test("clear erases all that was learned, said or refused, and the soul goes on with its spark", async () => {
    const { soul, onDisk, open, read, write } = await twoPatients();
    const spark = { callsign: "Nova", class: "a nurse" };
    await teach(soul, [{ op: "identity", spark, evidence: "call yourself Nova, like my late cat" }]);
    await soul.remember("Never mention the divorce", { section: "Boundaries" });
    await soul.revert("dessert");
    await soul.remember("Deploys on Fridays", { section: "Project: Bluebird" });
    write("SOUL.md", `${read("SOUL.md")}- Owes money\n  to Vinnie\n`);
    const reviewed = await open({ review: true });
    const { proposed } = await teach(reviewed, [learn("Smokes cigars"), learn("Gambles online")]);
    await soul.reject(proposed[0].id);
    const session = soul.session({ extract: async ({ messages }) => messages.map((m) => learn(m.content)) });
    session.record([{ role: "user", content: "I was in prison once" }]);

    const { commit } = await soul.clear();

    await session.end();
    const secrets = ["diabetes", "Leeds", "diagnosed", "dessert", "late cat", "divorce", "Vinnie", "cigars"];
    expectErased(onDisk(), ...secrets, "Gambles", "prison", "Bluebird");
    expect(git(onDisk(), "rev-parse", "HEAD")).toBe(commit);
    expect((await soul.log()).map(({ kind }) => kind)).toEqual(["forget", "identity", "init"]);
    expect([await texts(soul), await soul.proposals(), await soul.spark()]).toEqual([[], [], spark]);
    await teach(soul, [learn("Skips dessert", "I never have dessert")]);
    expect(await texts(await open())).toEqual(["Skips dessert"]);
  });
});
