// The story's scripted model. What it says of the user, it reads from the system prompt that it is sent.
import { MockLanguageModelV3 } from "ai/test";

type Call = Parameters<MockLanguageModelV3["doGenerate"]>[0];
type Content = Awaited<ReturnType<MockLanguageModelV3["doGenerate"]>>["content"][number];

const LESSONS = [
  {
    evidence: "Use pnpm in all my projects, never npm",
    section: "Preferences",
    text: "Uses pnpm in every project, never npm",
  },
  { evidence: "I indent with tabs", section: "Preferences", text: "Indents with tabs" },
  {
    evidence: "never push to main without asking me",
    section: "Boundaries",
    text: "Never push to main without asking",
  },
];

function respond({ prompt, responseFormat }: Call): Content {
  const say = (text: string): Content => ({ type: "text", text });
  const system = String(prompt[0]?.content);
  const latest = JSON.stringify(prompt.at(-1));
  const name = /^You are (\w+),/.exec(system)?.[1];

  if (responseFormat?.type === "json") {
    const lessons = LESSONS.filter(({ evidence }) => latest.includes(evidence));
    return say(JSON.stringify({ changes: lessons.map((lesson) => ({ op: "add", ...lesson })) }));
  }
  if (latest.includes("Hello")) return say("Hello! I'm new here. What kind of help are you looking for?");
  if (latest.includes("Call yourself")) {
    const input = JSON.stringify({ callsign: "Nova", class: "a pair programmer", aura: "Calm" });
    return { type: "tool-call", toolCallId: "1", toolName: "save_identity", input };
  }
  if (latest.includes("tool-result")) return say(`${name} it is.`);
  if (latest.includes("know about me")) {
    const notes = system.match(/^- .*/gm) ?? [];
    return say([`I'm ${name}, and my notes say:`, ...notes].join("\n       "));
  }
  return say("Understood.");
}

export const storyModel: MockLanguageModelV3 = new MockLanguageModelV3({
  modelId: "scripted",
  async doGenerate(call) {
    const content = respond(call);
    const unified = content.type === "tool-call" ? "tool-calls" : "stop";
    const inputTokens = { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 };
    const usage = { inputTokens, outputTokens: { total: 0, text: 0, reasoning: 0 } };
    return { content: [content], finishReason: { unified, raw: unified }, usage, warnings: [] };
  },
});
