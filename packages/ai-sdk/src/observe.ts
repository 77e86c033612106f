import { type Message, SAVE_IDENTITY, type Session } from "@git-soul/core";

type Part = { type: string; text?: string; delta?: string; toolName?: string };

/** Fits both the messages that an app passes and the prompt that a model gets. */
type Said = { role: "system" | "user" | "assistant" | "tool"; content: string | Part[] };

/** Records what the user and the assistant said. Of anything else, only that it was there. */
export function observePrompt(session: Session, prompt: Said[], model?: string): void {
  const messages: Message[] = [];
  let sawToolOutput = false;
  for (const message of prompt) {
    if (message.role === "system") continue;
    const parts =
      typeof message.content === "string" ? [{ type: "text", text: message.content }] : message.content;
    sawToolOutput ||= parts.some(isOutsideText);
    const content = textOf(parts);
    if (content && message.role !== "tool") messages.push({ role: message.role, content });
  }
  session.record(messages, { model, sawToolOutput });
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
    (type === "tool-result" && toolName !== SAVE_IDENTITY.name)
  );
}
