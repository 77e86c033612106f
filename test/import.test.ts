import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cli, cliJson } from "./support/cli.ts";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { add, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const sample = (name) => join(import.meta.dirname, "fixtures/import", name);
const lines = (entries) => entries.map(({ section, text }) => `${section} | ${text}`).sort();

function file(name, content) {
  const path = join(tempDir(), name);
  writeFileSync(path, content);
  return path;
}

const EXPECTED = {
  "instructions/CLAUDE.md": {
    added: [
      "Workflow Patterns | Use pnpm, and run the tests before every commit.",
      "Workflow Patterns | Commands: `pnpm build`, `pnpm test # takes a minute`",
      "Workflow Patterns | Commands: Folder: `api/`; Holds: The café's orders",
      "Workflow Patterns | Never: Push to main",
      "Workflow Patterns | Never: Edit generated files: the client; the schema",
      "Workflow Patterns | Releases: Each time: Update the changelog",
      "Boundaries | Ask before deleting data",
    ],
    leftOut: ["only points to another file", "a block of code"],
  },
  openclaw: {
    added: [
      "Preferences | **Look first.** Read the file before you ask.",
      "Boundaries | Never send a message without asking",
      "Communication Style | Short sentences.",
      "Preferences | Prefer pnpm",
      "Notes | The boiler is serviced in May",
      "Project: example.com/ana/shop | Deploys go out on Tuesdays",
      "Archive | 2026-08-14: Booked the ferry to Åland",
    ],
    leftOut: [
      "not filled in",
      "part of the template",
      "superseded",
      "not read, unless you import it by name",
    ],
  },
  hermes: {
    added: [
      "Preferences | Be direct.",
      "Notes | The server runs Debian 12. Its disk is nearly full.",
      "Notes | Backups go to the NAS",
      "About the User | Lives in Malmö",
      "Preferences | Prefers metric units",
    ],
  },
  "claude-memory": {
    added: [
      "About the User | Is a data engineer, new to React.",
      "Preferences | Test against a real database. **Why:** A mock hid a broken migration, see role.",
    ],
  },
  "mem0.json": { added: ["About the User | Lives in Malmö", "Preferences | Prefers window seats"] },
  "chatgpt.txt": {
    added: [
      "About the User | Has a dog called Señor.",
      "Preferences | Prefers short answers.",
      "About the User | Is learning Japanese.",
    ],
  },
};

test.each(Object.keys(EXPECTED))("%s is added once, in one commit that stock git reverts", async (name) => {
  const { added, leftOut = [] } = EXPECTED[name];
  const { soul, dir, read } = await newSoul();
  await soul.remember("Swims");
  const [before, history] = [read("SOUL.md"), subjects(dir)];

  const preview = await soul.import(sample(name), { dryRun: true });
  expect(subjects(dir)).toEqual(history);
  const { commit, memory } = await soul.import(sample(name));
  expect(memory).toEqual(preview.memory);
  expect(lines(memory.added)).toEqual(added.toSorted());
  expect(memory.leftOut.map(({ reason }) => reason)).toEqual(leftOut);
  expect(lines(await soul.entries())).toEqual([...added, "Preferences | Swims"].sort());
  expect((await soul.import(sample(name))).commit).toBeUndefined();
  expect(subjects(dir).slice(1)).toEqual(history);

  git(dir, "revert", "--no-edit", commit);
  expect(read("SOUL.md")).toBe(before);
  expect(await soul.spark()).toBeUndefined();
  expect((await soul.import(sample(name))).memory.added).toEqual(memory.added);
  checkClean(dir);
});

test("IDENTITY.md names a soul that has no name, and never renames one", async () => {
  const unnamed = await newSoul();
  await unnamed.soul.import(sample("openclaw"));
  expect(await unnamed.soul.spark()).toEqual({
    callsign: "Pinch",
    class: "a lighthouse keeper",
    aura: "dry and calm",
  });

  const { soul } = await newSoul({ spark: { callsign: "Nova" } });
  const { memory } = await soul.import(sample("openclaw"));
  expect(await soul.spark()).toEqual({ callsign: "Nova" });
  expect(memory.leftOut.at(-1)).toEqual({
    text: "The identity of Pinch",
    reason: "this soul is Nova already",
  });
});

test("what doesn't fit is archived, and nothing that was there moves", async () => {
  const { soul, dir } = await newSoul({ budget: 60 });
  await teach(soul, [add("Cycles to work")]);
  const trips = Array.from({ length: 200 }, (_, index) => `Visited town number ${index}`);
  const list = [...trips, "Never eats peanuts", "## Boundaries", "Ask before paying"].join("\n");
  await soul.import(file("list.txt", list));

  expect(await texts(soul)).toHaveLength(203);
  const prompt = await soul.prompt();
  for (const text of ["Cycles to work", "Never eats peanuts", "Ask before paying", trips[0]])
    expect(prompt).toContain(text);
  expect(prompt).not.toContain(trips[20]);
  const { tokens } = await soul.status();
  expect(tokens.learned).toBeLessThanOrEqual(60);
  await soul.pin(await idOf(soul, trips[20]));
  expect(lines(await soul.entries())).toContain(`About the User | ${trips[20]}`);
  checkClean(dir);
});

test("a second run doesn't bring back what was removed or reworded since", async () => {
  const { soul } = await newSoul();
  await soul.import(sample("chatgpt.txt"));
  await soul.remove(await idOf(soul, "Prefers short answers."));
  await soul.update(await idOf(soul, "Is learning Japanese."), "Speaks Japanese");
  expect((await soul.import(sample("chatgpt.txt"))).commit).toBeUndefined();
});

test("no secret reaches the repository or the report", async () => {
  const token = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;
  const body = "MIIEowIBAAKCAQEA7bq98s1Vx0uJq3kZpLm4Ty8RwN2cXe5HdGf6UaSoPiYtBvQz";
  const key = ["-----BEGIN RSA PRIVATE KEY-----", body, body, "-----END RSA PRIVATE KEY-----"].join("\n");
  const { soul, dir } = await newSoul();
  const reports = [
    await soul.import(file("list.txt", `Deploys with ${token}\n\n${key}\n`)),
    await soul.import(file("mem0.json", JSON.stringify([{ memory: `Signs with ${key}` }]))),
    await soul.import(
      file(
        "AGENTS.md",
        `- Pushes <!-- trigger: ${token} -->\n\n\`\`\`js\nuse("${token}");\nrun();\n\`\`\`\n`,
      ),
    ),
  ];
  expect(await texts(soul)).toContain("Deploys with [redacted]");
  expect(reports[0].memory.redacted).toBe(1);
  for (const secret of [token, body])
    expect(everythingIn(dir) + JSON.stringify(reports)).not.toContain(secret);
});

test("a list gives the same entries however it was saved or pasted", async () => {
  const facts = ["Has a dog.", "Lives in Malmö"];
  const { soul } = await newSoul();
  const forms = [
    `\uFEFF${facts.join("\r\n")}`,
    facts.join("\r"),
    facts.map((fact) => `•\u00A0${fact}`).join("\n"),
    facts.map((fact, index) => `${index + 1}. ${fact}`).join("\n\n"),
    facts.map((fact) => `\t${fact}  `).join("\n"),
    `\`\`\`\n${facts.join("\n")}\n\`\`\`\n`,
    `# Saved memories\n${facts.join("\n")}`,
    JSON.stringify(facts),
    `\`\`\`json\n${JSON.stringify(facts)}\n\`\`\`\n`,
    facts.map((fact) => `\u001B[32m- ${fact}\u001B[0m`).join("\n"),
  ];
  for (const form of forms) {
    const { memory } = await soul.import(file("list.txt", form), { dryRun: true });
    expect(
      memory.added.map(({ text }) => text),
      form,
    ).toEqual(facts);
  }
});

test("an unclosed comment is reported, and a huge heading isn't repeated whole", async () => {
  const { soul } = await newSoul();
  const { memory } = await soul.import(file("AGENTS.md", `# ${"h".repeat(9000)}\n- Swims\n\n<!--\n- Rows\n`));
  expect(memory.added.map(({ text }) => text)).toEqual([`${"h".repeat(199)}…: Swims`]);
  expect(memory.leftOut).toMatchObject([{ reason: "in a comment that is never closed" }]);
});

test("any text stays one entry, and is found again by a second run", async () => {
  const piece = fc.constantFrom(
    "a",
    "b ",
    "# ",
    "- ",
    "1. ",
    "<!--",
    "-->",
    "`",
    "```",
    "\n",
    "\\",
    "## Archive",
    "*",
  );
  const memories = fc.sample(fc.array(piece, { minLength: 1, maxLength: 6 }), { seed: 7, numRuns: 400 });
  const path = file("list.json", JSON.stringify(memories.map((pieces) => pieces.join(""))));
  const { soul } = await newSoul({ budget: 500 });
  const { memory } = await soul.import(path);
  expect(lines(await soul.entries())).toEqual(lines(memory.added));
  expect((await soul.import(path)).commit).toBeUndefined();
});

test("a file that can't be imported gets a message that says why, and changes nothing", async () => {
  const { soul, dir } = await newSoul();
  const before = everythingIn(dir);
  const refusals = [
    [file("photo.png", Buffer.from([0x89, 0x50, 0])), /no known format.*CLAUDE\.md.*mem0/],
    [file("conversations.json", '[{"mapping": {}}]'), /no known format/],
    [file(".env", "DB_HOST=example.com"), /no known format/],
    [file("package.json", '{"dependencies": {"git-soul": "^1"}}'), /no known format/],
    [tempDir(), /no known format/],
    [file("empty.txt", "\n"), /has no memories/],
    [file("cut.json", '{"results": [{"memory": "Sw'), /JSON/],
    [file("wide.txt", Buffer.from("\uFEFFSwims", "utf16le")), /Save it as UTF-8/],
    [file("all.json", '[{"memory": "a", "user_id": "ana"}, {"memory": "b", "user_id": "bo"}]'), /of 2 users/],
    [file("huge.txt", "Swims\n".repeat(2 ** 20)), /too large/],
  ];
  for (const [path, message] of refusals) await expect(soul.import(path)).rejects.toThrow(message);
  expect(everythingIn(dir)).toBe(before);
});

describe("git soul import", () => {
  test("previews and asks, and a no or a dry run leaves no soul behind", async () => {
    const folder = tempDir();
    const run = (flags, input) =>
      cli(folder, ["-C", "soul", "import", sample("openclaw"), ...flags], { input });
    expect((await run(["--dry-run"])).stdout).toContain("Left out, superseded (1)\n  Prefer npm");
    const declined = await run(["-i"], "n\n");
    expect(declined).toMatchObject({ status: 1, stdout: expect.stringContaining("Prefer pnpm") });
    expect(existsSync(join(folder, "soul"))).toBe(false);
    expect((await run(["-i"], "y\n")).stdout).toContain(
      "Imported 7 entries from an OpenClaw or Hermes workspace",
    );
  });

  test("a failed import or remember into a new folder leaves nothing", async () => {
    const folder = tempDir();
    for (const args of [
      ["import", "missing.json"],
      ["import", file("cut.json", "{")],
      ["remember", " "],
    ])
      expect((await cli(folder, ["-C", "deep/soul", ...args])).status).not.toBe(0);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("an export to a .toml file is the spark, which imports again", async () => {
    const { dir } = await newSoul({ spark: { callsign: "Nova" } });
    const path = file("spark.toml", 'callsign = "Old"');
    await cli(dir, ["export", path]);
    expect(readFileSync(path, "utf8")).toContain('callsign = "Nova"');
    expect((await cli(tempDir(), ["import", path])).stdout).toContain("Imported Nova");
  });

  test("with no terminal it goes ahead, and says what it did", async () => {
    const folder = tempDir();
    const args = ["-C", "soul", "import", sample("chatgpt.txt")];
    expect((await cli(folder, args)).stdout).toMatch(/Is learning Japanese.*Imported 3 entries/s);
    expect(await cli(folder, args)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("nothing new"),
    });
  });

  test("a list can be piped into a new soul", async () => {
    const run = (input) => cli(tempDir(), ["import", "-"], { input });
    expect((await run("Has a dog\nSwims\n")).stdout).toContain("Imported 2 entries from a list");
  });

  test("a project's instructions and Claude Code's memory stay in their project", async () => {
    const root = tempDir();
    const project = join(root, "my-shop.v2");
    mkdirSync(project);
    git(project, "init");
    git(project, "remote", "add", "origin", "git@example.com:ana/shop.git");
    writeFileSync(join(project, "AGENTS.md"), readFileSync(sample("instructions/CLAUDE.md")));
    const memory = join(root, "projects", project.replace(/[^a-z0-9]/gi, "-"), "memory");
    cpSync(sample("claude-memory"), memory, { recursive: true });
    const sections = async (soul, ...args) => {
      const { added } = (await cliJson(root, "-C", soul, "import", "--dry-run", ...args)).memory;
      return [...new Set(added.map(({ section }) => section))];
    };

    const own = "Project: example.com/ana/shop";
    expect(await sections("soul", project)).toEqual([own]);
    expect(await sections("soul", memory)).toEqual([own, "About the User"]);
    expect(await sections("soul", project, "--project", "other")).toEqual(["Project: other"]);
    expect(await sections("soul", project, "--everywhere")).toEqual(["Workflow Patterns", "Boundaries"]);
    expect(await sections(join(project, ".soul"), project)).toEqual(["Workflow Patterns", "Boundaries"]);
    expect(await sections("soul", sample("openclaw/MEMORY.md"), "--everywhere")).toEqual(["Notes"]);
    expect((await cli(root, ["-C", "soul", "import", sample("claude-memory")])).stderr).toContain(
      "--project",
    );
  });
});

test("a project's imported boundaries change only with approval, and its other rules freely", async () => {
  const { soul } = await newSoul();
  const rules = "- Deploys with make\n\n## Boundaries\n\n- Ask before deleting data\n- Never push to main\n";
  await soul.import(file("AGENTS.md", rules), { project: "shop" });
  const removals = (await soul.entries()).map(({ id }) => ({
    op: "remove",
    id,
    evidence: "drop those rules",
  }));
  expect((await teach(soul, removals, { project: "shop" })).proposed).toHaveLength(2);
  expect(await texts(soul)).toEqual(["Ask before deleting data", "Never push to main"]);
});
