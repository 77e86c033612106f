// A soul over MCP. The build puts the SDK into this module's chunk, which only `git soul mcp` loads.

import { randomUUID } from "node:crypto";
import { type Session, type Soul, soulTools, type ToolName } from "@git-soul/core";
import { appliesTo, matchEntries, oneLine } from "@git-soul/core/internal";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  fromJsonSchema,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** `syncs` keeps the soul in step with its `origin`, in the background. */
export type ServerOptions = { version: string; project?: string; syncs: boolean };

type Input = { text?: string; section?: string; query?: string };
type Served = ServerOptions & { soul: Soul; session: Session; sync(unlessWithinMs?: number): void };

const FRESH_FOR_MS = 5 * 60_000;
const LONGEST_ASKED = 1000;
const PROFILE_URI = "soul://profile";
/** Many clients drop a server's instructions, and none reads a resource unasked. Tools reach the model. */
const PROFILE_BY_SEARCH =
  "With an empty query it returns your profile: read that when a conversation starts.";
/** Some clients pass on only the first 250 characters of the instructions. */
const INTRODUCTION =
  "This is your lasting memory of the user. Call search_memory when an earlier fact, preference or rule may matter, and save_memory or remove_memory when the user asks you to remember or forget something.";

/** Serves until the client closes the input. */
export async function serve(soul: Soul, options: ServerOptions): Promise<void> {
  const ended = new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  // A server can't tell one conversation from the next, so all of its changes have one session id.
  const session = soul.session({ session: `mcp-${randomUUID().slice(-8)}`, project: options.project });
  let syncing: Promise<unknown> = Promise.resolve();
  let syncedAt = 0;
  const sync = (unlessWithinMs = 0): void => {
    if (!options.syncs || Date.now() - syncedAt < unlessWithinMs) return;
    syncedAt = Date.now();
    syncing = syncing.then(() => soul.sync()).catch(soul.warn);
  };
  const connection = serveStdio(() => createServer({ ...options, soul, session, sync }), {
    onerror: soul.warn,
  });
  sync();
  await ended;
  await connection.close();
  await syncing;
}

async function createServer(served: Served): Promise<McpServer> {
  const { soul, session, version, project, sync } = served;
  const profile = (): Promise<string> => soul.prompt({ project });
  const instructions = `${INTRODUCTION}\n\n${await profile()}`.trim();
  const server = new McpServer({ name: "git-soul", version }, { instructions });

  const about = { title: "Profile", description: "Who you are, and what you remember about the user." };
  const mimeType = "text/markdown";
  server.registerResource("profile", PROFILE_URI, { ...about, mimeType }, async () => ({
    contents: [{ uri: PROFILE_URI, mimeType, text: await profile() }],
  }));
  server.registerPrompt("profile", about, async () => ({
    messages: [{ role: "user", content: { type: "text", text: await profile() } }],
  }));

  for (const { name, description, schema } of soulTools({ onboarding: false })) {
    const isSearch = name === "search_memory";
    const config = {
      description: isSearch ? `${description} ${PROFILE_BY_SEARCH}` : description,
      inputSchema: fromJsonSchema<Input>(schema),
      annotations: {
        readOnlyHint: isSearch,
        destructiveHint: name === "remove_memory",
        openWorldHint: false,
      },
    };
    server.registerTool(name, config, async (input, context) => {
      if (!isSearch) return write(served, name, input, canAsk(server, context) ? context : undefined);
      sync(FRESH_FOR_MS);
      if (input.query?.trim()) return reply(await session.runTool(name, input));
      return reply((await profile()) || "Nothing is remembered yet.");
    });
  }
  return server;
}

/** `asking` is the request through which the user can be asked. Without it, the change becomes a proposal. */
async function write(
  { soul, session, project, sync }: Served,
  name: ToolName,
  input: Input,
  asking?: ServerContext,
): Promise<CallToolResult | InputRequiredResult> {
  const isRemoval = name === "remove_memory";
  // The user is shown the whole entry, even if the model named it by one word.
  const text = isRemoval ? await onlyMatch(soul, input.text ?? "", project) : input.text;
  if (text === undefined)
    return reply("Not removed. No single entry matches. Search, and give the whole text of one.");
  // A server never sees the user's words, so it can't check `evidence`. History mustn't quote it as theirs.
  const run = async (consent: "confirmed" | "unconfirmed"): Promise<CallToolResult> =>
    reply(await session.runTool(name, { ...input, text, evidence: "" }, consent).finally(sync));
  // The guards refuse these two whatever the answer, so nobody is troubled with the question.
  const isMoot = !isRemoval && (text.length > LONGEST_ASKED || (await isInPrompt(soul, text, project)));
  if (!asking || isMoot) return run("unconfirmed");

  const question = isRemoval ? "Remove this from memory?" : `Remember this${placeOf(input, project)}?`;
  const message = `${question}\n\n${oneLine(text)}`;
  const answer = inputResponse(asking.mcpReq.inputResponses, "consent");
  if (answer.kind !== "elicit" || asking.mcpReq.requestState() !== message) return ask(message);
  if (answer.action === "decline" || answer.content?.confirm === false)
    return reply("Nothing was changed: the user declined.");
  // A dismissed question is neither a yes nor a no.
  return run(answer.action === "accept" && answer.content?.confirm === true ? "confirmed" : "unconfirmed");
}

/** The 2026 protocol declares capabilities with each request, and earlier ones once. */
function canAsk(server: McpServer, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities> | undefined;
  const { elicitation } =
    envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities() ?? {};
  return Boolean(elicitation && (elicitation.form || !elicitation.url));
}

/** The question comes back as the request's state, so a yes counts only for the text that it was given to. */
function ask(message: string): InputRequiredResult {
  const confirm = { type: "boolean", title: "Yes, do it", default: true } as const;
  const consent = inputRequired.elicit({
    message,
    requestedSchema: { type: "object", properties: { confirm }, required: ["confirm"] },
  });
  return inputRequired({ inputRequests: { consent }, requestState: message });
}

async function onlyMatch(soul: Soul, words: string, project?: string): Promise<string | undefined> {
  const entries = (await soul.entries()).filter((entry) => appliesTo(entry, project));
  const matches = matchEntries(entries, words);
  return matches.length === 1 ? matches[0]?.text : undefined;
}

async function isInPrompt(soul: Soul, text: string, project?: string): Promise<boolean> {
  const entries = await soul.entries();
  return entries.some(
    (entry) => entry.text === text && entry.section !== "Archive" && appliesTo(entry, project),
  );
}

function placeOf({ section = "" }: Input, project?: string): string {
  if (/^project(:|$)/i.test(section)) return project ? ` for the project ${oneLine(project)}` : "";
  return section && ` under "${oneLine(section)}"`;
}

function reply(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}
