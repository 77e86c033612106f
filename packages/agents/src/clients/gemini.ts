import fs from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Message } from "@git-soul/core";
import {
  type Client,
  message,
  parseJson,
  reflectionFolder,
  SYSTEM,
  type Transcript,
  textsOf,
} from "./client.ts";

/** For the folder that a reflection runs in. */
const ISOLATED = {
  tools: { core: [] },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  // It takes a long list of similar changes for a loop, and stops.
  model: { disableLoopDetection: true },
};

/** What Gemini CLI writes in the user's name. */
const GENERATED = /^(?:<session_context>|<state_snapshot>|I ran the following shell command|System: |\/)/;
const HOOK_CONTEXT = /<hook_context>[\s\S]*?<\/hook_context>/g;
const ATTACHED = /\n--- Content from referenced files ---[\s\S]*/;

type Line = {
  id?: string;
  type?: string;
  timestamp?: string;
  content?: unknown;
  /** The prompt as it was before files and commands were expanded. */
  displayContent?: unknown;
  model?: string;
  toolCalls?: unknown[];
  $rewindTo?: string;
};

export const gemini: Client = {
  id: "gemini",
  name: "Gemini CLI",
  program: "gemini",
  folder: () => resolve(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
  settingsFile: "settings.json",
  allowsComments: true,
  events: { "session-start": "SessionStart", prompt: "BeforeAgent", "session-end": "SessionEnd" },
  cap: 30_000,

  typedPart: (prompt) => prompt.replace(HOOK_CONTEXT, "").replace(ATTACHED, ""),

  obstacle: ({ hooksConfig }: { hooksConfig?: { enabled?: unknown } }) =>
    hooksConfig?.enabled === false
      ? "Gemini CLI runs no hooks while hooksConfig.enabled is false in its settings."
      : undefined,

  async read(lines: AsyncIterable<Line>, { path, skipsScripted }) {
    const transcript: Transcript = { messages: [], sawToolOutput: false };
    const typed = skipsScripted ? typedAtThePrompt(path) : undefined;
    // A message is written again, whole, each time that it changes.
    const messages = new Map<string, Message>();
    for await (const { id, type, timestamp, content, displayContent, model, toolCalls, $rewindTo } of lines) {
      if ($rewindTo) {
        const ids = [...messages.keys()];
        for (const gone of ids.slice(Math.max(0, ids.indexOf($rewindTo)))) messages.delete(gone);
      } else if (id && type === "user") {
        const [first = ""] = textsOf(displayContent ?? content);
        const text = first.replace(HOOK_CONTEXT, "").trim();
        const isTyped = !GENERATED.test(text) && (typed?.has(text) ?? true);
        messages.set(id, message("user", isTyped ? text : "", id, timestamp));
        const sent = textsOf(content).join("").replace(HOOK_CONTEXT, "").trim();
        transcript.sawToolOutput ||= sent !== (isTyped ? text : "") && !sent.startsWith("<session_context>");
      } else if (id) {
        messages.set(id, message("assistant", type === "gemini" ? textsOf(content).join("") : ""));
        transcript.model = model ?? transcript.model;
        transcript.sawToolOutput ||= Boolean(toolCalls?.length);
      }
    }
    return { ...transcript, messages: [...messages.values()] };
  },

  async ask({ input, schema, model }, run) {
    const args = ["--output-format", "json", "--extensions", "none", "--allowed-mcp-server-names", "none"];
    const { stdout, failure } = await run([...args, ...(model ? [`--model=${model}`] : [])], {
      // It has no option for a schema.
      input: `${input}\n\nAnswer with JSON alone, to this schema: ${JSON.stringify(schema)}`,
      env: {
        GEMINI_SYSTEM_MD: "instructions.md",
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
      files: { "instructions.md": SYSTEM, ".gemini/settings.json": JSON.stringify(ISOLATED) },
    }).finally(deleteReflections);
    const { response, error } = parseJson<{ response?: string; error?: { message?: string } }>(stdout) ?? {};
    if (response) return response;
    throw failure(error?.message);
  },
};

/** Beside its chats, Gemini CLI logs what is entered at its prompt. Scripts and tools leave nothing there. */
function typedAtThePrompt(transcript: string): Set<string> {
  const path = join(dirname(transcript), "../logs.json");
  const log = fs.existsSync(path) && parseJson<{ message?: string }[]>(fs.readFileSync(path, "utf8"));
  return new Set(Array.isArray(log) ? log.map((entry) => String(entry?.message).trim()) : []);
}

/** It always keeps a transcript, under the name of the folder that it ran in. This one holds the profile. */
function deleteReflections(): void {
  const chats = join(gemini.folder(), "tmp", basename(reflectionFolder(gemini)), "chats");
  fs.rmSync(chats, { recursive: true, force: true });
}
