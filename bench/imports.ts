// Cold import, timed inside a new process. Only git-soul's time goes on to a first prompt.
import { node, soulWith } from "./fixtures.ts";
import { median, printTable, ratio, time } from "./measure.ts";

const { dir } = await soulWith(40);
process.env.MEM0_DIR = dir.concat("-mem0");

const PROGRAMS = {
  "git-soul, to its first prompt": `await (await (await import("../dist/index.js")).openSoul(${JSON.stringify(dir)})).prompt()`,
  Supermemory: 'await import("@supermemory/tools/ai-sdk")',
  mem0: 'await import("mem0ai/oss")',
  Mastra: 'await import("@mastra/memory"); await import("@mastra/libsql")',
};

function timed(code: string): number {
  const program = `const start = performance.now(); ${code}; console.log(performance.now() - start); process.exit()`;
  return Number(node(["--input-type=module", "-e", program]));
}

const rounds = Array.from({ length: 11 }, () => Object.values(PROGRAMS).map(timed));
const timeOf = (index: number): number => median(rounds.map((round) => round[index] as number));
printTable(
  ["Cold import", "Time", "Ratio"],
  Object.keys(PROGRAMS).map((name, index) => [name, time(timeOf(index)), ratio(timeOf(index), timeOf(0))]),
);
