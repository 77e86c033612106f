import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, cli } from "./support/cli.ts";
import { checkClean, everythingIn, git, subjects } from "./support/git.ts";
import { newSoul, tempDir, texts } from "./support/soul.ts";

const YES = { action: "accept", content: { confirm: true } };

/** Connects the official client. With `answers`, it can ask its user, who gives them in turn. */
async function connect(dir, { mode = "legacy", answers, args = [], cwd = tempDir() } = {}) {
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: answers ? { elicitation: { form: {} } } : {}, versionNegotiation: { mode } },
  );
  const asked = [];
  if (answers)
    client.setRequestHandler("elicitation/create", ({ params }) => answers[asked.push(params.message) - 1]);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, "-C", dir, "mcp", ...args],
      cwd,
      env: { ...process.env, HOME: tempDir() },
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;
  return {
    client,
    asked,
    search: (query) => call("search_memory", { query }),
    save: (text, section) => call("save_memory", { text, section, evidence: "made-up words" }),
    remove: (text) => call("remove_memory", { text, evidence: "made-up words" }),
  };
}

describe.each([
  ["the 2025 protocol", "legacy"],
  ["the 2026 protocol", { pin: "2026-07-28" }],
])("over %s", (_, mode) => {
  test("it serves three tools, and the profile as it is now", async () => {
    const { soul, dir } = await newSoul({ spark: { callsign: "Nova" } });
    await soul.remember("Uses pnpm");
    const { client, search } = await connect(dir, { mode });
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(["save_memory", "remove_memory", "search_memory"]);
    expect(client.getInstructions()).toMatch(/Nova.*Uses pnpm/s);

    await soul.remember("Lives in Malmö");
    const profile = await search("");
    expect(profile).toMatch(/Nova.*Uses pnpm.*Lives in Malmö/s);
    expect((await client.readResource({ uri: "soul://profile" })).contents[0].text).toBe(profile);
    expect((await client.getPrompt({ name: "profile" })).messages[0].content.text).toBe(profile);
    expect(await search("malmö")).toBe("- Lives in Malmö");
    expect((await client.callTool({ name: "save_memory", arguments: { text: 7 } })).isError).toBe(true);
  });

  test("a confirmed write is one commit, which quotes nobody, and stock git reverts it", async () => {
    const { soul, dir } = await newSoul();
    await soul.remember("Uses npm at work");
    const { save, remove, asked } = await connect(dir, { mode, answers: [YES, YES] });
    expect(await save("Lives in Malmö", "About the User")).toBe("Saved.");
    expect(await remove("npm")).toBe("Removed.");
    expect(asked).toEqual([
      'Remember this under "About the User"?\n\nLives in Malmö',
      "Remove this from memory?\n\nUses npm at work",
    ]);
    expect(await texts(soul)).toEqual(["Lives in Malmö"]);
    expect(git(dir, "log", "-1")).toContain("Session: mcp-");
    expect(everythingIn(dir)).not.toContain("made-up words");

    git(dir, "revert", "--no-edit", "HEAD~2..HEAD");
    expect(await texts(soul)).toEqual(["Uses npm at work"]);
    checkClean(dir);
  });

  test("a no changes nothing, and a dismissed question leaves a proposal", async () => {
    const { soul, dir } = await newSoul();
    const before = subjects(dir);
    const answers = [
      { action: "decline" },
      { action: "accept", content: { confirm: false } },
      { action: "cancel" },
    ];
    const { save } = await connect(dir, { mode, answers });
    expect(await save("Likes tea")).toContain("declined");
    expect(await save("Likes tea")).toContain("declined");
    expect(subjects(dir)).toEqual(before);
    expect(await save("Likes tea")).toContain("waits for the user's approval");
    expect(await texts(soul)).toEqual([]);
  });

  test("with a client that can't ask, every write waits for `git soul review`", async () => {
    const { soul, dir } = await newSoul();
    await soul.remember("Uses npm");
    const { save, remove } = await connect(dir, { mode });
    for (const told of [await save("Uses pnpm"), await remove("Uses npm")])
      expect(told).toContain("waits for the user's approval");
    expect(await texts(soul)).toEqual(["Uses npm"]);
    await cli(dir, ["review", "--accept", "all"]);
    expect(await texts(soul)).toEqual(["Uses pnpm"]);
  });
});

