import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { LibSQLStore } from "@mastra/libsql";
import { Memory as MastraMemory } from "@mastra/memory";
import { withSupermemory } from "@supermemory/tools/ai-sdk";
import type { LanguageModel } from "ai";
import { newDir, profileOf } from "./fixtures.ts";

// Each peer with its default settings, holding the same memories, and reaching nothing but loopback.

export async function startServices(memories: string[]): Promise<string> {
  const worker = new Worker(new URL("services.ts", import.meta.url), { workerData: memories });
  const [port] = await once(worker, "message");
  worker.unref();
  return `http://127.0.0.1:${port}`;
}

export async function mastra(memories: string[]) {
  const storage = new LibSQLStore({ id: "bench", url: `file:${join(newDir(), "mastra.db")}` });
  const memory = new MastraMemory({ storage, options: { workingMemory: { enabled: true } } });
  const ids = { threadId: "thread", resourceId: "user" };
  const write = (entries: string[]) =>
    memory.updateWorkingMemory({ ...ids, workingMemory: profileOf(entries) });
  await write(memories);
  return { write, read: async () => (await memory.getSystemMessage(ids)) ?? "" };
}

export function supermemory(model: LanguageModel, baseUrl: string): LanguageModel {
  return withSupermemory(model, { containerTag: "user", customId: "chat", apiKey: "unused", baseUrl });
}

export async function mem0(memories: string[], baseURL: string) {
  const dir = newDir();
  // mem0 reads this as it loads.
  process.env.MEM0_DIR = dir;
  const { Memory } = await import("mem0ai/oss");
  const service = { provider: "openai", config: { baseURL, apiKey: "unused" } };
  const memory = new Memory({
    llm: service,
    embedder: service,
    vectorStore: { provider: "memory", config: { collectionName: "bench", dbPath: join(dir, "vectors.db") } },
    historyDbPath: join(dir, "history.db"),
  });
  for (const text of memories) await memory.add(text, { userId: "user", infer: false });
  return async (question: string) => {
    const { results } = await memory.search(question, { filters: { user_id: "user" } });
    return profileOf(results.map((result) => result.memory));
  };
}
