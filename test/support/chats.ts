import { generateText } from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { scriptedModel } from "./model.ts";
import { add } from "./soul.ts";

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });

/** A chat that ends in the last of `said`, in which the assistant gave a different answer each time. */
export function chatOf(...said) {
  return said.flatMap((text) => [user(text), assistant(`About "${text}": noted.`)]).slice(0, -1);
}

export function saidIn({ messages }) {
  return messages.filter(({ role }) => role === "user").map(({ content }) => content);
}

/** A scripted extractor that makes no mistake. "note: X" adds X, and "I live in X" sets the one home. */
export async function perfect(input) {
  const said = saidIn(input).join("\n");
  const notes = Array.from(said.matchAll(/^note: (.+)/gm), ([, text]) => add(text));
  const [evidence, city] = [...said.matchAll(/I live in (\w+)/g)].at(-1) ?? [];
  const home = input.entries.find(({ text }) => text.startsWith("Lives in"));
  const move = { ...(home ? { op: "update", id: home.id } : add("")), text: `Lives in ${city}`, evidence };
  return city ? [...notes, move] : notes;
}

/** One request to a server that wraps its model afresh each time, and ends the session straight after. */
export async function request(soul, messages, options = {}) {
  const model = withSoul(scriptedModel(), soul, { extract: perfect, ...options });
  await generateText({ model, messages });
  return model.end();
}

/** Starts a session in which the user has said `text`. */
export function saying(soul, text, options = {}) {
  const session = soul.session({ extract: perfect, ...options });
  session.record([user(text)]);
  return session;
}
