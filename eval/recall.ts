// Whether the fact behind a question is found. It needs no language model: the facts and their cues are given.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSoul } from "../dist/index.js";
import { openMemory } from "./arms/mem0.ts";
import type { Endpoint } from "./meter.ts";

type Fact = { text: string; cues: string[] };

/** Facts to learn, and questions about them. A question's `answers` index `facts`, and any one of them will do. */
export type Store = {
  id: string;
  /** Results are summed by kind. */
  kind: string;
  facts: Fact[];
  questions: { text: string; answers: number[] }[];
  /** The ids of stores whose facts are learned afterwards, as a distraction. */
  beside?: string[];
};

/** For one question: the top 10 of a search, and all that a model would be sent. */
type Answer = { found: string[]; sent: string };
type Arm = (facts: Fact[], dir: string, embedder: Endpoint) => Promise<(question: string) => Promise<Answer>>;

const FACTS_IN_A_SESSION = 10;

/** The built package with its defaults. Only the extractor is scripted. */
const gitSoul: Arm = async (facts, dir) => {
  const soul = await openSoul(dir, { spark: { callsign: "Nova" } });
  for (let start = 0; start < facts.length; start += FACTS_IN_A_SESSION) {
    const some = facts.slice(start, start + FACTS_IN_A_SESSION);
    const session = soul.session({
      extract: async () =>
        some.map((fact) => ({ op: "add", section: "Preferences", evidence: fact.text, ...fact })),
    });
    session.record([{ role: "user", content: some.map(({ text }) => text).join("\n") }]);
    const { error, skipped } = await session.end();
    if (error) throw error;
    for (const { change, reason } of skipped) console.error(`  refused ${JSON.stringify(change)}: ${reason}`);
  }
  await soul.close();
  return async (content) => ({
    found: (await soul.search(content, { limit: 10 })).map(({ text }) => text),
    sent: `${await soul.prompt()}\n${await soul.recall([{ role: "user", content }])}`,
  });
};

/** mem0 stores each fact as it is given, and an app sends what its search returns by default. */
const mem0: Arm = async (facts, dir, embedder) => {
  // With `infer: false` it never calls its language model.
  const memory = await openMemory(embedder, embedder, dir);
  for (const { text } of facts) await memory.add(text, { userId: "user", infer: false });
  const search = async (question: string, topK?: number): Promise<string[]> =>
    (await memory.search(question, { filters: { user_id: "user" }, topK })).results.map((one) => one.memory);
  return async (question) => ({
    found: await search(question, 10),
    sent: (await search(question)).join("\n"),
  });
};

export const RECALL_ARMS: Record<string, Arm> = { "git-soul": gitSoul, mem0 };

export async function readStores(file: string): Promise<Store[]> {
  return (await readFile(file, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** A Markdown table, with a row for each arm and kind of store. */
export async function evaluateRecall(
  arms: string[],
  stores: Store[],
  all: Store[],
  embedder: Endpoint,
): Promise<string> {
  const rows = [["Arm", "Kind", "Questions", "In the top 10", "Sent to the model"], Array(5).fill("---")];
  for (const arm of arms) {
    for (const kind of new Set(stores.map((store) => store.kind))) {
      const hits: { found: boolean; sent: boolean }[] = [];
      for (const store of stores.filter((one) => one.kind === kind))
        hits.push(...(await ask(RECALL_ARMS[arm] as Arm, store, all, embedder)));
      const share = (measure: "found" | "sent"): string =>
        `${((100 * hits.filter((hit) => hit[measure]).length) / hits.length).toFixed(1)}%`;
      rows.push([arm, kind, hits.length, share("found"), share("sent")]);
    }
  }
  return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

async function ask(arm: Arm, { facts, questions, beside = [] }: Store, all: Store[], embedder: Endpoint) {
  const dir = await mkdtemp(join(tmpdir(), "git-soul-eval-"));
  try {
    const others = all.filter(({ id }) => beside.includes(id)).flatMap((store) => store.facts);
    const answer = await arm([...facts, ...others], dir, embedder);
    const hits = [];
    for (const { text, answers } of questions) {
      const { found, sent } = await answer(text);
      const wanted = answers.map((index) => (facts[index] as Fact).text);
      hits.push({
        found: wanted.some((fact) => found.includes(fact)),
        sent: wanted.some((fact) => sent.includes(fact)),
      });
    }
    return hits;
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
