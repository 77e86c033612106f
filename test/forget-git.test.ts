import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectErased, learn, story } from "./support/erasure.ts";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { newSoul, teach, tempDir, texts } from "./support/soul.ts";

// `forget` in a repository that a person has worked in with stock git.

async function soulWithSecret() {
  const made = await newSoul();
  const { learned } = await teach(made.soul, [
    learn("Uses pnpm"),
    learn("Has diabetes", "I was diagnosed last week"),
    learn("Likes tea"),
  ]);
  const commitByHand = (edit, ...args) => {
    made.write("SOUL.md", edit(made.read("SOUL.md")));
    git(made.dir, "commit", "-qa", ...args);
  };
  return { ...made, commitByHand, commits: learned.map(({ commit }) => commit) };
}

test("rewrites branches, tags, merges and tracking refs in a packed repository", async () => {
  const { soul, dir, commits, commitByHand } = await soulWithSecret();
  const remote = tempDir();
  git(remote, "init", "-q", "--bare");
  git(dir, "remote", "add", "origin", remote);
  git(dir, "push", "-q", "origin", "main");
  git(dir, "remote", "set-head", "origin", "main");
  git(dir, "tag", "light", commits[1]);
  git(dir, "tag", "-a", "-m", "Release one\n\nWith the diabetes note", "v1");
  git(dir, "switch", "-qc", "side");
  commitByHand(
    (text) => `${text}- Never deploys on Fridays\n`,
    "-m",
    "Add a rule",
    "--date=2020-02-02T02:02+0530",
  );
  git(dir, "switch", "-qc", "unmerged");
  commitByHand((text) => `${text}- Reads about diabetes\n- Swims\n`, "-m", "More\n\nMostly diabetes");
  git(dir, "switch", "-q", "main");
  git(dir, "revert", "--no-edit", commits[1]);
  git(dir, "merge", "-q", "--no-edit", "side");
  git(dir, "gc", "-q");
  git(dir, "multi-pack-index", "write");
  const others = story(dir, "side").filter((commit) => !commit.includes("diabetes"));

  expect((await soul.forget("diabetes")).remotes).toEqual(["origin"]);

  expectErased(dir, "diabetes", "diagnosed");
  expect(story(dir, "side")).toEqual(others);
  expect(git(dir, "rev-parse", "light")).toBe(commits[0]);
  expect(git(dir, "tag", "-n1", "v1")).toContain("Release one");
  expect(git(dir, "rev-parse", "v1^{}")).toBe(git(dir, "rev-parse", "origin/HEAD"));
  expect(git(dir, "show", "unmerged:SOUL.md")).toContain("- Swims");
  expect(git(dir, "log", "--merges", "--format=%s")).toBe("Merge branch 'side'");
  git(dir, "revert", "--no-edit", git(dir, "log", "--format=%H", "--grep=^learn: Likes tea"));
  git(dir, "revert", "--no-edit", commits[0]);
  expect(await texts(soul)).toEqual(["Never deploys on Fridays"]);
  git(dir, "gc", "-q");
});

test("erases an answer that waits for a busy repository, and the rest of it is still learned", async () => {
  const { soul, dir, write, remove } = await soulWithSecret();
  write(".git/MERGE_HEAD", `${git(dir, "rev-parse", "HEAD")}\n`);
  const answer = [learn("Takes insulin for diabetes", "I inject daily"), learn("Swims")];
  expect((await teach(soul, answer)).error).toMatchObject({ code: "BUSY" });
  remove(".git/MERGE_HEAD");

  await soul.forget("diabetes");
  await teach(soul, [], { said: "Hello again" });

  expect(await texts(soul)).toEqual(["Uses pnpm", "Likes tea", "Swims"]);
  expectErased(dir, "diabetes", "insulin", "inject");
});

test("erases what only a reflog or a pack still holds after git reset", async () => {
  const { soul, dir, commitByHand } = await soulWithSecret();
  commitByHand((text) => `${text}- Owes money to Vinnie\n`, "-m", "Oops");
  git(dir, "reset", "-q", "--hard", "HEAD~");
  git(dir, "gc", "-q");
  const head = git(dir, "rev-parse", "HEAD");
  expect(await soul.forget("Vinnie")).toMatchObject({ erased: true, passages: ["- Owes money to Vinnie"] });
  expectErased(dir, "Vinnie");
  expect(git(dir, "rev-parse", "HEAD")).toBe(head);
});

test("an amended commit loses only the erased text, whatever its message says", async () => {
  const { soul, dir, commitByHand } = await soulWithSecret();
  await soul.remember("Owes money to Vinnie");
  commitByHand((text) => `${text}- Swims\n- Avoids Vinnie\n`, "--amend", "--no-edit");
  await soul.forget("Vinnie");
  expectErased(dir, "Vinnie");
  expect(await texts(soul)).toEqual(["Uses pnpm", "Has diabetes", "Likes tea", "Swims"]);
  expect(subjects(dir)[1]).toBe("remember: [erased]");
});

test("keeps other files, staged ones too, and names those that have the text", async () => {
  const { soul, dir, write } = await soulWithSecret();
  write("docs/a.txt", "committed");
  git(dir, "add", ".");
  git(dir, "commit", "-qm", "Add docs");
  write("b.txt", "staged");
  git(dir, "add", ".");
  git(dir, "gc", "-q");
  await soul.export(`${dir}/backup.json`);
  expect((await soul.forget("diabetes")).remaining).toEqual(["backup.json"]);
  expect(git(dir, "show", ":b.txt", "HEAD:docs/a.txt")).toBe("stagedcommitted");
  git(dir, "fsck", "--strict");
});

