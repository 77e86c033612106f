import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSoul, openSouls } from "git-soul";
import { afterEach, expect, test, vi } from "vitest";
import { filesIn } from "./support/files.ts";
import { checkClean, git, subjects } from "./support/git.ts";
import { newSoul, tempDir, texts } from "./support/soul.ts";

const [major, minor] = git(".", "version").match(/\d+/g).map(Number);
const hasGit = (version) => major > 2 || minor >= version;

afterEach(() => vi.unstubAllEnvs());

/** Runs `script` in a new folder beside a soul called `origin`, and returns the path of `soul` there. */
async function layOut(script) {
  const root = tempDir();
  const origin = await openSoul(join(root, "origin"), { spark: { callsign: "Nova" } });
  await origin.remember("Likes tea");
  execSync(script, { cwd: root, stdio: "pipe" });
  return join(root, "soul");
}

/** The soul opens with what it knew, takes changes, and stock git can revert one. */
async function checkWorks(dir) {
  const soul = await openSoul(dir, { onWarning: (warning) => expect.soft(warning).toBeUndefined() });
  const before = git(dir, "rev-parse", "HEAD");
  checkClean(dir);
  const { commit } = await soul.remember("Uses pnpm");
  git(dir, "revert", "--no-edit", commit);
  await soul.remember("Likes maps");
  expect(await texts(soul)).toEqual(["Likes tea", "Likes maps"]);
  git(dir, "merge-base", "--is-ancestor", before, "HEAD");
  checkClean(dir);
}

const CLONE = "git clone origin soul && cd soul";

test.each([
  ["a packed clone", `${CLONE} && git gc --aggressive`],
  ["a shallow clone", 'git clone --depth 1 "file://$PWD/origin" soul'],
  ["a packed branch with slashes", `${CLONE} && git branch -m 'me/ветка/#1+x' && git gc`],
  ["a branch with the name of a tag", `${CLONE} && git tag v1 HEAD~ && git branch -m v1 && git gc`],
  [
    "a branch that is an alias",
    `${CLONE} && git symbolic-ref refs/heads/old refs/heads/main && git symbolic-ref HEAD refs/heads/old`,
  ],
])("%s works", async (_, script) => {
  const dir = await layOut(script);
  await checkWorks(dir);
  expect(git(dir, "branch", "--no-contains", "HEAD")).toBe("");
});

function setGlobalConfig(text) {
  const path = join(tempDir(), "gitconfig");
  writeFileSync(path, text);
  vi.stubEnv("GIT_CONFIG_GLOBAL", path);
}

test.each([
  "[feature]\nmanyFiles = true",
  "[core]\nsplitIndex = true\nuntrackedCache = true\n[index]\nversion = 4\nskipHash = true",
  "[core]\nautocrlf = true",
])("a new soul works under the global config %j", async (config) => {
  setGlobalConfig(config);
  await checkWorks(await layOut("mv origin soul && cd soul && rm .git/index && git reset --hard"));
});

test("a clone whose line endings git has converted is clean, and reverts", async () => {
  setGlobalConfig("[core]\nautocrlf = true");
  const dir = await layOut(`${CLONE} && touch SOUL.md`);
  expect(readFileSync(join(dir, "SOUL.md"), "utf8")).toContain("\r\n");
  const tea = git(dir, "rev-parse", "HEAD");
  await checkWorks(dir);
  git(dir, "revert", "--no-edit", tea);
  expect(await texts(await openSoul(dir))).toEqual(["Likes maps"]);
});

