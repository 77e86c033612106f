import { type Message, type Session, soulTools } from "@git-soul/core";
import { AIMessage, type BaseMessage, HumanMessage, type ModelRequest, SystemMessage } from "langchain";

// Reads the conversation out of LangChain's messages, and writes the identity into a request.

/** Blocks that the model writes itself. Any other kind can carry someone else's instructions. */
const OWN_BLOCKS = ["text", "reasoning", "tool_call", "invalid_tool_call"];
const OUR_TOOLS = new Set<unknown>(soulTools().map(({ name }) => name));

/** What the user and the assistant said. Of anything else, only that it was there. */
export function readMessages(all: BaseMessage[]): { messages: Message[]; sawToolOutput: boolean } {
  // Ids are left out, because LangGraph gives new ones to a history that is sent again.
  const messages = all.flatMap((message): Message[] => {
    const role = message.type === "human" ? "user" : "assistant";
    const isSpoken = (message.type === "human" || message.type === "ai") && !isGenerated(message);
    return isSpoken ? [{ role, content: message.text }] : [];
  });
  return { messages, sawToolOutput: all.some(hasOutsideText) };
}

/** `invoke` also takes plain objects, so apps keep their chats that way. */
export function toLangChain(message: BaseMessage | Message): BaseMessage {
  if ("additional_kwargs" in message) return message;
  const Kind = { user: HumanMessage, assistant: AIMessage }[message.role] ?? SystemMessage;
  return new Kind({ content: message.content });
}

/** With a `responseFormat`, the response is not a message. */
export function observeReply(session: Session, response: unknown): void {
  if (AIMessage.isInstance(response))
    session.reply(response.text, { sawToolOutput: hasOutsideText(response) });
}

/** `summarizationMiddleware` writes its summary as a human message. */
function isGenerated({ additional_kwargs }: BaseMessage): boolean {
  return additional_kwargs.lc_source !== undefined;
}

function hasOutsideText(message: BaseMessage): boolean {
  if (message.type === "tool") return !OUR_TOOLS.has(message.name);
  return isGenerated(message) || message.contentBlocks.some(({ type }) => !OWN_BLOCKS.includes(type));
}

/** Adds the identity after the app's own system prompt, since some providers refuse a second system message. */
export function inject(request: ModelRequest, identity?: string, recalled?: string): Partial<ModelRequest> {
  const isUsers = ({ type }: BaseMessage): boolean => type === "human";
  const messages = prepend(request.messages, request.messages.findLastIndex(isUsers), recalled);
  // Gemini refuses a system instruction beside cached content.
  if (!identity || request.modelSettings?.cachedContent)
    return { messages: prepend(messages, messages.findIndex(isUsers), identity) };

  let leading = 0;
  while (messages[leading]?.type === "system") leading++;
  const last = messages[leading - 1];
  return SystemMessage.isInstance(last)
    ? { messages: messages.with(leading - 1, append(last, identity)) }
    : { messages, systemMessage: append(request.systemMessage, identity) };
}

function prepend(messages: BaseMessage[], index: number, text: string | undefined): BaseMessage[] {
  const message = messages[index];
  if (!message || !text) return messages;
  const { id, name, additional_kwargs, content: old } = message;
  const content =
    typeof old === "string" ? `${text}\n\n${old}` : [{ type: "text", text: `${text}\n\n` }, ...old];
  return messages.with(index, new HumanMessage({ id, name, additional_kwargs, content }));
}

/** Content blocks get one more block, which leaves the app's cache points where they are. */
function append(message: SystemMessage, identity: string): SystemMessage {
  return message.text ? message.concat(`\n\n${identity}`) : new SystemMessage(identity);
}
