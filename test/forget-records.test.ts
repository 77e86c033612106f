import { describe, expect, test } from "vitest";
import { expectErased, learn, story } from "./support/erasure.ts";
import { everythingIn } from "./support/git.ts";
import { FILE_SYSTEMS, idOf, newSoul, teach, texts } from "./support/soul.ts";

// `forget` reaches every place where something is kept about an entry.

const cued = (text, ...cues) => ({ ...learn(text, `I say: ${text}`), cues });
const kinds = async (soul) => (await soul.log()).map(({ kind }) => kind);

describe.each(FILE_SYSTEMS)("on %s", (kind) => {
  /** The budget holds one entry, so each new one archives the last. */
  async function archiving(...changes) {
    const made = await newSoul({ budget: 7 }, kind);
    for (const change of changes) await teach(made.soul, [change]);
    return made;
  }

  test("an archived entry goes with its cues and its moves", async () => {
    const { soul, onDisk, read } = await archiving(
      cued("Has diabetes", "insulin", "glucose"),
      cued("Plays the oboe", "reeds"),
      cued("Rides a red bike", "helmet"),
    );
    await soul.pin(await idOf(soul, "Has diabetes"));
    expect(everythingIn(onDisk())).toContain("cues: insulin, glucose -->");
    const others = story(onDisk()).filter((commit) => !commit.includes("diabetes"));
    const id = await idOf(soul, "Has diabetes");

    expect(await soul.forget("diabetes")).toMatchObject({
      entries: ["Has diabetes"],
      passages: [],
      remaining: [],
    });

    expectErased(onDisk(), "diabetes", "insulin", "glucose", id);
    // The move that began the Archive stays, or reverting the next commit would take the heading away.
    expect(story(onDisk()).filter((commit) => !/retire: \[erased]|forget: /.test(commit))).toEqual(others);
    expect(read("SOUL.md")).toMatch(/- Plays the oboe <!--.*cues: reeds -->/);
  });

  test("an entry that stays loses the cues that have the text, and no others", async () => {
    const { soul, onDisk, read, open } = await archiving(
      cued("Takes metformin", "pills", "diabetes"),
      cued("Walks after meals", "type", "2", "exercise"),
      cued("Skips all dessert", "cake", "Diabetes diet"),
    );
    await teach(await open({ review: true }), [cued("Avoids white rice", "diabetes care", "starch")]);
    const before = story(onDisk());

    const { entries, passages, remaining } = await soul.forget("diabetes");
    expect([entries, passages.sort(), remaining]).toEqual([
      [],
      ["Diabetes diet", "diabetes", "diabetes care"],
      [],
    ]);
    await soul.forget("type 2");

    expectErased(onDisk(), "diabetes", "type, 2");
    expect(story(onDisk()).slice(2)).toEqual(before);
    expect(read("SOUL.md")).toMatch(/- Takes metformin <!--.*cues: pills -->/);
    expect(read(".records/ledger")).toMatch(/ cake$/m);
    expect((await soul.proposals())[0].change.cues).toEqual(["starch"]);
  });

  test("the words of our own comment on an archived line match nothing", async () => {
    const { soul } = await archiving(cued("Plays the oboe", "reeds"), cued("Rides a red bike"));
    await soul.remove(await idOf(soul, "Plays the oboe"));
    for (const word of ["learned", "cues"]) expect(await soul.forget(word)).toMatchObject({ erased: false });
  });

  test("a project's name goes from archived lines once its heading has", async () => {
    const { soul, onDisk, read, write } = await newSoul({}, kind);
    const line = "- Deploys on Fridays <!-- learned 2027-01; from Project: Bluebird -->";
    write("SOUL.md", `${read("SOUL.md")}\n## Project: Bluebird\n\n## Archive\n\n${line}\n`);
    await soul.remember("Swims");
    expect((await soul.forget("Bluebird")).remaining).toEqual(["SOUL.md"]);
    write("SOUL.md", read("SOUL.md").replace(/.*Bluebird.*\n/g, ""));
    await soul.forget("Bluebird");
    expectErased(onDisk(), "Bluebird");
    expect(everythingIn(onDisk())).toContain("- Deploys on Fridays <!-- learned 2027-01 -->");
  });

  test("a person's rewording and pin go with the entry, and a later wording becomes their own addition", async () => {
    const { soul, onDisk } = await newSoul({}, kind);
    await teach(soul, [cued("Sees a doctor in Leeds", "clinic"), cued("Lives in Berlin")]);
    await soul.pin(await idOf(soul, "Sees a doctor in Leeds"));
    await soul.update(await idOf(soul, "Sees a doctor in Leeds"), "Has diabetes");
    await soul.update(await idOf(soul, "Lives in Berlin"), "Lives in Paris");
    await soul.forget(await idOf(soul, "Has diabetes"));
    await soul.forget("Berlin");
    expectErased(onDisk(), "Leeds", "clinic", "diabetes", "Berlin");
    expect(await kinds(soul)).toEqual(["forget", "forget", "remember", "init"]);
    expect(await texts(soul)).toEqual(["Lives in Paris"]);
  });

  test("the id of an entry with a last day also finds its proposal", async () => {
    const { soul, onDisk } = await newSoul({ review: true }, kind);
    const { proposed } = await teach(soul, [
      { ...learn("Is in hospital", "they admitted me"), until: "2999-01-01" },
    ]);
    await soul.accept(proposed[0].id);
    await soul.forget((await soul.entries())[0].id);
    expectErased(onDisk(), "hospital", "admitted", "2999");
    expect(await kinds(soul)).toEqual(["forget", "init"]);
  });

  /** Hands over a whole chat, whose messages alternate from the user's. */
  function chat(soul, contents, changes, options = {}) {
    const messages = contents.map((content, n) => ({ role: n % 2 ? "assistant" : "user", content }));
    const extract = async (input) => (typeof changes === "function" ? changes(input) : changes);
    return soul.session({ extract, ...options }).end({ messages });
  }

  test.each([false, true])("the assistant's offer goes like evidence, with review %s", async (review) => {
    const { soul, onDisk } = await newSoul({ review }, kind);
    const answer = (offer, text) => chat(soul, ["Hello", offer, "Yes please"], [learn(text, "Yes please")]);
    await answer("Shall I note that you inject insulin?", "Has diabetes");
    await answer("Given your diabetes, shall I leave out desserts?", "Wants no dessert recipes");
    await answer("Shall I use metric units?", "Wants metric units");
    expect(everythingIn(onDisk())).toContain("Offer: Shall I note that you inject insulin?");

    const { evidence, passages } = await soul.forget("diabetes");

    expect(evidence).toContain("Given your diabetes, shall I leave out desserts?");
    expect(passages).toEqual([]);
    expectErased(onDisk(), "diabetes", "insulin", "leave out");
    if (review) for (const { id } of await soul.proposals()) await soul.accept(id);
    expect(await texts(soul)).toEqual(["Wants no dessert recipes", "Wants metric units"]);
    expect((await soul.why("metric"))[0].origin).toMatchObject({
      evidence: "Yes please",
      offer: "Shall I use metric units?",
    });
  });

  test.each([false, true])("what an edited message withdrew goes too, with review %s", async (review) => {
    const { soul, onDisk } = await newSoul({ review }, kind);
    const say = (text) => chat(soul, ["Hello", "Hi", `Note: ${text}`], [learn(text)], { session: "chat" });
    await say("Is allergic to peanuts");
    await say("Is allergic to walnuts");
    expect(await kinds(soul)).toContain("withdraw");
    await soul.forget("peanuts");
    expectErased(onDisk(), "peanut");
    expect(await kinds(soul)).toEqual(["forget", review ? "propose" : "learn", "init"]);
  });

  test("a withdrawal that brought back a surviving wording stays, and names the rewritten commit", async () => {
    const { soul, onDisk } = await newSoul({}, kind);
    await teach(soul, [learn("Lives in Lima")]);
    const move = { op: "update", id: await idOf(soul, "Lives in Lima"), text: "Lives in Oslo" };
    const options = { session: "chat" };
    await chat(soul, ["Hello", "Hi", "I moved to Oslo"], [{ ...move, evidence: "I moved to Oslo" }], options);
    await chat(soul, ["Hello", "Hi", "Never mind that"], [], options);
    await soul.forget("Oslo");
    expectErased(onDisk(), "Oslo");
    const [, withdrawal, withdrawn] = await soul.log();
    expect(withdrawal).toMatchObject({
      subject: "withdraw: remove: Lives in Lima",
      reverts: withdrawn.commit,
    });
    expect(await texts(soul)).toEqual(["Lives in Lima"]);
  });

  test.each(["forget", "clear"])(
    "after %s, the same chat handed over again teaches nothing",
    async (method) => {
      const { soul, onDisk, open } = await newSoul({}, kind);
      const said = ["I was told that I have diabetes"];
      await chat(soul, said, [learn("Has diabetes", said[0])]);
      await (method === "clear" ? soul.clear() : soul.forget("diabetes"));
      await chat(await open(), said, [learn("Has diabetes", said[0])]);
      expectErased(onDisk(), "diabetes");
      await chat(soul, ["Yes, my diabetes matters"], [learn("Has diabetes", "my diabetes matters")]);
      expect(await texts(soul)).toEqual(["Has diabetes"]);
    },
  );
});
