// The time that each memory adds to a model call.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { generateText, type LanguageModel, type ModelMessage, streamText } from "ai";
import { withSoul } from "../dist/ai-sdk.js";
import { soulWith } from "./fixtures.ts";
import { medians, printTable, ratio, type Task, time } from "./measure.ts";
import { mastra, mem0, startServices, supermemory } from "./peers.ts";
import { scripted } from "./scripted.ts";

type Call = { model: LanguageModel; messages: ModelMessage[]; system?: string };

const soul = await soulWith(20);
const memories = (await soul.entries()).map(({ text }) => text);
const services = await startServices(memories);
const [workingMemory, search] = [await mastra(memories), await mem0(memories, services)];
const [ours, theirs] = [
  withSoul(scripted, soul, { extract: async () => [] }),
  supermemory(scripted, services),
];

const ARMS = {
  alone: async () => ({ model: scripted }),
  "git-soul": async () => ({ model: ours }),
  Mastra: async () => ({ model: scripted, system: await workingMemory.read() }),
  Supermemory: async () => ({ model: theirs }),
  mem0: async (question: string) => ({ model: scripted, system: await search(question) }),
};
const FUNCTIONS = {
  generateText: (call: Call) => generateText(call),
  streamText: (call: Call) => streamText(call).text,
};

let asked = 0;

/** A chat that is always `turns` long, and always ends in a new question. */
function chatOf(turns: number): () => ModelMessage[] {
  const exchange = (): ModelMessage[] => [
    { role: "assistant", content: "Noted." },
    { role: "user", content: `Where do I keep the notes for project ${asked++}?` },
  ];
  let messages = Array.from({ length: turns }, exchange).flat().slice(1);
  return () => {
    messages = [...messages, ...exchange()].slice(2);
    return messages;
  };
}

// A file is read again on each call for its first two seconds.
await sleep(2100);

const rows: string[][] = [];
for (const turns of [1, 200]) {
  for (const [name, send] of Object.entries(FUNCTIONS)) {
    const tasks: Record<string, Task<unknown>> = {};
    for (const [arm, prepare] of Object.entries(ARMS)) {
      const run = async (messages: ModelMessage[]) =>
        send({ ...(await prepare(String(messages.at(-1)?.content))), messages });
      tasks[arm] = { before: chatOf(turns), run };
      await run(chatOf(turns)());
      assert.equal(JSON.stringify(scripted.lastPrompt).includes(" in folder "), arm !== "alone");
    }
    const { alone = 0, ...totals } = await medians(tasks, turns > 1 ? 30 : 60, turns > 1 ? 10 : 50);
    const [own = 0, ...peers] = Object.values(totals).map((total) => total - alone);
    const cells = peers.map((added) => (own > 0 ? `${time(added)} (${ratio(added, own)})` : time(added)));
    rows.push([`\`${name}\`, turn ${turns}`, time(alone), time(own), ...cells]);
  }
}
printTable(["Time added to", "SDK alone", ...Object.keys(ARMS).slice(1)], rows);
await soul.close();
