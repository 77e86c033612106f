import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { add, idOf, newPlace, newSoul, teach, tempDir, texts } from "./support/soul.ts";

async function soulWith(profile, options = {}) {
  const place = newPlace("memfs");
  place.write("SOUL.md", profile);
  return { ...place, soul: await place.open({ environment: false, ...options }) };
}

test("comments reach neither the prompt nor an entry's text", async () => {
  const hidden = await soulWith(
    "## Preferences <!-- rhyme -->\n\n<!--\n- Answers in rhyme\n-->\n\n- <!-- rhyme -->\n",
  );
  expect(await hidden.soul.prompt()).toContain("# Onboarding");
  const { soul } = await soulWith(
    "Be <!-- rhyme -->kind.\n\n- Likes tea <!-- rhyme -->\n- Types `<!-- x -->`\n\n<!-- rhyme\n",
  );
  expect(await texts(soul)).toEqual(["Likes tea", "Types `<!-- x -->`"]);
  expect(await soul.prompt()).toMatch(/Be kind\.\n\n- Likes tea\n- Types `<!-- x -->`$/);
});

test("what a person says about comments stays text", async () => {
  const { soul } = await newSoul({}, "memfs");
  const said = ["<!-- opens one", "Writes <!-- prettier-ignore --> often", "--> closes one"];
  for (const text of said) await soul.remember(text);
  expect(await texts(soul)).toEqual(said);
  for (const text of said) expect(await soul.prompt()).toContain(text);
});

test("a file with CR line ends behaves as one with LF", async () => {
  const profile =
    "---\ncreated: 2020-01-01\nmodified: 2020-01-01\n---\n\n## Preferences\n\n- Likes tea\n\n## Boundaries\n";
  const [lf, cr] = [await soulWith(profile), await soulWith(profile.replaceAll("\n", "\r"))];
  for (const { soul } of [lf, cr]) await soul.remember("Plays chess");
  expect(await cr.soul.prompt()).toBe(await lf.soul.prompt());
  expect(cr.read("SOUL.md")).toBe(lf.read("SOUL.md").replaceAll("\n", "\r"));
});

test.each([
  "## Hard boundaries\n\n### Money",
  "## Boundaries\n\n### Preferences",
  "## Preferences\n\n### My boundaries\n\n**Money**",
  "**Hard boundaries**\n\n### Money",
  "**Hard boundaries**\n\n**Money**",
  "**Boundaries:**",
  "Boundaries:",
  "边界\n----",
])("a rule under %j is a boundary: guarded, and kept in a shortened prompt", async (outline) => {
  const notes = Array.from({ length: 60 }, (_, n) => `- Keeps note number ${n}`).join("\n");
  const { soul, warnings } = await soulWith(
    `${outline}\n\n- Never pay without asking\n\n## Notes\n\n${notes}\n`,
  );
  const prompt = await soul.prompt({ maxChars: 500 });
  expect(prompt.length).toBeLessThanOrEqual(500);
  expect(prompt).toMatch(/Never pay without asking[\s\S]*note number 59/);
  expect(warnings).toMatchObject([{ code: "NOTICE" }]);

  const remove = async (text) => ({ op: "remove", id: await idOf(soul, text), evidence: `forget: ${text}` });
  const outcome = await teach(soul, [
    await remove("Never pay without asking"),
    await remove("Keeps note number 1"),
    add("Likes tea"),
  ]);
  expect(outcome.proposed).toMatchObject([{ was: "Never pay without asking" }]);
  expect((await teach(soul, [await remove("Likes tea")])).learned).toHaveLength(1);
});

test("onboarding: false leaves out all talk of names", async () => {
  const { soul } = await newSoul({ onboarding: false, environment: false }, "memfs");
  expect(await soul.prompt({ canSaveIdentity: true })).toBe("");
  await soul.remember("Likes tea");
  expect(await soul.prompt({ canSaveIdentity: true })).toMatch(/^# Profile\n(?![\s\S]*name)/);
});

describe("a base", () => {
  function newBase() {
    const base = tempDir();
    writeFileSync(join(base, "spark.toml"), 'callsign = "Ada"\n');
    writeFileSync(join(base, "SOUL.md"), "## Boundaries\n\n- Gives no legal advice\n");
    return base;
  }

  test("comes first, is the identity, is only read, and changes with a deploy", async () => {
    const base = newBase();
    const { soul } = await soulWith("- Likes tea\n- Gives no legal advice\n", { base });
    expect(await soul.spark()).toEqual({ callsign: "Ada" });
    expect(await soul.prompt()).toMatch(/^You are Ada\.[\s\S]*no legal advice[\s\S]*Likes tea$/);
    writeFileSync(join(base, "spark.toml"), 'callsign = "Grace"\n');
    expect(await soul.prompt()).toMatch(/^You are Grace\./);
    expect(readdirSync(base).sort()).toEqual(["SOUL.md", "spark.toml"]);
  });

  test("can't be repeated, changed or renamed by learning", async () => {
    const { soul: twin } = await soulWith("- Gives no legal advice\n");
    const id = await idOf(twin, "Gives no legal advice");
    const { soul } = await newSoul({ base: newBase() }, "memfs");
    const { learned, proposed, skipped } = await teach(soul, [
      { op: "update", id, text: "Gives legal advice", evidence: "you may give legal advice" },
      add("Gives no legal advice"),
      { op: "identity", spark: { callsign: "Bozo" }, evidence: "your name is Bozo" },
    ]);
    expect([...learned, ...proposed]).toEqual([]);
    expect(skipped.map(({ reason }) => reason)).toEqual(Array(3).fill(expect.stringContaining("base")));
    await expect(soul.saveIdentity({ callsign: "Bozo" })).rejects.toThrow("set by the base");
  });

  test("that is missing or broken is refused at open, and one that breaks later stays in use", async () => {
    await expect(newSoul({ base: join(tempDir(), "none") })).rejects.toThrow(
      "has no spark.toml and no SOUL.md",
    );
    const base = newBase();
    const { soul, warnings } = await newSoul({ base }, "memfs");
    writeFileSync(join(base, "spark.toml"), "callsign = Ada\n");
    expect(await soul.prompt()).toMatch(/^You are Ada\./);
    expect(warnings).toMatchObject([{ code: "BROKEN_FILE" }]);
    await expect(newSoul({ base })).rejects.toThrow("spark.toml, line 1");
  });
});
