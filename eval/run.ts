import { appendFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Agent, setGlobalDispatcher } from "undici";
import { readCases } from "./cases.ts";
import { ARMS, play, type Result } from "./play.ts";
import { evaluateRecall, RECALL_ARMS, readStores } from "./recall.ts";
import { report } from "./report.ts";

const USAGE = `Usage: pnpm eval [cases.jsonl] --url <base URL> --model <name> [options]
       pnpm eval --recall <stores.jsonl> [options]

  --url, --model              An OpenAI-compatible endpoint. EVAL_API_KEY holds its key, if it needs one
  --recall <file>             Measure search and recall, which need no language model
  --arms <a,b>                Any of ${ARMS.join(", ")} (default: git-soul)
  --only <a,b>                Case ids (default: all)
  --parallel                  Play all the arms and cases at once
  --embed-url, --embed-model  The embedder for mem0 (default URL: --url). EVAL_EMBED_API_KEY holds its key
  --out <file>                Append every reply and profile, as JSON lines`;

function fail(problem: string): never {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    url: { type: "string" },
    model: { type: "string" },
    recall: { type: "string" },
    arms: { type: "string", default: "git-soul" },
    only: { type: "string" },
    parallel: { type: "boolean" },
    "embed-url": { type: "string" },
    "embed-model": { type: "string" },
    out: { type: "string" },
  },
});

const arms = values.arms.split(",");
const known = values.recall ? Object.keys(RECALL_ARMS) : ARMS;
for (const arm of arms) if (!known.includes(arm)) fail(`There is no arm "${arm}".`);

const model = {
  url: values.url?.replace(/\/$/, "") ?? "",
  model: values.model ?? "",
  apiKey: process.env.EVAL_API_KEY ?? "none",
};
const embedder = {
  url: values["embed-url"] ?? model.url,
  model: values["embed-model"] ?? "",
  apiKey: process.env.EVAL_EMBED_API_KEY ?? (values["embed-url"] ? "none" : model.apiKey),
};
if (arms.includes("mem0") && !(embedder.url && embedder.model))
  fail("The mem0 arm needs --embed-model, and --embed-url or --url.");

// A model on a CPU can take longer to answer than the five minutes that fetch allows.
setGlobalDispatcher(new Agent({ headersTimeout: 0, bodyTimeout: 0 }));

if (values.recall) {
  const stores = await readStores(values.recall);
  console.log(await evaluateRecall(arms, chosen(stores), stores, embedder));
} else console.log(report(await playCases()));

function chosen<T extends { id: string }>(all: T[]): T[] {
  const withId = (id: string): T => all.find((one) => one.id === id) ?? fail(`There is no case "${id}".`);
  return values.only?.split(",").map(withId) ?? all;
}

async function playCases(): Promise<Result[]> {
  if (!model.url || !model.model) fail("--url and --model are required.");
  const cases = chosen(
    await readCases(positionals[0] ?? fileURLToPath(new URL("cases.jsonl", import.meta.url))),
  );
  if (values.parallel && cases.some(({ sessions }) => sessions.some(({ date }) => date)))
    fail("A case with dates sets the clock, so it can't be played with --parallel.");

  const plays = arms.flatMap((arm) =>
    cases.map((testCase) => async (): Promise<Result> => {
      const result = await play(arm, testCase, model, embedder);
      if (values.out) await appendFile(values.out, `${JSON.stringify(result)}\n`);
      return result;
    }),
  );
  if (values.parallel) return Promise.all(plays.map((start) => start()));
  const results: Result[] = [];
  for (const start of plays) results.push(await start());
  return results;
}
