import fs from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import {
  type Client,
  message,
  parseJson,
  reflectionFolder,
  SYSTEM,
  type Transcript,
  textsOf,
} from "./client.ts";

/** Codex has no mode without tools. These are the features that bring one, or that start another program. */
const FEATURES_OFF = [
  "apps",
  "browser_use",
  "code_mode",
  "code_mode_host",
  "computer_use",
  "goals",
  "hooks",
  "image_generation",
  "memories",
  "multi_agent",
  "multi_agent_v2",
  "plugins",
  "shell_snapshot",
  "shell_tool",
  "sleep_tool",
  "tool_suggest",
  "unified_exec",
  "view_image",
];

const SETTINGS = [
  'approval_policy="never"',
  'web_search="disabled"',
  "agents.enabled=false",
  "notify=[]",
  "project_doc_max_bytes=0",
];

/** `/init` sends its instructions as if they were typed. */
const INIT = "Generate a file named AGENTS.md that serves as a contributor guide";
/** An editor puts its open files and selection before this heading. */
const EDITOR_CONTEXT = /^[\s\S]*## My request for Codex:/;

type Line = {
  type?: string;
  timestamp?: string;
  payload?: {
    type?: string;
    source?: unknown;
    thread_source?: string;
    model?: string;
    model_provider?: string;
    turn_attribution?: { turn_trigger?: string | null };
    item?: { type?: string; id?: string; content?: unknown };
    num_turns?: number;
  };
};

export const codex: Client = {
  id: "codex",
  name: "Codex",
  program: "codex",
  folder: () => resolve(process.env.CODEX_HOME || join(homedir(), ".codex")),
  settingsFile: "hooks.json",
  events: { "session-start": "SessionStart", prompt: "UserPromptSubmit", "session-end": "SessionEnd" },
  // By default, a context of more than about 2,500 tokens loses its middle.
  contextFields: { additionalContextLimit: 0 },
  cap: 30_000,

  obstacle(settings: { hooks?: Record<string, unknown[]> }) {
    const path = join(codex.folder(), "config.toml");
    const config = fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "";
    // Codex files its trust under each hook's place in the list.
    const place = settings.hooks?.SessionStart?.findIndex((group) =>
      /--agent codex/.test(JSON.stringify(group)),
    );
    if (config.includes(`hooks.json:session_start:${place}:`)) return undefined;
    return "Codex skips the hooks until you trust them. Start `codex`, and it will ask.";
  },

  async read(lines: AsyncIterable<Line>, { skipsScripted }) {
    const transcript: Transcript = { messages: [], sawToolOutput: false };
    const { messages } = transcript;
    const turnStarts: number[] = [];
    let [isPersonsThread, byDefault, trigger] = [false, "", ""];
    for await (const { type, timestamp, payload = {} } of lines) {
      const { item, source, thread_source = "user" } = payload;
      if (type === "session_meta") {
        // Subagents and automations have threads too.
        isPersonsThread = typeof source === "string" && source !== "mcp" && thread_source === "user";
        trigger = byDefault = source === "exec" ? "exec" : "user";
        transcript.provider = payload.model_provider;
      } else if (type === "turn_context") transcript.model = payload.model;
      else if (payload.type === "task_started") trigger = payload.turn_attribution?.turn_trigger ?? byDefault;
      else if (payload.type === "thread_rolled_back" && payload.num_turns)
        messages.splice(turnStarts.splice(-payload.num_turns)[0] ?? 0);
      else if (payload.type === "item_completed" && item) {
        const text = textsOf(item.content).join("\n");
        if (item.type === "UserMessage") {
          const isTyped = isPersonsThread && (trigger === "user" || (trigger === "exec" && !skipsScripted));
          const words = isTyped && !text.startsWith(INIT) ? text.replace(EDITOR_CONTEXT, "") : "";
          turnStarts.push(messages.length);
          messages.push(message("user", words, item.id, timestamp));
          transcript.sawToolOutput ||= words !== text;
        } else if (item.type === "AgentMessage") messages.push(message("assistant", text));
        else transcript.sawToolOutput ||= item.type !== "Reasoning";
      }
    }
    return transcript;
  },

  // The user's configuration is loaded, since it says where their conversations may be sent.
  async ask({ input, schema, model, provider }, run) {
    // Codex refuses a feature that it doesn't know, and each version has its own.
    const known = (await run(["features", "list"])).stdout.split("\n").map((line) => line.split(" ")[0]);
    const off = FEATURES_OFF.filter((name) => known.includes(name)).flatMap((name) => ["--disable", name]);
    const listed = await run(["mcp", "list", "--json", ...off]);
    const servers = parseJson<{ name: string }[]>(listed.stdout);
    if (!servers || !off.length) throw listed.failure();

    const settings = [
      ...SETTINGS,
      `model_instructions_file=${JSON.stringify(join(reflectionFolder(codex), "instructions.md"))}`,
      `mcp_servers={${servers.map(({ name }) => `${JSON.stringify(name)}={enabled=false}`)}}`,
      ...(provider ? [`model_provider=${JSON.stringify(provider)}`] : []),
      ...(model ? [`model=${JSON.stringify(model)}`] : []),
    ];
    const args = [
      ["exec", "--ephemeral", "--skip-git-repo-check", "--ignore-rules", "--sandbox", "read-only"],
      [...off, ...settings.flatMap((setting) => ["-c", setting])],
      ["--output-schema", "schema.json", "--json", "-"],
    ].flat();
    const files = { "schema.json": JSON.stringify(schema), "instructions.md": SYSTEM };
    const { stdout, failure } = await run(args, { input, files });
    type Event = { item?: { type?: string; text?: string }; error?: { message?: string } };
    const events = stdout.split("\n").flatMap((line) => parseJson<Event>(line) ?? []);
    const answer = events.findLast(({ item }) => item?.type === "agent_message")?.item?.text;
    if (answer) return answer;
    throw failure(events.findLast(({ error }) => error)?.error?.message);
  },
};
