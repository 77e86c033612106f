import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkClean, git, tryGit } from "./support/git.ts";
import { commitAll, entriesIn, headOf } from "./support/git-server.ts";
import { add, newPlace, newSoul, teach, tempDir, texts } from "./support/soul.ts";

/** Two clones of one remote, which sync only when asked. */
async function twoMachines(...entries) {
  const bare = join(tempDir(), "soul.git");
  git(tempDir(), "init", "--bare", "-b", "main", bare);
  const first = await newSoul();
  await teach(
    first.soul,
    entries.map((text) => add(text)),
  );
  git(first.dir, "remote", "add", "origin", bare);
  git(first.dir, "push", "-u", "origin", "main");
  const second = newPlace();
  git(tempDir(), "clone", bare, second.dir);
  return { bare, a: first, b: { ...second, soul: await second.open() } };
}

const edit = (machine, change) => machine.write("SOUL.md", change(machine.read("SOUL.md")));
const addLine = (machine, line) =>
  edit(machine, (text) => text.replace("## Preferences\n", `$&\n- ${line}\n`));
const learnAndSync = async ({ soul }, text) => (await teach(soul, [add(text)])) && soul.sync();

/** Leaves `b` in a `git pull` that has stopped at a conflict. */
async function inConflict() {
  const machines = await twoMachines("Lives in Porto");
  const { a, b } = machines;
  edit(a, (text) => text.replace("Porto", "Rome"));
  await a.soul.sync();
  edit(b, (text) => text.replace("Porto", "Oslo"));
  commitAll(b.dir, "Move");
  expect(tryGit(b.dir, "pull", "--no-rebase").status).toBe(1);
  return machines;
}

test("a line that is added while settling a pull is kept when the remote moves on", async () => {
  const { bare, a, b } = await inConflict();
  edit(b, (text) =>
    text.replace(/<<<<<<<[\s\S]*>>>>>>>.*\n/, "- Lives in Oslo and Rome\n- Never call after six\n"),
  );
  commitAll(b.dir, "Settle it");
  const merge = headOf(b.dir);
  await learnAndSync(a, "Has a cat");

  expect(await b.soul.sync()).toEqual({ pulled: 1, pushed: 3, conflicts: 0 });
  expect(entriesIn(bare).sort()).toEqual(["Has a cat", "Lives in Oslo and Rome", "Never call after six"]);
  expect((await b.soul.why("after six"))[0].origin.commit).toBe(merge);
  expect((await b.soul.why("a cat"))[0].origin.kind).toBe("learn");
  checkClean(b.dir);
});

test("conflict markers that were committed stop sync until they are settled", async () => {
  const { bare, a, b } = await inConflict();
  commitAll(b.dir, "Oops");
  await learnAndSync(a, "Has a cat");
  await expect(b.soul.sync()).rejects.toThrow(/stopped.*SOUL\.md/);
  edit(b, (text) => text.replace(/<<<<<<<[\s\S]*>>>>>>>.*\n/, "- Lives in Oslo\n"));
  await b.soul.sync();
  expect(entriesIn(bare).sort()).toEqual(["Has a cat", "Lives in Oslo"]);
});

test.each(["sync", "git push"])(
  "a reset of what %s had pushed holds everywhere, and teaches",
  async (route) => {
    const { bare, a, b } = await twoMachines("Likes tea");
    await b.soul.sync();
    await teach(b.soul, [add("Wrong fact")]);
    if (route === "sync") await b.soul.sync();
    else git(b.dir, "push");
    const pushed = headOf(bare);
    await learnAndSync(a, "Has a cat");
    git(b.dir, "reset", "--hard", "HEAD~1");

    expect(await b.soul.sync()).toEqual({ pulled: 1, pushed: 1, conflicts: 0 });
    expect(b.warnings).toMatchObject([{ code: "NOTICE", message: expect.stringContaining("reset") }]);
    expect(git(bare, "rev-list", "HEAD")).toContain(pushed);
    await a.soul.sync();
    for (const { soul } of [a, b]) {
      expect(await texts(soul)).toEqual(["Likes tea", "Has a cat"]);
      expect((await teach(soul, [add("Wrong fact")])).learned).toEqual([]);
    }
  },
);

test("commits that were only fetched are no reset", async () => {
  const { a, b } = await twoMachines("Likes tea");
  await learnAndSync(a, "Has a cat");
  git(b.dir, "fetch");
  await b.soul.sync();
  expect([await texts(b.soul), b.warnings]).toEqual([["Likes tea", "Has a cat"], []]);
});

