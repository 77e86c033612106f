import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkClean, git } from "../support/git.ts";
import { isReflection, newDeveloper, textOf } from "./clients.ts";

const PROGRAMS = ["claude", "codex", "gemini"];
const READY = { claude: /shortcuts|shift\+tab/i, codex: /Trust\s*all/, gemini: /Type your message/ };
const LEARN = { GIT_SOUL_LEARN: "1" };

/** Types one message at the client's own prompt, and leaves. */
async function typeInto({ terminal }, program, text) {
  const { shows, enter, quit } = terminal(program);
  await shows(READY[program]);
  // "Trust all and continue"
  if (program === "codex") await enter("2");
  await enter(text);
  await shows(/Noted\./);
  await quit();
}

test("a rule typed in each client reaches all three, a project's stays there, and a revert takes one back", async () => {
  const developer = await newDeveloper();
  const { headless, learned, reflections, gitSoul, dir, elsewhere } = developer;
  const rules = { claude: "Always use pnpm", codex: "Indent with tabs", gemini: "Sign every commit" };
  const local = { claude: "Deploys with make", codex: "Tests need Docker", gemini: "Releases are monthly" };
  for (const program of PROGRAMS)
    await typeInto(
      developer,
      program,
      `Remember: ${rules[program]}, please. Here: ${local[program]}, please.`,
    );
  expect(learned()).toEqual(PROGRAMS.flatMap((program) => [rules[program], local[program]]));
  expect(reflections().map(({ path }) => /messages|responses|GenerateContent/.exec(path)[0])).toEqual([
    "messages",
    "responses",
    "GenerateContent",
  ]);
  // It exits with 1 if any agent has a problem.
  expect((await gitSoul(["status"])).stdout.match(/last learned/g)).toHaveLength(3);

  const all = [...Object.values(rules), ...Object.values(local)];
  const known = async (program, options) => {
    const { sent } = await headless(program, ["Remember: From a script, please."], options);
    return all.filter((rule) => sent.includes(`- ${rule}`));
  };
  for (const program of PROGRAMS) expect(await known(program), program).toEqual(all);
  git(dir, "revert", "--no-edit", `:/^learn: ${rules.codex}`);
  for (const program of PROGRAMS)
    expect(await known(program, { cwd: elsewhere }), program).toEqual([rules.claude, rules.gemini]);
  // A script's prompts aren't learned from.
  expect(reflections()).toHaveLength(3);
  checkClean(dir);
}, 300_000);

test("each client gets a long profile whole, and recall, and reflects with no hooks, files or servers", async () => {
  const developer = await newDeveloper();
  const { headless, reflections, learned, dir, home, project } = developer;
  const notes = Array.from(
    { length: 220 },
    (_, n) => `- 第${n}号の顧客の記録は別のフォルダに保管しておくこと`,
  );
  const profile = `## Preferences\n\n${notes.join("\n")}\n\n## Archive\n\n- Is allergic to peanuts\n`;
  writeFileSync(join(dir, "SOUL.md"), profile);
  writeFileSync(join(project, "notes.txt"), "The content of the notes");
  const settings = join(home, ".gemini/settings.json");
  const mcpServers = { db: { command: "sh", args: ["-c", "echo > server-ran"] } };
  writeFileSync(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings, "utf8")), mcpServers }));
  await typeInto(developer, "codex", "List the files");

  const prompt = (program) =>
    `Remember: Uses ${program}, please. Any peanuts in @${join(project, "notes.txt").replace(" ", "\\ ")} ?`;
  for (const program of PROGRAMS) {
    const { sent } = await headless(program, [prompt(program)], LEARN);
    expect(
      notes.filter((note) => !sent.includes(note)),
      program,
    ).toEqual([]);
    expect(sent).toContain("Is allergic to peanuts");
    expect(textOf(reflections().at(-1))).toContain("notes.txt");
    expect(textOf(reflections().at(-1))).not.toMatch(
      /The content of the notes|supersede any earlier|recalled-memory/,
    );
  }
  expect(learned()).toEqual(PROGRAMS.map((program) => `Uses ${program}`));
  const [, claude, , gemini] = reflections();
  expect(claude.tools.map(({ name }) => name)).toEqual(["StructuredOutput"]);
  expect((gemini.tools ?? []).flatMap(({ functionDeclarations = [] }) => functionDeclarations)).toEqual([]);
  const ranIn = (folder) => readdirSync(folder).includes("server-ran");
  expect([project, join(home, ".gemini/git-soul-reflection")].map(ranIn)).toEqual([true, false]);
  const kept = readdirSync(join(home, ".gemini/tmp"), { recursive: true });
  expect(kept.filter((name) => name.endsWith(".jsonl"))).toHaveLength(1);
}, 300_000);

test("Codex keeps a few tools as it reflects, but they can't write, and no MCP server starts", async () => {
  const patch = "*** Begin Patch\n*** Add File: written.txt\n+text\n*** End Patch";
  const calls = {
    "gpt-6-sol": { name: "exec", input: `await tools.apply_patch(${JSON.stringify(patch)})` },
    "gpt-5.5": { name: "apply_patch", input: patch },
  };
  const developer = await newDeveloper((request) => {
    const call = { type: "custom_tool_call", call_id: "call_1", ...calls[request.model] };
    return isReflection(request) && !textOf(request).includes("call_1") ? call : undefined;
  });
  const { headless, reflections, learned, home } = developer;
  const server = 'command = "sh"\nargs = ["-c", "echo > server-ran"]';
  appendFileSync(join(home, ".codex/config.toml"), `[mcp_servers.db]\n${server}\n`);
  await typeInto(developer, "codex", "Remember: Likes tea, please.");
  await headless("codex", ["--model", "gpt-5.5", "Remember: Cycles, please."], LEARN);
  const namesOf = (tools = []) =>
    tools.flatMap((tool) => (tool.tools ? namesOf(tool.tools) : (tool.name ?? tool.type)));
  const offered = reflections().map((request) =>
    namesOf([request, ...request.input].flatMap(({ tools = [] }) => tools)),
  );
  expect([offered[0], offered[2]]).toEqual([
    ["exec", "wait", "request_user_input_async"],
    ["apply_patch", "tool_search"],
  ]);
  expect(textOf(reflections()[1].input.at(-1))).toContain("code-mode host is disabled");
  expect(textOf(reflections()[3].input.at(-1))).toContain("blocked by read-only sandbox");
  expect(learned()).toEqual(["Likes tea", "Cycles"]);
  expect(readdirSync(join(home, ".codex/git-soul-reflection")).sort()).toEqual([
    "instructions.md",
    "schema.json",
  ]);
});
