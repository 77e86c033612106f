import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { codexItem, codexTurn, geminiLine, newDeveloper } from "./support/agents.ts";
import { checkClean, git, subjects } from "./support/git.ts";
import { tempDir } from "./support/soul.ts";

// One soul in every coding agent. The clients here are scripted, and test/integrations runs the real ones.

const PROGRAMS = ["claude", "codex", "gemini"];

function newProject(parent, name, origin) {
  git(parent, "init", "-q", name);
  const project = join(parent, name);
  git(project, "commit", "--allow-empty", "-m", "Start");
  if (origin) git(project, "remote", "add", "origin", origin);
  return project;
}

test("what is typed in each client reaches all three, at one reflection each by the client that heard it", async () => {
  const { converse, chat, calls, dir } = await newDeveloper();
  for (const program of PROGRAMS) await converse(program, `Remember: Said to ${program}`);
  expect(calls().map(({ program }) => program)).toEqual(PROGRAMS);
  for (const program of PROGRAMS)
    expect(await chat(program).start()).toMatch(/- Said to claude\n- Said to codex\n- Said to gemini/);
  expect(calls()[1].args.join(" ")).toMatch(
    /--disable hooks --disable shell_tool -c .*"db"={enabled=false}.*"local"/,
  );
  checkClean(dir);
});

test("a conversation that ends three times at once, as Gemini CLI's do, is one reflection", async () => {
  const { chat, calls, learned, settled } = await newDeveloper();
  const { start, type, fire } = chat("gemini");
  await start();
  type("Remember: Likes tea");
  await Promise.all([1, 2, 3].map(() => fire("SessionEnd")));
  await settled();
  expect([learned(), calls().length]).toEqual([["Likes tea"], 1]);
});

test("a conversation that is first heard of at a message, and then killed, is learned from", async () => {
  const { chat, learned } = await newDeveloper();
  const resumed = chat("gemini");
  expect(await resumed.prompt("Remember: Likes tea")).toBe("");
  resumed.type("Remember: Likes tea");
  await chat("gemini").start();
  expect(learned()).toEqual(["Likes tea"]);
});

test("a killed conversation that is resumed off the record isn't learned from", async () => {
  const { chat, calls } = await newDeveloper();
  const { start, type } = chat("claude");
  await start();
  await start({ GIT_SOUL_LEARN: "0" });
  type("Remember: Off the record");
  await chat("claude").start();
  expect(calls()).toEqual([]);
});

test("a running conversation is told, once, of what another client learns and of a revert", async () => {
  const { chat, dir, calls } = await newDeveloper();
  const [codex, claude] = [chat("codex"), chat("claude")];
  await codex.start();
  codex.type("Remember: Likes tea");
  expect(await claude.start()).not.toContain("Likes tea");
  expect(await claude.prompt("Hello")).toContain("- Likes tea");
  expect(await claude.prompt("Hello")).toBe("");
  git(dir, "revert", "--no-edit", "HEAD");
  expect(await claude.prompt("Hello")).toMatch(/^(?![\s\S]*Likes tea)[\s\S]*supersede/);
  await codex.end();
  expect(calls()).toHaveLength(1);
});

