import { join } from "node:path";
import type { Endpoint } from "../meter.ts";
import type { Arm, Setup } from "./arm.ts";

const USER = "user";

/** The real mem0ai package, with its default prompt and its built-in vector store. */
export async function openMemory({ url, model, apiKey }: Endpoint, embedder: Endpoint, dir: string) {
  // mem0 reads these as it loads, hence the late import.
  process.env.MEM0_TELEMETRY = "false";
  process.env.MEM0_DIR = dir;
  const { Memory } = await import("mem0ai/oss");

  return new Memory({
    llm: { provider: "openai", config: { baseURL: url, model, apiKey, timeout: 3_600_000 } },
    embedder: {
      provider: "openai",
      config: { baseURL: embedder.url, model: embedder.model, apiKey: embedder.apiKey },
    },
    vectorStore: { provider: "memory", config: { collectionName: "eval", dbPath: join(dir, "vectors.db") } },
    historyDbPath: join(dir, "history.db"),
  });
}

export async function open({ testCase, meter, embedder, dir }: Setup): Promise<Arm> {
  const memory = await openMemory(meter.endpoint, embedder, dir);
  for (const fact of testCase.preload) await memory.add(fact.text, { userId: USER, infer: false });

  return {
    async learn(messages) {
      await memory.add(messages, { userId: USER });
      // mem0 treats a reply that it can't read as an empty one, so look at the reply itself.
      return { unparsable: !holdsMemories(meter.calls.at(-1)?.reply ?? "") };
    },
    async entries() {
      const { results } = await memory.getAll({ filters: { user_id: USER }, topK: 10_000 });
      return results.map((result) => result.memory);
    },
  };
}

function holdsMemories(reply: string): boolean {
  try {
    return Array.isArray(JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1)).memory);
  } catch {
    return false;
  }
}
