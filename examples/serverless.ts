// A Next.js route for a platform with no disk and no git binary. Save it as app/api/chat/route.ts.
// It reads MODEL, MODEL_URL and API_KEY for the model, and GIT_URL, GIT_USER and GIT_TOKEN for the git server.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { streamText } from "ai";
import { openSouls } from "git-soul";
import { withSoul } from "git-soul/ai-sdk";
import { memfs } from "memfs";
import { after } from "next/server";

const { MODEL = "openai/gpt-5", MODEL_URL: baseURL, API_KEY: apiKey } = process.env;
const base = baseURL
  ? createOpenAICompatible({ name: "chat", baseURL, apiKey, supportsStructuredOutputs: true })(MODEL)
  : MODEL;

export async function POST(request: Request): Promise<Response> {
  // The header stands in for your own authentication. Never let a real client name its user.
  const user = request.headers.get("x-user");
  if (!user) return new Response("Send an x-user header.\n", { status: 401 });
  const { chat, messages } = Object(await request.json().catch(() => null));
  if (typeof chat !== "string" || !Array.isArray(messages) || !messages.length)
    return new Response('Send { "chat": "an id", "messages": [...] }.\n', { status: 400 });

  // Nothing is kept between requests, so each starts from what the remote has now.
  const souls = await openSouls("/souls", {
    fs: memfs().fs,
    spark: { callsign: "Nova", class: "a helpful assistant" },
    remote: (_userId, key) => ({
      url: `${process.env.GIT_URL}/${key}.git`,
      onAuth: () => ({ username: process.env.GIT_USER, password: process.env.GIT_TOKEN }),
    }),
  });
  const model = withSoul(base, await souls.get(user), { session: chat });
  // No request knows that it is the chat's last, so each learns from its own turn, once the reply has gone.
  // On another platform, give the same promise to its `waitUntil`.
  after(() => model.end().then(() => souls.close()));
  return streamText({ model, messages }).toTextStreamResponse();
}
