import { afterEach, describe, expect, test, vi } from "vitest";
import { intercept } from "./stress/intercept.js";
import { filesIn } from "./support/files.ts";
import { checkClean, git, subjects } from "./support/git.ts";
import { add, FILE_SYSTEMS, newPlace, newSoul, teach, texts } from "./support/soul.ts";

const NOVA = { callsign: "Nova", class: "a tutor" };
const BROKEN = [
  ["spark.toml", 'callsign = "Nova"\nclass = a coach\n', 2],
  ["spark.toml", '# Mine\ncallsign = ""\n', 2],
  ["SOUL.md", "# Me\n\n<<<<<<< ours\n- Likes coffee\n=======\n>>>>>>> theirs\n", 3],
];

afterEach(() => vi.unstubAllEnvs());

/** Runs stock git, which the library itself can't find in these tests. */
function withGit(action) {
  vi.unstubAllEnvs();
  const result = action();
  vi.stubEnv("PATH", "");
  return result;
}

describe.each(FILE_SYSTEMS)("on %s, with no git on PATH", (kind) => {
  async function knownSoul() {
    vi.stubEnv("PATH", "");
    const place = await newSoul({ spark: NOVA }, kind);
    await place.soul.remember("Likes tea");
    return {
      ...place,
      prompt: await place.soul.prompt(),
      judge: (look) => withGit(() => look(place.onDisk())),
    };
  }

  /** Commits as a person does. In memory, what git made of a copy is copied back. */
  function commitWithGit({ onDisk, write, dir }, change) {
    change();
    const copy = onDisk();
    withGit(() => git(copy, "commit", "-am", "On purpose"));
    if (copy !== dir) for (const [name, bytes] of filesIn(copy)) write(name, bytes);
  }

  test("a valid edit is live at once, and the next write first commits it as the person's", async () => {
    const { soul, read, write, judge } = await knownSoul();
    write("SOUL.md", read("SOUL.md").replace("tea", "gin"));
    expect(await soul.prompt()).toContain("- Likes gin");
    const { commit } = await soul.remember("Uses pnpm");
    expect(judge((dir) => git(dir, "log", "-2", "--format=%an %s"))).toBe(
      "git-soul remember: Uses pnpm\nYou edit: Changed SOUL.md by hand",
    );
    await soul.revert(commit);
    expect(await texts(soul)).toEqual(["Likes gin"]);
    judge(checkClean);
  });

  test.each(["spark.toml", "SOUL.md"])("a missing %s is restored silently, every time", async (name) => {
    const { soul, open, read, remove, prompt, warnings, judge } = await knownSoul();
    const content = read(name);
    for (const reader of [() => soul, () => soul, open]) {
      remove(name);
      expect(await (await reader()).prompt()).toBe(prompt);
      expect(read(name)).toBe(content);
    }
    expect(warnings).toEqual([]);
    judge(checkClean);
  });

  test.each(BROKEN)(
    "a broken %s (%j) warns once, and is rescued but never committed",
    async (name, bytes, line) => {
      const { soul, fs, dir, read, write, prompt, warnings, judge } = await knownSoul();
      write(name, bytes);
      expect([await soul.prompt(), await soul.prompt()]).toEqual([prompt, prompt]);
      expect(warnings.map(({ message }) => message)).toEqual([
        expect.stringContaining(`${name}, line ${line}:`),
      ]);

      await soul.remember("Uses pnpm");
      await soul.saveIdentity({ callsign: "Vega" });
      expect(await soul.prompt()).toMatch(/^You are Vega, a tutor.*- Likes tea\n- Uses pnpm/s);
      const rescued = fs.readdirSync(`${dir}/.git/soul/rescued`);
      expect(rescued.map((copy) => read(`.git/soul/rescued/${copy}`))).toEqual([bytes]);
      expect(judge((copy) => git(copy, "cat-file", "--batch-all-objects", "--batch"))).not.toContain(bytes);
      judge(checkClean);
    },
  );

  test("a broken file that was committed gives way to the newest valid version", async () => {
    const place = await knownSoul();
    commitWithGit(place, () => place.write("spark.toml", "callsign = Nova"));
    expect(await place.soul.prompt()).toBe(place.prompt);
    expect(place.warnings).toHaveLength(1);
  });

  test.each([
    ["removed spark.toml", (place) => place.remove("spark.toml")],
    ["emptied the callsign", (place) => place.write("spark.toml", 'callsign = ""\n')],
  ])("a commit that %s was deliberate, and no seed undoes it", async (_, change) => {
    vi.stubEnv("PATH", "");
    const place = await newSoul({ spark: NOVA }, kind);
    expect(await place.soul.spark()).toEqual(NOVA);
    commitWithGit(place, () => change(place));
    expect(await place.soul.prompt()).toContain("# Onboarding");
    expect(await (await place.open({ spark: NOVA })).prompt()).toContain("# Onboarding");
    expect(place.warnings).toEqual([]);
  });

  test("with nothing valid anywhere it onboards, and a default never stands in", async () => {
    vi.stubEnv("PATH", "");
    const { open, read, write, warnings } = newPlace(kind);
    write("spark.toml", "callsign = Vega");
    expect(await (await open({ spark: NOVA })).prompt()).toContain("# Onboarding");
    expect(read("spark.toml")).toBe("callsign = Vega");
    expect(warnings.map(({ code }) => code)).toEqual(["BROKEN_FILE"]);
  });

  test.each(["open", "reopened"])("with .git gone, a soul that is %s starts a new history", async (state) => {
    const { soul, open, remove, prompt, judge } = await knownSoul();
    remove(".git");
    const survivor = state === "open" ? soul : await open();
    expect(await survivor.prompt()).toBe(prompt);
    await survivor.remember("Uses pnpm");
    expect(judge(subjects)).toEqual(["remember: Uses pnpm", "init: Start this soul"]);
    expect(await texts(survivor)).toEqual(["Likes tea", "Uses pnpm"]);
    judge(checkClean);
  });

  test.each(["EACCES", "EIO"])(
    "a read that fails with %s is reported, and nothing is written",
    async (code) => {
      const { fs, open, read, write, warnings, judge } = await knownSoul();
      const edited = `${read("SOUL.md")}\n- Not committed yet\n`;
      write("SOUL.md", edited);
      const history = judge(subjects);
      const failing = intercept({
        fs,
        calls: /^readFile/,
        isFatal: (_, [path]) => path.endsWith("SOUL.md"),
        strike() {
          throw Object.assign(new Error(code), { code });
        },
      });
      const soul = await open({ fs: failing });
      expect(warnings.map(({ message }) => message)).toEqual([code]);
      await expect(soul.prompt()).rejects.toThrow(code);
      await expect(soul.remember("Uses pnpm")).rejects.toThrow(code);
      expect((await teach(soul, [add("Uses pnpm")])).error.message).toBe(code);
      expect([read("SOUL.md"), judge(subjects)]).toEqual([edited, history]);
    },
  );
});
