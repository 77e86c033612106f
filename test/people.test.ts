import { statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { intercept } from "./stress/intercept.js";
import { checkClean, git, subjects, tryGit } from "./support/git.ts";
import { add, newSoul, teach, texts } from "./support/soul.ts";

const filesOf = (dir, commit) => git(dir, "show", "--name-only", "--format=", commit);

test("git reverts an insight without undoing the hand edits that came before it", async () => {
  const { soul, dir, read, write } = await newSoul({ spark: { callsign: "Nova" } });
  write("SOUL.md", `${read("SOUL.md")}\n- Typed by hand\n`);
  write("spark.toml", 'callsign = "Vega"\n');
  const { learned } = await teach(soul, [add("Likes tea", "Boundaries")]);
  git(dir, "revert", "--no-edit", learned[0].commit);
  expect(await soul.prompt()).toContain("You are Vega.");
  expect(await texts(soul)).toEqual(["Typed by hand"]);
  checkClean(dir);
});

test("staged, edited and untracked files are neither swept in nor in the way", async () => {
  const { soul, dir, write } = await newSoul();
  for (const name of ["edited", "deleted", "notes/日記 😀"]) write(name, "one");
  git(dir, "add", ".");
  git(dir, "commit", "-m", "Notes");
  for (const name of ["staged", "intended", "untracked"]) write(name, "new");
  git(dir, "add", "staged");
  git(dir, "add", "--intent-to-add", "intended");
  git(dir, "rm", "deleted");
  // An edit that keeps the size and the time of the file shows only if the index keeps its own time.
  const { mtime } = statSync(join(dir, "edited"));
  write("edited", "two");
  utimesSync(join(dir, "edited"), mtime, mtime);
  const status = () => git(dir, "--no-optional-locks", "status", "--porcelain");
  const before = status();

  const { commit } = await soul.remember("Likes tea");
  expect(filesOf(dir, commit)).toBe("SOUL.md");
  expect(status()).toBe(before);
  git(dir, "fsck", "--strict");
});

test("a missing index costs no tracked file", async () => {
  const { soul, dir, write, remove } = await newSoul();
  write("notes.txt", "Mine");
  git(dir, "add", ".");
  git(dir, "commit", "-m", "Notes");
  remove(".git/index");
  expect(filesOf(dir, (await soul.remember("Likes tea")).commit)).toBe("SOUL.md");
  checkClean(dir);
});

test("an editor's save in the middle of a write is kept, and committed first", async () => {
  const { open, dir, read, write, fs } = await newSoul();
  let hasSaved = false;
  const racing = intercept({
    calls: /^rename/,
    isFatal: (_, [, target]) => target.endsWith("SOUL.md") && !hasSaved,
    strike(name, args) {
      hasSaved = true;
      write("SOUL.md", `${read("SOUL.md")}\n- Saved at the last moment\n`);
      fs[name](...args);
    },
  });
  const soul = await open({ fs: racing });
  await soul.remember("Likes tea");
  expect(await texts(soul)).toEqual(["Likes tea", "Saved at the last moment"]);
  expect(subjects(dir).slice(0, 2)).toEqual(["remember: Likes tea", "edit: Changed SOUL.md by hand"]);
  checkClean(dir);
});

test("a hand edit and another session's commit both survive a reflection that they interrupt", async () => {
  const { soul, open, dir, read, write } = await newSoul();
  const extract = async () => {
    await teach(await open(), [add("Uses pnpm")]);
    write("SOUL.md", `${read("SOUL.md")}\n- Typed by hand\n`);
    return [add("Likes tea")];
  };
  await teach(soul, [add("Likes tea")], { extract });
  expect(await texts(soul)).toEqual(["Uses pnpm", "Likes tea", "Typed by hand"]);
  checkClean(dir);
});

describe("while a person is in the middle of something", () => {
  /** Both branches reword one entry, and only `main` has a spark and a later entry. */
  async function diverged() {
    const place = await newSoul();
    const { soul, dir, read, write } = place;
    const reword = (from, to) => {
      write("SOUL.md", read("SOUL.md").replace(from, to));
      git(dir, "commit", "-am", to);
    };
    await soul.remember("Lives in Porto");
    git(dir, "switch", "-c", "other");
    reword("Porto", "Lima");
    git(dir, "switch", "main");
    reword("Porto", "Oslo");
    git(dir, "tag", "oslo");
    reword("Oslo", "Kyoto");
    await soul.saveIdentity({ callsign: "Nova" });
    return place;
  }

  test.for([
    ["merge", ["merge", "other"]],
    ["rebase", ["rebase", "other"]],
    ["revert", ["revert", "--no-edit", "oslo"]],
  ])("a conflicted %s keeps the last good identity, and learning waits", async ([operation, command]) => {
    const { soul, dir, read } = await diverged();
    const prompt = await soul.prompt();
    expect(tryGit(dir, ...command).status).toBe(1);
    const [conflicted, status] = [read("SOUL.md"), git(dir, "status", "--porcelain")];
    expect(conflicted).toContain("<<<<<<<");
    expect(await soul.prompt()).toBe(prompt);

    const { error } = await teach(soul, [add("Likes tea")]);
    expect(error).toMatchObject({ code: "BUSY", message: expect.stringContaining(`git ${operation}`) });
    expect([read("SOUL.md"), git(dir, "status", "--porcelain")]).toEqual([conflicted, status]);

    git(dir, operation, "--abort");
    const extract = () => expect.unreachable("The model's answer was kept");
    expect((await soul.session({ extract }).end()).learned).toHaveLength(1);
    expect(await texts(soul)).toEqual(["Lives in Kyoto", "Likes tea"]);
    checkClean(dir);
  });

  test("git's lock is never broken, and a line of writes gives up with the fix", async () => {
    const { soul, dir, exists, remove } = await newSoul();
    writeFileSync(join(dir, ".git/index.lock"), "");
    const results = await Promise.allSettled(
      Array.from({ length: 50 }, (_, n) => soul.remember(`Fact ${n}`)),
    );
    for (const { reason } of results) expect(reason.message).toMatch(/index\.lock.*delete that file/);
    expect(exists(".git/index.lock")).toBe(true);
    remove(".git/index.lock");
    await soul.remember("Likes tea");
    expect(await texts(soul)).toEqual(["Likes tea"]);
  });

  test("writes wait for a detached HEAD to go back, and land in the order of their calls", async () => {
    const { dir, open, fs } = await newSoul();
    git(dir, "switch", "--detach");
    let looks = 0;
    const returning = intercept({
      calls: /^readFile/,
      isFatal: (_, [path]) => path.endsWith(".git/HEAD") && ++looks === 3,
      strike(name, args) {
        git(dir, "switch", "main");
        return fs[name](...args);
      },
    });
    const soul = await open({ fs: returning });
    const facts = ["One", "Two", "Three", "Four"];
    await soul.log();
    await Promise.all(facts.map((fact) => soul.remember(fact)));
    expect(await texts(soul)).toEqual(facts);
    expect(git(dir, "log", "-1", "--format=%s", "main")).toBe("remember: Four");
  });
});
