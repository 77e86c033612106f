import {
  convertToModelMessages,
  createUIMessageStreamResponse,
  safeValidateUIMessages,
  stepCountIs,
  streamText,
  toUIMessageStream,
} from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { currentUser } from "@/lib/auth";
import { chooseModel } from "@/lib/model";
import { currentSoul } from "@/lib/souls";

export async function POST(request: Request): Promise<Response> {
  if (!(await currentUser())) return new Response("You are signed out. Reload the page.", { status: 401 });
  const { id, messages, temporary } = (await request.json().catch(() => null)) ?? {};
  const chat = await safeValidateUIMessages({ messages });
  if (typeof id !== "string" || !chat.success || chat.data.some(({ role }) => role === "system"))
    return new Response("Send a chat's id and its messages.", { status: 400 });

  const { model: base, extract } = chooseModel();
  const model = withSoul(base, await currentSoul(), {
    // With these two, an edited message takes back what the old one taught.
    session: id,
    wholeHistory: true,
    learn: !temporary,
    idleMs: Number(process.env.IDLE_SECONDS) * 1000,
    extract,
  });
  const { stream } = streamText({
    model,
    messages: await convertToModelMessages(chat.data, { ignoreIncompleteToolCalls: true }),
    tools: model.tools,
    stopWhen: stepCountIs(5),
    abortSignal: request.signal,
  });
  const onError = () => "The model didn't answer. The server's log says why.";
  return createUIMessageStreamResponse({ stream: toUIMessageStream({ stream, onError }) });
}