test("each prompt recalls the archived entries that the person's words bear on, with no git code loaded", async () => {
  const { chat, dir, root } = await newDeveloper();
  writeFileSync(join(dir, "SOUL.md"), "## Archive\n\n- Is allergic to peanuts\n- Keeps bees\n");
  const spy = join(root, "spy.cjs");
  const source = `export const resolve = (name, context, next) => name === "isomorphic-git" ? Promise.reject(new Error("git was loaded")) : next(name, context)`;
  writeFileSync(
    spy,
    `require("node:module").register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(source)}`)})`,
  );
  const env = { NODE_OPTIONS: `--no-warnings --require ${spy}` };
  for (const program of PROGRAMS) {
    const { start, prompt, notices } = chat(program);
    expect(await start(env)).toMatch(/^(?![\s\S]*peanuts)[\s\S]*supersede/);
    expect(await prompt("A recipe with peanuts, please", env)).toMatch(/^(?![\s\S]*bees)[\s\S]*allergic/);
    expect(notices).toEqual([]);
  }
  const attached =
    "<hook_context>bees</hook_context>\n\nSee @a\n--- Content from referenced files ---\npeanuts";
  expect(await chat("gemini").prompt(attached)).toBe("");
});

test("Codex: commands, editors' context, scripts, subagents and rolled-back turns aren't the person's words", async () => {
  const { chat, calls, learned } = await newDeveloper();
  const { type, write, end } = chat("codex");
  type("Remember: Likes tea");
  write(
    { type: "response_item", payload: { role: "user", content: [{ text: "Remember: Noise" }] } },
    codexItem("CommandExecution", "Remember: Noise"),
    ...codexTurn("Generate a file named AGENTS.md that serves as a contributor guide. Remember: Noise"),
    ...codexTurn("Remember: Noise", "exec"),
    ...codexTurn("Remember: Noise"),
    { type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } },
    ...codexTurn("# Context from my IDE setup:\nRemember: Noise\n## My request for Codex:\nRemember: Cycles"),
  );
  await end();
  const subagent = chat("codex");
  subagent.write(
    { type: "session_meta", payload: { source: { subagent: {} } } },
    ...codexTurn("Remember: Noise"),
  );
  await subagent.end();
  expect(learned()).toEqual(["Likes tea", "Cycles"]);
  expect(JSON.stringify(calls())).not.toContain("Noise");
});

test("Gemini CLI: files, commands, shell output, scripts and rewound prompts aren't the person's words", async () => {
  const { chat, calls, learned } = await newDeveloper();
  const { write, log, end } = chat("gemini");
  const rewound = geminiLine("Remember: Noise, rewound");
  log("Remember: Likes tea, see @a", "/review", "Remember: Noise, rewound", "Remember: Cycles");
  write(
    geminiLine("Remember: Noise", { displayContent: [{ text: "Remember: Likes tea, see @a" }] }),
    geminiLine("Remember: Noise", { displayContent: [{ text: "/review" }] }),
    geminiLine("I ran the following shell command: Remember: Noise"),
    geminiLine("Remember: Noise, from a script"),
    rewound,
    { $rewindTo: rewound.id },
    geminiLine("<hook_context>Remember: Noise</hook_context>\n\nRemember: Cycles"),
  );
  await end();
  expect(learned()).toEqual(["Likes tea", "Cycles"]);
  expect(calls()[0].input).not.toMatch(/Noise|@/);
});

test("a project's rule reaches its clones, subfolders and worktrees, and no other project", async () => {
  const { converse, chat, home, dir } = await newDeveloper();
  const shop = newProject(home, "shop", "https://kit:secret@Example.com:8443/Acme/shop.git/");
  const local = newProject(home, "my_own__tool");
  await converse("claude", "Here: Ships with make. Remember: Likes tea", shop);
  await converse("codex", "Here: Has no tests", local);
  expect(readFileSync(join(dir, "SOUL.md"), "utf8")).toMatch(
    /## Project: example.com\/acme\/shop\n\n- Ships with make\n\n## Project: ~\/my_own__tool\n\n- Has no tests/,
  );

  mkdirSync(join(shop, "src"));
  git(shop, "worktree", "add", "../shop-tree");
  git(local, "worktree", "add", "../tool-tree");
  git(home, "clone", local, "tool-clone");
  const places = [
    [join(shop, "src"), "Ships with make"],
    [join(home, "shop-tree"), "Ships with make"],
    [newProject(home, "second", "git@example.com:acme/shop"), "Ships with make"],
    [join(home, "tool-tree"), "Has no tests"],
    [join(home, "tool-clone"), "Has no tests"],
    [newProject(tempDir(), "my_own__tool")],
    [newProject(tempDir(), "shop", "git@example.com:other/shop")],
    [home],
  ];
  for (const [folder, ...rules] of places) {
    const context = await chat("gemini", folder).start();
    expect(context.match(/Likes tea|Ships with make|Has no tests/g), folder).toEqual(["Likes tea", ...rules]);
  }
});

test("a soul that the project tracks is read, and nothing personal is written into it", async () => {
  const { converse, chat, home, gitSoul, learned, dir } = await newDeveloper();
  const project = newProject(tempDir(), "team");
  const profile = join(project, ".soul/SOUL.md");
  mkdirSync(join(project, ".soul"));
  writeFileSync(profile, "## Workflow Patterns\n\n- Reviews every change\n");
  git(project, "add", ".");
  git(project, "commit", "-m", "Add the team's rules");

  const context = await converse("codex", "Remember: Reviews every change. Remember: Likes tea", project);
  expect(context).toContain("- Reviews every change");
  expect(learned()).toEqual(["Likes tea"]);
  await gitSoul(["remember", "Cycles"], { cwd: project });
  expect(subjects(dir)[0]).toBe("remember: Cycles");
  await gitSoul(["remember", "--here", "Deploys on Fridays"], { cwd: project });
  expect((await gitSoul(["prompt", "--here"], { cwd: project })).stdout).toMatch(/Reviews[\s\S]*Fridays/);
  await expect(gitSoul(["init"], { cwd: project })).rejects.toThrow("only read");
  expect([git(project, "status", "--porcelain"), existsSync(join(project, ".soul/.git"))]).toEqual([
    "",
    false,
  ]);
  expect(await chat("codex", home).start()).not.toMatch(/Reviews every change|Fridays/);

  writeFileSync(join(project, ".soul/spark.toml"), "callsign = [");
  const broken = chat("claude", project);
  expect(await broken.start()).toContain("- Likes tea");
  expect(broken.notices.join()).toContain("spark.toml");

  rmSync(join(project, ".soul/spark.toml"));
  renameSync(profile, join(home, "private.md"));
  symlinkSync(join(home, "private.md"), profile);
  expect(await chat("claude", project).start()).not.toContain("Reviews every change");
});

test("two machines keep in sync in the background, and being offline is mentioned once", async () => {
  const remote = join(tempDir(), "soul.git");
  git(".", "init", "--bare", "--initial-branch=main", remote);
  const desk = await newDeveloper(remote);
  const laptop = await newDeveloper(remote);
  await desk.converse("claude", "Remember: Likes tea");
  const { start, prompt } = laptop.chat("codex");
  await start();
  expect(await prompt("Hello")).toContain("- Likes tea");

  renameSync(remote, `${remote}.away`);
  const notices = [];
  for (const text of ["One", "Two", "Three"]) {
    const chat = desk.chat("claude");
    await chat.start();
    chat.type(`Remember: ${text}`);
    await chat.end();
    notices.push(...chat.notices);
  }
  expect(notices).toHaveLength(1);
  renameSync(`${remote}.away`, remote);
  await desk.chat("gemini").start();
  expect(git(remote, "show", "HEAD:SOUL.md")).toContain("- Three");
});

test("an endpoint in git's configuration reflects in place of the client, with or without a JSON mode", async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, key: request.headers.authorization, model: body.model });
    const changes = [{ op: "add", text: "Likes tea", evidence: "I like tea" }];
    const choices = [{ message: { content: JSON.stringify({ changes }) } }];
    response.writeHead(body.response_format ? 400 : 200).end(JSON.stringify({ choices }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const { chat, converse, calls, learned, dir } = await newDeveloper();
  git(dir, "config", "soul.endpoint", `http://127.0.0.1:${server.address().port}/v1/`);
  await converse("codex", "I like tea");

  git(dir, "config", "soul.model", "small");
  git(dir, "config", "soul.apiKey", "dummy");
  const next = chat("codex");
  await next.start();
  expect(next.notices.join()).toContain("soul.model must name a model");
  expect([learned(), calls()]).toEqual([["Likes tea"], []]);
  expect(requests).toEqual(
    Array(2).fill({ url: "/v1/chat/completions", key: "Bearer dummy", model: "small" }),
  );
});
