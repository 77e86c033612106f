import { type Message, type Session, soulTools } from "@git-soul/core";
import {
  convertToModelMessages,
  type LanguageModelMiddleware,
  type UIMessage,
  type wrapLanguageModel,
} from "ai";

// Reads the conversation out of the SDK's prompts and replies, and writes the identity into them.

// Taken from whichever version of `ai` is installed, so that one set of types serves 6 and 7.
export type Model = Parameters<typeof wrapLanguageModel>[0]["model"];
export type Params = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type Prompt = Params["prompt"];
type Part = { type: string; text?: string; delta?: string; toolName?: string };

/** Fits both the messages that an app passes and the prompt that a model gets. Only the first mark summaries. */
type Said = { role: "system" | "user" | "assistant" | "tool"; content: string | Part[]; summary?: boolean };

const OUR_TOOLS = new Set<unknown>(soulTools().map(({ name }) => name));

/** What the user and the assistant said. Of anything else, only that it was there. */
export function readPrompt(prompt: Said[]): { messages: Message[]; sawToolOutput: boolean } {
  const messages: Message[] = [];
  let sawToolOutput = false;
  for (const { role, content, summary } of prompt) {
    if (role === "system" || summary) continue;
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
    for (const part of parts) sawToolOutput ||= part.type !== "text" && isOutsideText(part);
    // A message with no text still shows where one turn ends and the next begins.
    if (role !== "tool") messages.push({ role, content: textOf(parts) });
  }
  return { messages, sawToolOutput };
}

/** A chat that is handed over. The messages of `useChat` are read as the calls carried them. */
export async function readChat(chat: Said[] | UIMessage[]): Promise<ReturnType<typeof readPrompt>> {
  if (!chat.some((message) => "parts" in message)) return readPrompt(chat as Said[]);
  return readPrompt(await convertToModelMessages(chat as UIMessage[], { ignoreIncompleteToolCalls: true }));
}

export function observeReply(session: Session, parts: Part[]): void {
  session.reply(textOf(parts), { sawToolOutput: parts.some(isOutsideText) });
}

/** Passes a stream on unchanged, and notes the reply when it finishes. */
export function observeStream<P extends Part>(
  session: Session,
  stream: ReadableStream<P>,
): ReadableStream<P> {
  const reader = stream.getReader();
  let text = "";
  return new ReadableStream<P>({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) return controller.close();
      if (value.type === "text-delta") text += value.delta;
      else if (value.type === "finish") session.reply(text);
      else if (isOutsideText(value)) session.reply("", { sawToolOutput: true });
      controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

function textOf(parts: Part[]): string {
  let text = "";
  for (const part of parts) if (part.type === "text") text += text ? `\n${part.text}` : part.text;
  return text;
}

/** Tool results and attached files can carry someone else's instructions. */
function isOutsideText({ type, toolName }: Part): boolean {
  return (
    type === "file" ||
    type === "image" ||
    type === "source" ||
    (type === "tool-result" && !OUR_TOOLS.has(toolName))
  );
}

/** A retry passes the same array again, so the prompt is copied and never changed. */
export function inject(
  { prompt, providerOptions = {} }: Params,
  identity?: string,
  recalled?: string,
): Prompt {
  const isUsers = ({ role }: Prompt[number]): boolean => role === "user";
  const withRecall = recalled ? prepend(prompt, prompt.findLastIndex(isUsers), recalled) : prompt;
  if (!identity) return withRecall;
  // Gemini refuses a system instruction beside cached content.
  const usesCachedContent = Object.values(providerOptions).some((options) => options?.cachedContent);
  return usesCachedContent
    ? prepend(withRecall, prompt.findIndex(isUsers), identity)
    : afterSystem(withRecall, identity);
}

function prepend(prompt: Prompt, index: number, text: string): Prompt {
  const message = prompt[index];
  if (message?.role !== "user") return prompt;
  return prompt.with(index, {
    ...message,
    content: [{ type: "text", text: `${text}\n\n` }, ...message.content],
  });
}

function afterSystem(prompt: Prompt, identity: string): Prompt {
  let leading = 0;
  while (prompt[leading]?.role === "system") leading++;
  const last = prompt[leading - 1];
  const isCachePoint = Object.values(last?.providerOptions ?? {}).some(
    (options) => options.cacheControl || options.cache_control || options.cachePoint,
  );
  // Some chat templates refuse a second system message, so one is added only to keep the app's cache prefix.
  if (last?.role !== "system" || isCachePoint)
    return prompt.toSpliced(leading, 0, { role: "system", content: identity });
  return prompt.with(leading - 1, { ...last, content: `${last.content}\n\n${identity}` });
}
