// Plays the coding agents' side of the hooks. The lines are as test/integrations sees the real clients write them.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { subjects } from "./git.ts";
import { newMachine } from "./machine.ts";

export const codexItem = (type, text) => ({
  type: "event_msg",
  payload: { type: "item_completed", item: { type, id: randomUUID(), content: [{ text }] } },
});
export const codexTurn = (text, turn_trigger = "user") => [
  { type: "event_msg", payload: { type: "task_started", turn_attribution: { turn_trigger } } },
  { type: "turn_context", payload: { model: "scripted" } },
  codexItem("UserMessage", text),
  codexItem("AgentMessage", "Noted."),
];
export const geminiLine = (text, more) => ({ id: randomUUID(), type: "user", content: [{ text }], ...more });

const CLIENTS = {
  claude: {
    settings: "claude/settings.json",
    exchange: (content) => [
      { type: "user", uuid: randomUUID(), origin: { kind: "human" }, message: { content } },
      { type: "assistant", uuid: randomUUID(), message: { content: "Noted." } },
    ],
  },
  codex: {
    settings: ".codex/hooks.json",
    exchange: (text) => [
      { type: "session_meta", payload: { source: "vscode", model_provider: "local" } },
      ...codexTurn(text),
    ],
  },
  gemini: {
    settings: ".gemini/settings.json",
    promptEvent: "BeforeAgent",
    exchange: (text) => [geminiLine(text), { id: randomUUID(), type: "gemini", content: "Noted." }],
  },
};

/** A machine whose only coding agents are scripted. */
export function newMachineWith(...programs) {
  const machine = newMachine();
  const script = pathToFileURL(join(import.meta.dirname, "scripted-client.mjs"));
  for (const program of programs)
    writeFileSync(join(machine.bin, program), `#!${process.execPath}\nimport("${script}");\n`, {
      mode: 0o755,
    });
  const path = join(machine.home, "calls");
  const calls = () =>
    existsSync(path) ? JSON.parse(`[${readFileSync(path, "utf8").trim().replaceAll("\n", ",")}]`) : [];
  return { ...machine, calls };
}

export function learnedIn(dir) {
  return subjects(dir)
    .flatMap((subject) => /^learn: (.*)/.exec(subject)?.[1] ?? [])
    .reverse();
}

/** A machine with all three, after `git soul setup`. */
export async function newDeveloper(...setupArgs) {
  const machine = newMachineWith(...Object.keys(CLIENTS));
  await machine.gitSoul(["setup", "--yes", ...setupArgs]);
  const dir = join(machine.home, ".soul");
  const chat = (program, cwd = machine.project) => newChat(machine, CLIENTS[program], cwd);
  const converse = async (program, text, cwd) => {
    const { start, type, end } = chat(program, cwd);
    const context = await start();
    type(text);
    await end();
    return context;
  };
  return { ...machine, dir, chat, converse, learned: () => learnedIn(dir) };
}

/** One conversation. Its hooks are the commands that the client's settings hold. */
function newChat({ home, run, settled }, { settings, promptEvent = "UserPromptSubmit", exchange }, cwd) {
  const session = randomUUID();
  const transcript = join(home, "transcripts", session, "chats/chat.jsonl");
  mkdirSync(dirname(transcript), { recursive: true });
  const [notices, typed] = [[], []];

  const fire = async (event, fields, env) => {
    const { hooks } = JSON.parse(readFileSync(join(home, settings), "utf8"));
    const input = JSON.stringify({ session_id: session, transcript_path: transcript, cwd, ...fields });
    const { stdout, stderr } = await run("/bin/sh", ["-c", hooks[event].at(-1).hooks[0].command], {
      input,
      ...env,
    });
    expect(stderr).toBe("");
    const { hookSpecificOutput, systemMessage } = JSON.parse(stdout || "{}");
    if (hookSpecificOutput) expect(hookSpecificOutput.hookEventName).toBe(event);
    if (systemMessage) notices.push(systemMessage);
    return hookSpecificOutput?.additionalContext ?? "";
  };
  const write = (...lines) =>
    appendFileSync(transcript, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  /** Gemini CLI logs what is entered at its prompt. */
  const log = (...texts) => {
    typed.push(...texts.map((message) => ({ message })));
    writeFileSync(join(transcript, "../../logs.json"), JSON.stringify(typed));
  };
  return {
    notices,
    fire,
    write,
    log,
    start: (env) => fire("SessionStart", {}, env).finally(settled),
    prompt: (prompt, env) => fire(promptEvent, { prompt }, env),
    end: (env) => fire("SessionEnd", {}, env).finally(settled),
    type(text) {
      log(text);
      write(...exchange(text));
    },
  };
}
