import { describe, expect, test } from "vitest";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { add, FILE_SYSTEMS, newSoul, teach, texts } from "./support/soul.ts";

describe.each(FILE_SYSTEMS)("export and import on %s", (kind) => {
  /** A named soul with one entry, and the means to import any content into it. */
  async function destination() {
    const made = await newSoul({ spark: { callsign: "Old" } }, kind);
    await made.soul.remember("Swims");
    const importContent = (content) => {
      made.fs.writeFileSync(`${made.dir}.in`, content);
      return made.soul.import(`${made.dir}.in`);
    };
    return { ...made, importContent };
  }

  test("an export moves both files and what was rejected, as one commit that reverts", async () => {
    const from = await newSoul({ spark: { callsign: "Növa", class: "向导" } }, kind);
    await teach(from.soul, [add("喜欢喝茶"), add("Uses npm")]);
    await from.soul.revert("npm");
    const { bytes } = await from.soul.export(`${from.dir}.json`);
    const exported = from.fs.readFileSync(`${from.dir}.json`);
    expect(bytes).toBe(exported.length);
    expect(await from.soul.export()).toBe(exported.toString());

    const to = await destination();
    const before = subjects(to.onDisk());
    const { callsign, commit } = await to.importContent(exported);
    expect(callsign).toBe("Növa");
    for (const name of ["SOUL.md", "spark.toml"]) expect(to.read(name)).toBe(from.read(name));
    expect(subjects(to.onDisk())).toEqual(["import: spark.toml and SOUL.md", ...before]);
    expect(await to.importContent(exported)).toEqual({ callsign: "Növa" });
    expect((await teach(to.soul, [add("Uses npm")])).learned).toEqual([]);

    await to.soul.revert(commit);
    expect(await to.soul.spark()).toEqual({ callsign: "Old" });
    expect(await texts(to.soul)).toEqual(["Swims"]);
    checkClean(to.onDisk());
  });

  test("a bare spark.toml replaces only the spark, and stock git reverts it", async () => {
    const { soul, importContent, onDisk } = await destination();
    const { callsign, commit } = await importContent('# mine\ncallsign = "Nova"\n');
    expect(callsign).toBe("Nova");
    expect(await texts(soul)).toEqual(["Swims"]);
    const dir = onDisk();
    git(dir, "revert", "--no-edit", commit);
    expect(git(dir, "show", "HEAD:spark.toml")).toContain('callsign = "Old"');
  });

  test("a broken file is refused, and nothing changes", async () => {
    const { soul, dir, importContent, onDisk } = await destination();
    const before = everythingIn(onDisk());
    const broken = [
      "",
      'callsign = "Nova',
      'callsign = ""',
      Buffer.from([0xff, 0xfe, 0, 1]),
      '{"git-soul": 1, "SOUL.md": "- Cut sho',
      '{"name": "some package"}',
      '{"git-soul": 2, "SOUL.md": ""}',
      '{"git-soul": 1, "SOUL.md": 7}',
      '{"git-soul": 1, "SOUL.md": "<<<<<<< ours\\n"}',
      '{"git-soul": 1, "SOUL.md": "- Fine", "spark.toml": "callsign = 7"}',
    ];
    for (const content of broken)
      await expect(importContent(content)).rejects.toMatchObject({ code: "BROKEN_FILE" });
    await expect(importContent(" ".repeat(17 * 2 ** 20))).rejects.toMatchObject({ code: "TOO_LARGE" });
    for (const path of [`${dir}.missing`, dir])
      await expect(soul.import(path)).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(soul.export(`${dir}/SOUL.md`)).rejects.toMatchObject({ code: "INVALID" });
    expect(everythingIn(onDisk())).toBe(before);
  });
});
