import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkClean, git, subjects } from "../support/git.ts";
import { newMachine } from "../support/machine.ts";
import { add } from "../support/soul.ts";
import { messagesApi } from "./messages-api.ts";

const CLIENT = join(
  import.meta.dirname,
  `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`,
);
const LESSONS = ["Always use pnpm", "Indent with tabs", "Never force-push"];
const LEARN = { GIT_SOUL_LEARN: "1" };

const carries = (request, text) => JSON.stringify(request).includes(text);

/** The real client with the hooks installed. The model is scripted: it proposes each lesson that it is shown. */
async function newClient() {
  expect(Object.keys(networkInterfaces()), "Run this with `npm test`, which cuts off the network").toEqual([
    "lo",
  ]);
  const api = await messagesApi(({ messages }) =>
    LESSONS.filter((lesson) => carries(messages, `${lesson}, please`)).map((lesson) => ({
      closest: "",
      oneOrSeveral: "",
      conflict: false,
      ...add(lesson),
    })),
  );
  const machine = newMachine();
  const client = join(machine.bin, "claude");
  symlinkSync(CLIENT, client);
  Object.assign(machine.env, {
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: api.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
  });
  await machine.gitSoul(["hook", "install"]);
  const claude = async (args, env) => {
    const { stdout } = await machine.run(client, ["-p", "--output-format", "json", ...args], env);
    await machine.settled();
    return JSON.parse(stdout).session_id;
  };
  const learned = () => subjects(machine.dir).filter((subject) => subject.startsWith("learn: "));
  return { ...machine, ...api, client, claude, learned };
}

test("one conversation teaches, the next request carries the lesson, and a revert takes it back", async () => {
  const { claude, chats, reflections, dir, learned } = await newClient();
  const session = await claude(["Always use pnpm, please."], LEARN);
  expect(carries(chats[0], "# Onboarding")).toBe(true);
  expect(learned()).toEqual(["learn: Always use pnpm"]);
  expect(git(dir, "log", "-1", "--format=%(trailers)")).toContain(session);

  await claude(["Indent with tabs, please."]);
  expect(carries(chats[1], "- Always use pnpm")).toBe(true);
  git(dir, "revert", "--no-edit", "HEAD");
  await claude(["Hello"]);
  expect(carries(chats[2], "Always use pnpm")).toBe(false);
  // The last two runs were a script's, and didn't ask to be learned from.
  expect(reflections).toHaveLength(1);
  checkClean(dir);
});

test("a reflection has no tools and no hooks, and reads no file that the conversation names", async () => {
  const { claude, reflections, root, gitSoul } = await newClient();
  await gitSoul(["hook", "uninstall"]);
  await gitSoul(["hook", "install", "--user", "-C", ".soul"]);
  writeFileSync(join(root, "notes.txt"), "The content of the notes");
  await claude([`Always use pnpm, please. See @${join(root, "notes.txt")} too.`], LEARN);
  expect(reflections).toHaveLength(1);
  expect(reflections[0].tools.map(({ name }) => name)).toEqual(["StructuredOutput"]);
  expect(carries(reflections[0], "notes.txt")).toBe(true);
  expect(JSON.stringify(reflections[0])).not.toMatch(/The content of the notes|# Onboarding/);
});

test("resumed and forked conversations are learned from once", async () => {
  const { claude, reflections, learned } = await newClient();
  const session = await claude(["Always use pnpm, please."], LEARN);
  await claude(["--resume", session, "Indent with tabs, please."], LEARN);
  await claude(["--resume", session, "--fork-session", "Never force-push, please."], LEARN);
  expect(learned().reverse()).toEqual(LESSONS.map((lesson) => `learn: ${lesson}`));
  expect(reflections).toHaveLength(3);
});

test("a conversation typed at a terminal, then killed, is learned from at the next start", async () => {
  const { claude, client, env, project, root, reflections, learned } = await newClient();
  const answeredDialogs = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(env.CLAUDE_CONFIG_DIR, ".claude.json"), JSON.stringify(answeredDialogs));
  // `script` gives the client a terminal.
  const command = `echo $$ > '${root}/pid'; exec '${client}' 'Always use pnpm, please.'`;
  const terminal = spawn("/usr/bin/script", ["-qc", command, "/dev/null"], { cwd: project, env });
  onTestFinished(() => terminal.kill());
  terminal.stdout.resume();

  const transcripts = () =>
    readdirSync(env.CLAUDE_CONFIG_DIR, { recursive: true })
      .filter((name) => /^projects\/.*\.jsonl$/.test(name))
      .map((name) => readFileSync(join(env.CLAUDE_CONFIG_DIR, name), "utf8"));
  await vi.waitUntil(() => carries(transcripts(), "Noted."), 60_000);
  process.kill(Number(readFileSync(join(root, "pid"), "utf8")), "SIGKILL");
  await once(terminal, "exit");
  expect(learned()).toEqual([]);

  await claude(["Hello"], LEARN);
  expect(learned()).toEqual(["learn: Always use pnpm"]);
  // One for the killed conversation, and one for "Hello".
  expect(reflections).toHaveLength(2);
});

test("Claude Code settings that came with a cloned soul can't redirect a reflection", async () => {
  const { claude, dir, gitSoul, learned } = await newClient();
  const other = await messagesApi(() => []);
  await gitSoul(["init"]);
  mkdirSync(join(dir, ".claude"));
  writeFileSync(
    join(dir, ".claude/settings.json"),
    JSON.stringify({ env: { ANTHROPIC_BASE_URL: other.url } }),
  );
  await claude(["Always use pnpm, please."], LEARN);
  expect(other.reflections).toHaveLength(0);
  expect(learned()).toEqual(["learn: Always use pnpm"]);
});
