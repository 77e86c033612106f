// Stands in for a model when none is set. It follows a few patterns, and knows the user only from its prompt.
import { type LanguageModel, simulateReadableStream } from "ai";
import type { Extract as Extractor } from "git-soul";

type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;
type Call = Parameters<Model["doStream"]>[0];
type Part = Awaited<ReturnType<Model["doStream"]>>["stream"] extends ReadableStream<infer P> ? P : never;

const ABOUT_ME = /^(?:I|I'm|I’m|My) [^?]+$/i;
const RULE = /^(?:always|never) [^?]+$/i;
const HELP =
  "I'm a scripted model, so I can't answer that. Tell me about yourself, start with “Remember” or “Forget”, or ask what I know about you.";

/** What a message asks of memory, if anything. */
function read(evidence: string): { verb?: string; text: string; section: string; evidence: string } {
  const [, asked, words = evidence] = /^(remember|forget):? (?:that )?(.+)/is.exec(evidence) ?? [];
  const text = words.charAt(0).toUpperCase() + words.slice(1).replace(/[.!]$/, "");
  const verb = asked?.toLowerCase() ?? (ABOUT_ME.test(text) || RULE.test(text) ? "note" : undefined);
  const section = ABOUT_ME.test(text) ? "About the User" : "Preferences";
  return { verb, text, section: text.startsWith("Never ") ? "Boundaries" : section, evidence };
}

function respond({ prompt, tools = [] }: Call): string | { tool: string; input: object } {
  const last = prompt.at(-1);
  const part = Array.isArray(last?.content) ? last.content.at(-1) : undefined;
  if (part?.type === "tool-result" && part.output.type === "text") return part.output.value;

  const { verb, text, section, evidence } = read(part?.type === "text" ? part.text.trim() : "");
  if (verb && !tools.some(({ name }) => name === "save_memory"))
    return "A temporary chat can't change my memory.";
  if (verb === "remember") return { tool: "save_memory", input: { text, section, evidence } };
  if (verb === "forget") return { tool: "remove_memory", input: { text, evidence } };
  if (/know about me/i.test(text)) {
    const notes = String(prompt[0].content).split("\n# Profile\n")[1]?.match(/^- .*/gm);
    return notes ? ["Here is what you've told me:", ...notes].join("\n") : "Nothing yet.";
  }
  return verb ? "Good to know." : HELP;
}

export const scriptedModel: Model = {
  specificationVersion: "v3",
  provider: "scripted",
  modelId: "scripted",
  supportedUrls: {},
  doGenerate: () => Promise.reject(new Error("The scripted model only streams.")),
  async doStream(call) {
    const reply = respond(call);
    const id = crypto.randomUUID();
    const isText = typeof reply === "string";
    const chunks: Part[] = isText
      ? [
          { type: "text-start", id },
          ...reply.split(/(?<= )/).map((delta): Part => ({ type: "text-delta", id, delta })),
          { type: "text-end", id },
        ]
      : [{ type: "tool-call", toolCallId: id, toolName: reply.tool, input: JSON.stringify(reply.input) }];
    chunks.push({
      type: "finish",
      finishReason: { unified: isText ? "stop" : "tool-calls", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
    });
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 20 }) };
  },
};

/** Stands in for the reflection: it keeps each fact or rule, unless the user also said to forget it. */
export const scriptedExtract: Extractor = async ({ messages }) => {
  const said = messages.flatMap(({ role, content }) => (role === "user" ? read(content) : []));
  const isForgotten = (text: string) => said.some((other) => other.verb === "forget" && other.text === text);
  return said
    .filter(({ verb, text }) => verb && !isForgotten(text))
    .map(({ verb, ...entry }) => ({ op: "add", ...entry }));
};