test("an amend of a pushed commit replaces its wording", async () => {
  const { bare, b } = await twoMachines("Likes tea");
  await learnAndSync(b, "Lives in Olso");
  edit(b, (text) => text.replace("Olso", "Oslo"));
  git(b.dir, "commit", "--amend", "-am", "Fix the city");
  await teach(b.soul, [add("Has a cat")]);
  await b.soul.sync();
  expect(entriesIn(bare)).toEqual(["Likes tea", "Lives in Oslo", "Has a cat"]);
  expect((await b.soul.why("a cat"))[0].origin.kind).toBe("learn");
});

test("revert reads HEAD^2 and HEAD~2 as git does", async () => {
  const { a, b } = await twoMachines("Likes tea", "Runs");
  await learnAndSync(a, "Has a cat");
  await expect(a.soul.revert("HEAD^2")).rejects.toMatchObject({ code: "NOT_FOUND" });
  await teach(b.soul, [add("Swims", "Boundaries")]);
  git(b.dir, "pull", "--no-rebase");
  for (const name of ["HEAD^2", "HEAD~2", "HEAD^^^^"]) {
    const meant = git(b.dir, "rev-parse", name);
    await b.soul.revert(name);
    expect(git(b.dir, "log", "-1", "--format=%b")).toContain(meant);
  }
});

/** A person settles a conflict by keeping both sides. */
function keepBothSides(machine) {
  edit(machine, (text) => text.replace(/^(<{7}|={7}|>{7}).*\n/gm, ""));
  git(machine.dir, "add", "--all");
}

const hasGrandparent = ({ dir }) => tryGit(dir, "rev-parse", "--verify", "HEAD~2").status === 0;

/** Each gets a machine and a new line that it may add. */
const ACTIONS = {
  sync: ({ soul }) => soul.sync(),
  learn: ({ soul }, line) => teach(soul, [add(line)]),
  learnAndSync,
  commit(machine, line) {
    addLine(machine, line);
    commitAll(machine.dir, "Add a line");
  },
  deleteLine(machine) {
    edit(machine, (text) => text.replace(/^- .*\n/m, ""));
    tryGit(machine.dir, "commit", "-am", "Delete a line");
  },
  fetch: ({ dir }) => git(dir, "fetch"),
  push: ({ dir }) => tryGit(dir, "push"),
  merge(machine, line) {
    tryGit(machine.dir, "pull", "--no-rebase", "--no-commit");
    addLine(machine, line);
    keepBothSides(machine);
    git(machine.dir, "commit", "-m", "Merge, and add a line");
  },
  rebase({ dir }) {
    if (tryGit(dir, "pull", "--rebase").status) git(dir, "rebase", "--abort");
  },
  amend(machine, line) {
    addLine(machine, line);
    git(machine.dir, "commit", "--amend", "-am", "Amended");
  },
  reset: (machine) => hasGrandparent(machine) && git(machine.dir, "reset", "--hard", "HEAD~1"),
  squash(machine) {
    if (!hasGrandparent(machine)) return;
    git(machine.dir, "reset", "--soft", "HEAD~2");
    git(machine.dir, "commit", "--allow-empty", "-m", "Squashed");
  },
};
const BY_THE_AGENT = ["sync", "learn", "learnAndSync"];

test("whatever people do with git, a committed line is lost only if a person removed it", async () => {
  const step = fc.tuple(fc.constantFrom("a", "b"), fc.constantFrom(...BY_THE_AGENT, ...Object.keys(ACTIONS)));
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 14 }), async (steps) => {
    const { bare, ...machines } = await twoMachines("First line", "Second line");
    const [committed, removed] = [new Set(entriesIn(bare)), new Set()];
    for (const [n, [name, action]] of steps.entries()) {
      const machine = machines[name];
      const before = entriesIn(machine.dir);
      await ACTIONS[action](machine, `Line ${n} from ${action}`);
      const after = entriesIn(machine.dir);
      for (const line of after) committed.add(line);
      if (action === "deleteLine" || action === "reset")
        for (const line of before) if (!after.includes(line)) removed.add(line);
    }

    const { a, b } = machines;
    for (const { soul } of [a, b, a]) await soul.sync();
    expect([headOf(a.dir), headOf(b.dir)]).toEqual([headOf(bare), headOf(bare)]);
    const kept = [...entriesIn(bare), ...(await a.soul.proposals()).map(({ change }) => change.text)];
    expect([...committed].filter((line) => !removed.has(line) && !kept.includes(line))).toEqual([]);
    checkClean(a.dir);
  });
  const { SYNC_RUNS = 12, SYNC_SEED = 1 } = process.env;
  await fc.assert(property, { seed: Number(SYNC_SEED), numRuns: Number(SYNC_RUNS), endOnFailure: true });
}, 1_800_000);
