// A route handler for a platform with no disk and no git binary. serverless-local.ts runs it on your machine.
import { streamText } from "ai";
import { openSouls } from "git-soul";
import { withSoul } from "git-soul/ai-sdk";
import { memfs } from "memfs";
import { readChat } from "./serve.ts";
import { modelFromEnv } from "./server-model.ts";

/** The platform's way to keep an instance alive after its response. */
type Context = { waitUntil(work: Promise<unknown>): void };

export async function POST(request: Request, { waitUntil }: Context): Promise<Response> {
  const { user, chat, messages } = await readChat(request);
  // Nothing is kept between requests, so each starts from what the remote has now.
  const souls = await openSouls("/souls", {
    fs: memfs().fs,
    spark: { callsign: "Nova", class: "a helpful assistant" },
    remote: (_userId, key) => ({
      url: `${process.env.GIT_URL}/${key}.git`,
      onAuth: () => ({ username: process.env.GIT_USER, password: process.env.GIT_TOKEN }),
    }),
  });
  // No request knows that it is the chat's last, so each learns from its own newest turn.
  const model = withSoul(modelFromEnv(), await souls.get(user), { session: chat, learn: "newest" });
  const result = streamText({ model, messages });
  waitUntil(model.end().then(() => souls.close()));
  return result.toTextStreamResponse();
}
