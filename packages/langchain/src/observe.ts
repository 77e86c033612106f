import { type Message, SAVE_IDENTITY, type Session } from "@git-soul/core";
import { AIMessage, type BaseMessage } from "langchain";

/** Blocks that the model writes itself. Any other kind can carry someone else's instructions. */
const OWN_BLOCKS = ["text", "reasoning", "tool_call", "invalid_tool_call"];

/** Records what the user and the assistant said. Of anything else, only that it was there. */
export function observeMessages(session: Session, messages: BaseMessage[], model?: string): void {
  // Ids are left out, because LangGraph gives new ones to a history that is sent again.
  const turns = messages.flatMap((message): Message[] => {
    const role = message.type === "human" ? "user" : "assistant";
    const isSpoken = (message.type === "human" || message.type === "ai") && !isGenerated(message);
    return isSpoken && message.text ? [{ role, content: message.text }] : [];
  });
  session.record(turns, { model, sawToolOutput: messages.some(hasOutsideText) });
}

/** With a `responseFormat`, the response is not a message. */
export function observeReply(session: Session, response: unknown): void {
  if (AIMessage.isInstance(response))
    session.reply(response.text, { sawToolOutput: hasOutsideText(response) });
}

/** LangChain has no standard field for a model's id. */
export function nameOf(model: object): string | undefined {
  const fields = model as { model?: unknown; modelName?: unknown; _defaultConfig?: { model?: unknown } };
  return [fields.model, fields.modelName, fields._defaultConfig?.model].find(
    (name) => typeof name === "string",
  );
}

/** `summarizationMiddleware` writes its summary as a human message. */
function isGenerated({ additional_kwargs }: BaseMessage): boolean {
  return additional_kwargs.lc_source !== undefined;
}

function hasOutsideText(message: BaseMessage): boolean {
  if (message.type === "tool") return message.name !== SAVE_IDENTITY.name;
  return isGenerated(message) || message.contentBlocks.some(({ type }) => !OWN_BLOCKS.includes(type));
}
