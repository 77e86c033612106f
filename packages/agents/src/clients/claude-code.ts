import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Message } from "@git-soul/core";
import { type Client, message, parseJson, SYSTEM, type Transcript, textsOf } from "./client.ts";

/** No tools, hooks, plugins, MCP servers, commands or project settings, and no transcript to be learned from in turn. */
const ISOLATED = [
  ["--safe-mode"],
  ["--tools", ""],
  ["--strict-mcp-config"],
  ["--disable-slash-commands"],
  ["--no-session-persistence"],
  ["--setting-sources", "user"],
].flat();

/** What Claude Code and editors write in the user's name, without a flag to say so. */
const GENERATED = /^\s*<(?:command-|local-command-|bash-|task-notification|system-reminder|ide_)/;

type Origin = { kind?: string };

type Line = {
  type?: string;
  uuid?: string;
  parentUuid?: string | null;
  timestamp?: string;
  origin?: Origin;
  promptSource?: string;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isSidechain?: boolean;
  isApiErrorMessage?: boolean;
  /** Typed when refusing a tool call. */
  userFeedback?: unknown;
  attachment?: { type?: string; origin?: Origin; prompt?: unknown };
  message?: { model?: string; content?: unknown };
};

/** A message, with all that came before it on its branch. */
type Link = { said: Message; previous?: Link };

export const claudeCode: Client = {
  id: "claude-code",
  name: "Claude Code",
  program: "claude",
  folder: () => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude")),
  settingsFile: "settings.json",
  events: { "session-start": "SessionStart", prompt: "UserPromptSubmit", "session-end": "SessionEnd" },
  cap: 10_000,
  attendedVariable: "CLAUDE_CODE_SESSION_ATTENDED",

  obstacle: ({ disableAllHooks }: { disableAllHooks?: unknown }) =>
    disableAllHooks
      ? "Claude Code runs no hooks until you remove disableAllHooks from its settings."
      : undefined,

  // Lines form a tree. A rewound prompt stays in the file, and the next one branches off before it.
  async read(lines: AsyncIterable<Line>, { skipsScripted }) {
    const transcript: Transcript = { messages: [], sawToolOutput: false };
    const branches = new Map<string | null | undefined, Link | undefined>();
    let last: Link | undefined;
    for await (const line of lines) {
      const { type, uuid, parentUuid, message: { model, content } = {} } = line;
      if (line.isSidechain || (uuid && branches.has(uuid))) continue;
      const parts = [content].flat() as ({ type?: string } | null)[];
      // Calls that run in parallel branch too, and a compaction starts a new root. Neither takes anything back.
      const carriesOn =
        type === "assistant" ||
        line.isCompactSummary ||
        (type === "system" && !parentUuid) ||
        parts.some((part) => part?.type === "tool_result") ||
        (parentUuid !== null && !branches.has(parentUuid));
      let branch = carriesOn ? last : branches.get(parentUuid);

      const all = type === "assistant" ? replyIn(line) : typedIn(line, skipsScripted);
      const words =
        type === "assistant" ? all : all.filter((text) => !GENERATED.test(text)).map(withoutPastes);
      const said = message(type === "assistant" ? type : "user", words.join("\n"), uuid, line.timestamp);
      if (said.content) branch = { said, previous: type === "attachment" ? last : branch };
      if (said.content || type === "user") last = branch;
      if (uuid) branches.set(uuid, branch);

      // Claude Code's own stand-in replies name the model "<synthetic>".
      if (type === "assistant" && !model?.startsWith("<")) transcript.model = model;
      transcript.sawToolOutput ||=
        line.attachment?.type === "file" ||
        (type === "user" && (words.length < parts.length || words.join() !== textsOf(content).join()));
    }
    for (let link = last; link; link = link.previous) transcript.messages.push(link.said);
    transcript.messages.reverse();
    return transcript;
  },

  async ask({ input, schema }, run) {
    const args = [
      ["-p", ...ISOLATED],
      ["--model", process.env.GIT_SOUL_MODEL || "haiku"],
      ["--system-prompt", SYSTEM],
      ["--output-format", "json"],
      ["--json-schema", JSON.stringify(schema)],
    ].flat();
    const { stdout, failure } = await run(args, { input, env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" } });
    type Reply = { is_error?: boolean; result?: string; structured_output?: unknown };
    // With `verbose` in the user's settings, the output is a list of events that ends in the result.
    const { is_error, result = "", structured_output } = [parseJson<Reply>(stdout)].flat().at(-1) ?? {};
    // `subtype` is "success" even when the login has failed.
    if (!is_error && structured_output) return structured_output;
    const fix = /logged in/i.test(result)
      ? " (hooks aren't given CLAUDE_CODE_OAUTH_TOKEN, so log in with /login)"
      : "";
    throw failure(is_error ? result + fix : undefined);
  },
};

function replyIn({ message, isApiErrorMessage }: Line): string[] {
  return isApiErrorMessage ? [] : textsOf(message?.content);
}

function typedIn(line: Line, skipsScripted: boolean): string[] {
  const { type, attachment, origin, promptSource, userFeedback } = line;
  // Typed while Claude was working.
  if (attachment?.type === "queued_command" && attachment.origin?.kind === "human")
    return textsOf(attachment.prompt);
  if (type !== "user" || line.isMeta || line.isCompactSummary) return [];
  if (typeof userFeedback === "string") return [userFeedback];
  const isPrompt = origin ? origin.kind === "human" : promptSource === "sdk" && !skipsScripted;
  return isPrompt ? textsOf(line.message?.content) : [];
}

/** A paste ends at the tag that repeats its id. If there is none, all the rest may be pasted. */
function withoutPastes(text: string): string {
  return text.replace(
    /<pasted_content( [^<>]*)?>(?:[\s\S]*?<\/pasted_content\1>|[\s\S]*<\/pasted_content>|[\s\S]*)/g,
    "",
  );
}