test.each([
  ["a stash", ["stash", "-q"]],
  ["git notes", ["notes", "add", "-m", "A note"]],
])("refuses a repository with %s, and changes nothing", async (problem, command) => {
  const { soul, dir, read, write } = await soulWithSecret();
  write("SOUL.md", `${read("SOUL.md")}- Swims\n`);
  git(dir, ...command);
  const before = everythingIn(dir);
  await expect(soul.forget("diabetes")).rejects.toThrow(problem);
  expect(everythingIn(dir)).toBe(before);
});

test("two forgets at once, and a write while one asks, all take effect on every branch", async () => {
  const { soul, dir, open } = await soulWithSecret();
  git(dir, "branch", "side");
  const other = await open();
  const confirm = async () => Boolean(await other.remember("Checks her diabetes app"));
  await Promise.all([soul.forget("pnpm"), soul.forget("tea"), soul.remember("Swims")]);
  await soul.forget("diabetes", { confirm });
  expectErased(dir, "diabetes", "pnpm", "Likes tea");
  expect(await texts(other)).toEqual(["Swims"]);
});

test("names a tracked file that has the text in a subfolder, or only in its history", async () => {
  const { soul, dir, write } = await soulWithSecret();
  write("notes/health/now.md", "Mind the **Diabetes**.\n");
  write("notes/gone.md", "Her diabetes\n");
  write("notes/other.md", "Her garden\n");
  git(dir, "add", ".");
  git(dir, "commit", "-qm", "Add notes");
  git(dir, "rm", "-q", "notes/gone.md");
  git(dir, "commit", "-qm", "Tidy");
  expect((await soul.forget("diabetes")).remaining.sort()).toEqual(["notes/gone.md", "notes/health/now.md"]);
  expect(git(dir, "show", "HEAD~2:notes/gone.md")).toBe("Her diabetes");
  checkClean(dir);
});

test("passes over what a file manager leaves in .git, and refuses a damaged ref", async () => {
  const { soul, dir, write, remove } = await soulWithSecret();
  const litter = ["refs/.DS_Store", "refs/heads/._main", "refs/tags/desktop.ini", "worktrees/.DS_Store"];
  for (const path of [...litter, "objects/.DS_Store", "objects/pack/.DS_Store"])
    write(`.git/${path}`, "\0\0\0\x01Bud1");
  write(".git/refs/heads/side", "");
  await expect(soul.forget("diabetes")).rejects.toThrow("refs/heads/side is damaged");
  remove(".git/refs/heads/side");
  await soul.forget("diabetes");
  for (const path of litter) remove(`.git/${path}`);
  expectErased(dir, "diabetes");
});

test("finishes a forget that version 0.1 left half done", async () => {
  const { dir, commits, write, open } = await soulWithSecret();
  git(dir, "branch", "side");
  const moves = [{ ref: "refs/heads/side", from: commits[2], to: commits[0] }];
  git(dir, "reset", "-q", "--hard", commits[0]);
  write(".git/soul/erasing", JSON.stringify(moves));
  await open();
  expectErased(dir, "diabetes");
  expect(git(dir, "rev-parse", "side")).toBe(commits[0]);
});

// Stock git writes the history and the packs, and a plain filter of lines says what each version must become.
test.each([
  ["loose objects", "\n", 0, 130, ["count-objects"]],
  ["deltas by offset", "\r\n", 30, 400, ["repack", "-adfq"]],
  ["deltas by id", "\n", 2500, 150, ["-c", "repack.useDeltaBaseOffset=false", "repack", "-adfq"]],
])("takes exactly its lines out of every version, from %s", async (_, eol, size, numRuns, command) => {
  const { soul, dir } = await newSoul();
  const steps = fc.sample(fc.tuple(fc.nat(), fc.nat(), fc.nat(9)), { seed: size, numRuns });
  const entries = Array.from({ length: size + 1 }, (_, n) => `- Keeps the notes for project ${n} in order`);
  const versions = steps.map(([from, to, kind], n) => {
    const taken = kind < 5 ? entries.splice(from % entries.length, kind ? 1 : 9) : [];
    const secret = n % 2 ? `- Has zébra ${n}` : `- Feeds ${n}${eol}  zebras`;
    const added = kind < 3 ? taken : [kind === 9 ? secret : `- Habit ${n}`];
    entries.splice(to % (entries.length + 1), 0, ...added);
    return ["## Preferences", "", `- Is on day ${n}`, ...entries, "", "## Boundaries", ""];
  });
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = versions.map(
    (lines, n) =>
      `commit refs/heads/main\ncommitter Ann <ann@example.com> ${n + 1} +0000\n${data(`Day ${n}`)}` +
      `${n ? "" : "from refs/heads/main^0\n"}M 644 inline SOUL.md\n${data(lines.join(eol))}`,
  );
  execFileSync("git", ["-C", dir, "-c", "fastimport.unpackLimit=9999", "fast-import", "--quiet"], {
    input: commits.join(""),
  });
  git(dir, "reset", "-q", "--hard");
  git(dir, ...command);

  await soul.forget("zebra");

  expectErased(dir, "zebra", "zébra", "Feeds");
  const shown = git(dir, "show", ...versions.map((_, n) => `HEAD~${versions.length - n}:SOUL.md`));
  const wanted = versions.map((lines) => lines.filter((line) => !/z.bra/.test(line)).join(eol));
  expect(shown === wanted.join("").trimEnd()).toBe(true);
  expect(git(dir, "count-objects")).toMatch(/^0 objects/);
  for (const file of readdirSync(`${dir}/.git/objects/pack`))
    git(dir, "verify-pack", `.git/objects/pack/${file}`);
});
