import { type ModelRequest, SystemMessage } from "langchain";

type Prompt = Pick<ModelRequest, "systemMessage" | "messages">;

/** Adds the identity after the app's own system prompt, since some providers refuse a second system message. */
export function inject({ systemMessage, messages }: Prompt, identity: string): Partial<Prompt> {
  let leading = 0;
  while (messages[leading]?.type === "system") leading++;
  const last = messages[leading - 1];
  return SystemMessage.isInstance(last)
    ? { messages: messages.with(leading - 1, append(last, identity)) }
    : { systemMessage: append(systemMessage, identity) };
}

/** Content blocks get one more block, which leaves the app's cache points where they are. */
function append(message: SystemMessage, identity: string): SystemMessage {
  return message.text ? message.concat(`\n\n${identity}`) : new SystemMessage(identity);
}
