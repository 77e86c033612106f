// A streaming chat server with a soul for each user. POST chats, and DELETE removes the user.
//
//   MODEL=qwen3 MODEL_URL=http://localhost:11434/v1 npx tsx examples/chat-server.ts
//   curl localhost:3000 -H 'x-user: u1' -d '{"chat":"c1","messages":[{"role":"user","content":"Hi"}]}'
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { streamText } from "ai";
import { openSouls } from "git-soul";
import { withSoul } from "git-soul/ai-sdk";
import { readChat, serve, userOf } from "./serve.ts";

const { MODEL: id, MODEL_URL: baseURL, API_KEY: apiKey } = process.env;
if (!id) throw new Error("Set MODEL, and MODEL_URL for an OpenAI-compatible server.");
const base = baseURL
  ? createOpenAICompatible({ name: "chat", baseURL, apiKey, supportsStructuredOutputs: true })(id)
  : id;
const souls = await openSouls(process.env.SOULS_DIR ?? ".soul/users", {
  spark: { callsign: "Nova", class: "a helpful assistant" },
});

const server = serve(async (request) => {
  if (request.method === "DELETE") return Response.json(await souls.delete(userOf(request)));
  const { user, chat, messages } = await readChat(request);
  // The same chat id continues the same session, which is learned from after five idle minutes.
  const model = withSoul(base, await souls.get(user), { session: chat });
  return streamText({ model, messages }).toTextStreamResponse();
});

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close(() => souls.close()));
