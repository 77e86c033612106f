// Import, the commands for entries and the MCP server, each as a whole process, on a small soul and a large one.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Change } from "../dist/index.js";
import { addition, CLI, newDir, newFact, node, soulWith, startSession } from "./fixtures.ts";
import { medians, printTable, type Task, time } from "./measure.ts";

const ROUNDS = 5;
const OLDEST = "Plays the oboe";

function listOf(count: number): string {
  const path = join(newDir(), "list.txt");
  writeFileSync(path, Array.from({ length: count }, newFact).join("\n"));
  return path;
}

/** One early insight, then rewordings, and then an import that brings it up to its size. */
async function grow(entries: number, commits: number): Promise<string> {
  const soul = await soulWith(39);
  await startSession(soul, [addition(OLDEST)])();
  const reword = ({ id }: { id: string }, text = newFact()): Change => ({
    op: "update",
    id,
    text,
    evidence: text,
  });
  for (let made = 0; made < commits; made += 10) {
    const changes = (await soul.entries()).slice(0, 10).map((entry) => reword(entry));
    await startSession(soul, changes)();
  }
  if (entries > 40) await soul.import(listOf(entries - 40));
  await soul.close();
  return soul.dir;
}

/** Each run gets a copy of the soul. */
function command(dir: string, ...args: string[]): Task<string> {
  return {
    before() {
      const copy = newDir();
      cpSync(dir, copy, { recursive: true });
      return copy;
    },
    run: (copy) => node([CLI, "-C", copy, ...args]),
  };
}

/** Speaks the protocol by hand, so that no client's time is counted. It says yes to every question. */
async function startServer(dir: string) {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const server = spawn(process.execPath, [CLI, "-C", dir, "mcp"], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let requests = 0;
  async function request(method: string, params: object): Promise<string> {
    send({ id: ++requests, method, params });
    for (;;) {
      const { id, method, result } = JSON.parse((await lines.next()).value);
      if (!method) return JSON.stringify(result);
      send({ id, result: { action: "accept", content: { confirm: true } } });
    }
  }
  const clientInfo = { name: "bench", version: "1" };
  await request("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: { elicitation: {} },
    clientInfo,
  });
  send({ method: "notifications/initialized" });
  return {
    call: async (name: string, input: object, expected: RegExp) =>
      assert.match(await request("tools/call", { name, arguments: input }), expected),
    stop: () => once(server.stdin.end() && server, "close"),
  };
}

async function measure(dir: string): Promise<Record<string, number>> {
  const commands = await medians(
    {
      "`node -e 0`": () => node(["-e", "0"]),
      "`import`, 50 memories": command(dir, "import", listOf(50)),
      "`import`, 5,000 memories": command(dir, "import", listOf(5000)),
      "`edit`, the oldest entry": command(dir, "edit", "oboe", "Plays the bassoon"),
      "`remove`, the oldest entry": command(dir, "remove", "oboe"),
      "`list`": command(dir, "list"),
      "`search`": command(dir, "search", "oboe"),
      "`pin`, the oldest entry": command(dir, "pin", "oboe"),
      "`retry`": command(dir, "retry"),
      "`mcp`, to start, answer `initialize` and end": async () => (await startServer(dir)).stop(),
    },
    ROUNDS,
  );
  const { call, stop } = await startServer(dir);
  const saved: string[] = [];
  const save = (text = newFact()) =>
    saved.push(text) && call("save_memory", { text, evidence: text }, /Saved/);
  const calls = await medians(
    {
      "`search_memory`": () => call("search_memory", { query: "oboe" }, /Plays the oboe/),
      "`save_memory`, confirmed": () => save(),
      "`remove_memory`, confirmed": () =>
        call("remove_memory", { text: saved.pop(), evidence: "" }, /Removed/),
    },
    4 * ROUNDS,
  );
  await stop();
  return { ...commands, ...calls };
}

const [small, large] = [await measure(await grow(40, 10)), await measure(await grow(5000, 2000))];
printTable(
  ["Command", "40 entries, 10 commits", "5,000 entries, 2,000 commits"],
  Object.entries(small).map(([name, ms]) => [name, time(ms), time(large[name] as number)]),
);