/** Runs each git command that the message gives, from some other folder. */
function runCommands(dir, message) {
  for (const [, command] of message.matchAll(/`(git [^`]+)`/g))
    execSync(command, { cwd: tempDir(), stdio: "pipe" });
  return dir;
}

function cloneAgain(dir) {
  git(dir, "clone", ".", `${dir}-again`);
  return `${dir}-again`;
}

const REFUSED = [
  ["linked worktree", "git -C origin worktree add ../soul", cloneAgain],
  ["working tree elsewhere", `${CLONE} && git config core.worktree "$PWD"`, cloneAgain],
  ["sparse checkout", `${CLONE} && git sparse-checkout set --sparse-index none`, runCommands],
  ["split", `${CLONE} && git config core.splitIndex true && git update-index --split-index`, runCommands],
  ["version 4", "git clone -c feature.manyFiles=true origin soul", runCommands],
  ["unhashed", "git clone -c index.skipHash=true origin soul", runCommands, 40],
  ["reftable", "git clone --ref-format=reftable origin soul", runCommands, 48],
  [
    "partial clone",
    'git -C origin config uploadpack.allowFilter true && git clone --filter=blob:none "file://$PWD/origin" soul',
    (dir) => cloneAgain(join(dir, "../origin")),
  ],
  [
    "borrows objects",
    "git clone --shared origin soul",
    (dir, message) => {
      runCommands(dir, message);
      rmSync(/delete (\S+)\./.exec(message)[1]);
      return dir;
    },
  ],
  [
    "SHA-256",
    "git init -b main --object-format=sha256 soul && git -C origin fast-export --all | git -C soul fast-import && git -C soul reset --hard",
    (dir, message) => join(runCommands(dir, message), "../sha1"),
  ],
  [
    "SHA-256",
    "git init -b main --object-format=sha256 --ref-format=reftable soul && git -C origin fast-export --all | git -C soul fast-import && git -C soul reset --hard",
    (dir, message) => {
      // As git 3 plans to.
      setGlobalConfig("[init]\ndefaultRefFormat = reftable\ndefaultObjectFormat = sha256");
      return join(runCommands(dir, message), "../sha1");
    },
    48,
  ],
  [
    "through a filter",
    `${CLONE} && echo '*.md filter=git-crypt' > .gitattributes`,
    (dir) => {
      git(dir, "clean", "-f");
      git(dir, "checkout", ".");
      return dir;
    },
  ],
];

for (const [problem, script, fix, version = 0] of REFUSED) {
  test.runIf(hasGit(version))(`${problem}: injected, never written, and the fix works`, async () => {
    const dir = await layOut(script);
    const before = filesIn(join(dir, ".."));
    const warnings = [];
    const soul = await openSoul(dir, { onWarning: (warning) => warnings.push(warning) });
    expect(await soul.prompt()).toMatch(/You are Nova[\s\S]*Likes tea/);
    const refusal = { code: "UNSUPPORTED", message: expect.stringContaining(problem) };
    expect(warnings).toMatchObject([refusal]);
    await expect(soul.remember("Swims")).rejects.toMatchObject(refusal);
    await expect(soul.log()).rejects.toMatchObject(refusal);
    expect(await soul.status()).toMatchObject({ entries: 1, problems: [refusal.message] });
    expect(filesIn(join(dir, ".."))).toEqual(before);
    await checkWorks(fix(dir, warnings[0].message));
  });
}

test("a bare repository, which has no files to read, is refused", async () => {
  const dir = await layOut("git clone --bare origin soul");
  await expect(openSoul(dir)).rejects.toThrow("is bare");
  await checkWorks(cloneAgain(dir));
});

test("an empty branch file is refused, not taken for a new branch or its older packed value", async () => {
  const { soul, dir, read, write } = await newSoul();
  git(dir, "gc");
  await soul.remember("Likes tea");
  write(".git/refs/heads/main", "");
  await expect(soul.remember("Uses pnpm")).rejects.toThrow("Put the last commit id from .git/logs/HEAD");
  write(".git/refs/heads/main", read(".git/logs/HEAD").trim().split("\n").at(-1).split(" ")[1]);
  await checkWorks(dir);
});

test.runIf(process.platform === "linux")(
  "a file name that isn't UTF-8 is refused, not rewritten",
  async () => {
    const dir = await layOut(
      `${CLONE} && touch "$(printf 'caf\\351')" && git add . && git commit -m Latin-1`,
    );
    await expect((await openSoul(dir)).remember("Uses pnpm")).rejects.toThrow("Rename it with `git mv`");
    execSync("git mv caf* cafe && git commit -m Rename", { cwd: dir });
    await checkWorks(dir);
  },
);

function newProject() {
  const dir = tempDir();
  mkdirSync(join(dir, "src"));
  writeFileSync(join(dir, "src/app.js"), "run();");
  execSync("git init && git add . && git commit -m Start", { cwd: dir, stdio: "pipe" });
  return dir;
}

test("a soul inside a project leaves the project's files, index and HEAD alone", async () => {
  const project = newProject();
  const before = filesIn(project);
  // As in one of the project's git hooks.
  vi.stubEnv("GIT_DIR", join(project, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(project, ".git/index"));
  await (await openSoul(join(project, ".soul"))).remember("Likes tea");
  vi.unstubAllEnvs();
  const after = new Map([...filesIn(project)].filter(([name]) => !name.startsWith(".soul/")));
  for (const files of [before, after]) files.delete(".git/info/exclude");
  expect(after).toEqual(before);
  expect(subjects(join(project, ".soul"))[0]).toBe("remember: Likes tea");
});

test("a project ignores its souls from the start, whatever they are called, and in a linked worktree", async () => {
  const project = newProject();
  const worktree = join(tempDir(), "worktree");
  git(project, "worktree", "add", worktree);
  for (const dir of [join(project, ".soul"), join(project, "src/[a]* #!b "), join(worktree, "agent")])
    await openSoul(dir);
  const souls = await openSouls(join(project, "users"));
  for (const id of ["ann", "bob", "cy"]) await souls.get(id);
  writeFileSync(join(project, "users/notes.txt"), "The project's own.");
  for (const dir of [project, worktree]) git(dir, "add", "-A");
  expect(git(project, "status", "--porcelain")).toBe("A  users/notes.txt");
  expect(git(worktree, "status", "--porcelain")).toBe("");
  expect(readFileSync(join(project, ".git/info/exclude"), "utf8").match(/users/g)).toHaveLength(1);
});

test.each([".", "src"])("a project's folder (%s) isn't adopted", async (folder) => {
  const project = newProject();
  const before = filesIn(project);
  await expect(openSoul(join(project, folder))).rejects.toMatchObject({ code: "NOT_A_SOUL" });
  expect(filesIn(project)).toEqual(before);
});