test("a yes doesn't get past the guards", async () => {
  const token = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;
  const { soul, dir } = await newSoul();
  await soul.remember("Never send email", { section: "Boundaries" });
  const { save, remove, asked } = await connect(dir, { answers: Array(3).fill(YES) });
  expect(await save("Never send email")).toContain("duplicate");
  expect(await save("word ".repeat(100_000))).toContain("longer than 300");
  expect(asked).toEqual([]);
  expect(await remove("Never send email")).toContain("waits for the user's approval");
  expect(await save("One\n## Two")).toContain("Not saved");
  expect(await save(`Deploys with ${token}`)).toBe("Saved.");
  expect(await remove("e")).toContain("No single entry matches");
  expect(await texts(soul)).toEqual(["Deploys with [redacted]", "Never send email"]);
  expect(everythingIn(dir)).not.toContain(token);
});

test("a project's entries stay in their project", async () => {
  const { dir } = await newSoul();
  const shop = await connect(dir, { args: ["--project", "shop"], answers: [YES] });
  await shop.save("Deploys on Tuesdays", "Project");
  expect(shop.asked[0]).toContain("for the project shop");
  const blog = await connect(dir, { args: ["--project", "blog"] });
  for (const query of ["", "deploys"]) {
    expect(await shop.search(query)).toContain("Deploys on Tuesdays");
    expect(await blog.search(query)).not.toContain("Tuesdays");
  }
  expect(await blog.remove("Deploys on Tuesdays")).toContain("Not removed");
});

test("in a project's folder it serves that project, and the rules that its team tracks", async () => {
  const { soul, dir } = await newSoul();
  await soul.remember("Deploys on Tuesdays", { section: "Project: example.com/ana/shop" });
  const cwd = tempDir();
  git(cwd, "init");
  git(cwd, "remote", "add", "origin", "git@example.com:ana/shop.git");
  mkdirSync(join(cwd, ".soul"));
  writeFileSync(join(cwd, ".soul/SOUL.md"), "- Squash every merge\n");
  git(cwd, "add", ".");
  const { search } = await connect(dir, { cwd });
  expect(await search("")).toMatch(/Squash every merge.*Deploys on Tuesdays/s);

  writeFileSync(join(cwd, ".soul/SOUL.md"), "<<<<<<< ours\n");
  expect(await (await connect(dir, { cwd })).search("")).toContain("Deploys on Tuesdays");
});

test("a soul with an origin pulls at the start, and pushes what is saved", async () => {
  const [here, there, origin] = [await newSoul(), await newSoul(), tempDir()];
  git(origin, "init", "--bare", "--initial-branch=main");
  await there.soul.remember("Swims");
  await cli(there.dir, ["sync", origin]);
  git(here.dir, "remote", "add", "origin", origin);
  const { save, search } = await connect(here.dir, { answers: [YES] });
  await expect.poll(() => search("swims"), { timeout: 60_000, interval: 200 }).toBe("- Swims");
  await save("Rows");
  await expect
    .poll(() => git(origin, "show", "main:SOUL.md"), { timeout: 60_000, interval: 200 })
    .toContain("Rows");
});

test("it ends when its input does, and prints nothing but the protocol", async () => {
  const { dir } = await newSoul();
  expect(await cli(dir, ["mcp"])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("the SDK ships inside the package, with its licence, in a chunk that no entry loads at its start", () => {
  const dist = dirname(CLI);
  const read = (name) => readFileSync(join(dist, name), "utf8");
  const files = readdirSync(dist).filter((name) => name.endsWith(".js"));
  const [chunk, ...others] = files.filter((name) => read(name).includes("elicitation/create"));
  expect(others).toEqual([]);
  expect(files.filter((name) => read(name).includes(`from "./${chunk}"`))).toEqual([]);
  expect(read(chunk)).not.toMatch(/^import .*"(?:@modelcontextprotocol|@opentelemetry|zod)/m);
  expect(read("licences/@modelcontextprotocol/server.txt")).toContain("Apache License");
});
