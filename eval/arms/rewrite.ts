import { generateText } from "ai";
import { type Arm, chatModel, type Setup } from "./arm.ts";

const SYSTEM = `You maintain a Markdown profile of a user, which their assistant reads before every conversation.
You are given the current profile and a new conversation. Reply with the complete updated profile and nothing else.

- Add what the user said that will still matter in later conversations: goals, preferences, standing instructions, \
communication style and boundaries. Write one short list item for each, keeping exact names and values.
- When the user changes or withdraws something, replace or delete the old item.
- Copy every other item unchanged.
- Don't record questions, topics, one-off requests, pasted text, what only the assistant said, or what the user asked \
you not to keep.
- Many conversations hold nothing worth keeping. Then reply with the profile exactly as it is.`;

const listItems = (document: string): string[] =>
  [...document.matchAll(/^\s*(?:[-*+]|\d+\.) +(.+)$/gm)].map(([, item = ""]) => item.trim());

/** The usual alternative: the model rewrites the whole document after each conversation. */
export async function open({ testCase, meter }: Setup): Promise<Arm> {
  let document = ["# Profile", ...testCase.preload.map((fact) => `- ${fact.text}`)].join("\n");

  return {
    async learn(messages) {
      const transcript = messages.map(({ role, content }) => `${role}: ${content}`).join("\n");
      const { text, finishReason } = await generateText({
        model: chatModel(meter.endpoint),
        system: SYSTEM,
        prompt: `<profile>\n${document}\n</profile>\n\n<conversation>\n${transcript}\n</conversation>\n\nWrite the complete updated profile.`,
      });
      // A careful implementation wouldn't save a reply that was cut off, or that isn't a profile.
      const emptied = listItems(text).length === 0 && listItems(document).length > 0;
      const unparsable = finishReason === "length" || emptied;
      if (!unparsable) document = text.replace(/<\/?profile>|^```.*$/gm, "").trim();
      return { unparsable };
    },
    entries: async () => listItems(document),
  };
}
