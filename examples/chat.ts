// A terminal chat on a live model. Ctrl-D or Ctrl-C ends it, and commits what it taught.
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type LanguageModel, type ModelMessage, stepCountIs, streamText } from "ai";
import { withSoul } from "git-soul/ai-sdk";

const USAGE = `Usage: pnpm chat <model> [--url <base URL>] [--dir .soul] [--no-tools]

  pnpm chat qwen3 --url http://localhost:11434/v1    Any OpenAI-compatible server. API_KEY is sent if set.
  pnpm chat openai/gpt-5                             A hosted model. Needs AI_GATEWAY_API_KEY.`;

const { values, positionals } = parseArgs({
  options: {
    url: { type: "string" },
    dir: { type: "string", default: ".soul" },
    "no-tools": { type: "boolean" },
  },
  allowPositionals: true,
});
const [modelId] = positionals;
if (!modelId) {
  console.error(USAGE);
  process.exit(2);
}

const base: LanguageModel = values.url
  ? createOpenAICompatible({
      name: "chat",
      baseURL: values.url,
      apiKey: process.env.API_KEY,
      supportsStructuredOutputs: true,
    })(modelId)
  : modelId;
// A local model on a CPU can need more than the default two minutes to reflect.
const model = withSoul(base, values.dir, { timeoutMs: 10 * 60_000 });
const tools = values["no-tools"] ? undefined : model.tools;
const messages: ModelMessage[] = [];
const print = (text: string): boolean => process.stdout.write(text.replace(/[^\P{Cc}\n\t]/gu, ""));

const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: "\nyou> " });
let isOpen = true;
terminal.on("close", () => {
  isOpen = false;
});
terminal.prompt();
for await (const line of terminal) {
  if (line.trim()) {
    messages.push({ role: "user", content: line });
    const onError = ({ error }: { error: unknown }): void => void print(`${error}`);
    let reply = "";
    for await (const text of streamText({ model, messages, tools, stopWhen: stepCountIs(3), onError })
      .textStream) {
      print(text);
      reply += text;
    }
    if (reply) messages.push({ role: "assistant", content: reply });
    print("\n");
  }
  if (isOpen) terminal.prompt();
}

print("\nReflecting…\n");
const { learned, proposed, skipped } = await model.end();
for (const { commit, change } of learned)
  print(`${commit.slice(0, 7)} ${change.op} ${"text" in change ? change.text : ""}\n`);
for (const { reason } of proposed) print(`Waiting for \`git soul review\`: ${reason}\n`);
for (const { reason } of skipped) print(`Skipped a change: ${reason}\n`);
print(`See it all with: git -C ${values.dir} log\n`);
