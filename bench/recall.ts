// What an archive costs as it grows: on each call, at the end of a session, and in a new process.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateText, type LanguageModel } from "ai";
import { estimateTokenCount } from "tokenx";
import { withSoul } from "../dist/ai-sdk.js";
import { openSoul, type Soul } from "../dist/index.js";
import { addition, newDir, newFact, node, profileOf, startSession } from "./fixtures.ts";
import { median, medians, printTable, ratio, time } from "./measure.ts";
import { mem0, startServices } from "./peers.ts";
import { scripted } from "./scripted.ts";

const IN_PROMPT = 100;

let seed = 1;

/** Made-up words. As in a language, a few are very common and most are rare. */
function words(count: number): string[] {
  return Array.from({ length: count }, () => {
    seed = (seed * 48271) % 2147483647;
    const rank = Math.floor(8000 ** (seed / 2147483647)) + 400;
    return Array.from(
      rank.toString(20),
      (digit) =>
        "ba ko mi du ne fa lo ri tu se ga po vi zu he ja no ki ru te".split(" ")[Number.parseInt(digit, 20)],
    )
      .reverse()
      .join("");
  });
}

function question(): string {
  return `What do you know about ${words(6).join(" ")}?`;
}

async function soulOfSize(size: number): Promise<Soul> {
  const archived = Array.from(
    { length: size - IN_PROMPT },
    () =>
      `- Likes ${words(9).join(" ")} <!-- learned 2027-01; from Preferences; cues: ${words(12).join(", ")} -->\n`,
  );
  const dir = newDir();
  const inPrompt = profileOf(Array.from({ length: IN_PROMPT }, newFact));
  writeFileSync(join(dir, "SOUL.md"), `${inPrompt}\n## Archive\n\n${archived.join("")}`);
  // The entries above count as a person's. The budget has room for one session's more, so each displaces the last.
  return openSoul(dir, { spark: { callsign: "Nova" }, budget: 50 });
}

async function timeAddedToCalls(soul: Soul): Promise<string[]> {
  const search = await mem0(
    (await soul.entries()).map(({ text }) => text),
    await startServices([]),
  );
  const call = (model: LanguageModel, prompt: string, system?: string) =>
    generateText({ model, prompt, system });
  const ours = withSoul(scripted, soul, { extract: async () => [] });
  await call(ours, question());
  assert.match(JSON.stringify(scripted.lastPrompt), /<recalled-memory>/);

  const timed = (run: (prompt: string) => unknown) => ({ before: question, run });
  const { alone, own } = await medians(
    { alone: timed((prompt) => call(scripted, prompt)), own: timed((prompt) => call(ours, prompt)) },
    30,
    10,
  );
  await ours.end();
  // Fewer runs, since one can take a second.
  const { theirs } = await medians(
    { theirs: timed(async (prompt) => call(scripted, prompt, await search(prompt))) },
    9,
  );
  return [time(own - alone), time(theirs - alone), ratio(theirs - alone, own - alone)];
}

/** What the default extractor sends for one message, by tokenx's estimate. */
async function reflectionTokens(soul: Soul, content: string): Promise<number> {
  let tokens = 0;
  const session = soul.session({
    async ask({ system, prompt, schema }) {
      tokens += estimateTokenCount(system + prompt + JSON.stringify(schema));
      return { changes: [] };
    },
  });
  await session.end({ messages: [{ role: "user", content }] });
  return tokens || assert.fail("There was no reflection.");
}

/** From before the import to the recalled text, timed inside a new process. */
function firstRecall({ dir }: Soul): number {
  const program = `const start = performance.now();
    const soul = await (await import("../dist/index.js")).openSoul(${JSON.stringify(dir)});
    if (await soul.recall([{ role: "user", content: "${question()}" }])) console.log(performance.now() - start);`;
  return Number(node(["--input-type=module", "-e", program]) || assert.fail("Nothing was recalled."));
}

const [small, large] = [await soulOfSize(500), await soulOfSize(5000)];

const said = `From now on, remember that I like ${words(30).join(" ")}.`;
const tokens = { small: await reflectionTokens(small, said), large: await reflectionTokens(large, said) };

const ending = (soul: Soul) => ({
  before: () => startSession(soul, [addition(), addition(), addition()]),
  run: (end: () => unknown) => end(),
});
const ends = await medians({ small: ending(small), large: ending(large) }, 10);
const starts = Array.from({ length: 9 }, () => ({ small: firstRecall(small), large: firstRecall(large) }));
const first = {
  small: median(starts.map((one) => one.small)),
  large: median(starts.map((one) => one.large)),
};
const row = (name: string, { small, large }: { small: number; large: number }, format = time): string[] => [
  name,
  format(small),
  format(large),
  ratio(large, small),
];
printTable(
  ["Entries", "500", "5,000", "Growth"],
  [
    row("A reflection's input tokens", tokens, (count) => count.toLocaleString("en")),
    row("Ending a session that learns 3 and archives 3", ends),
    row("A first recall in a new process", first),
  ],
);

printTable(
  ["Time added to a call", "git-soul", "mem0", "Ratio"],
  [
    ["500 entries", ...(await timeAddedToCalls(small))],
    ["5,000 entries", ...(await timeAddedToCalls(large))],
  ],
);
await Promise.all([small.close(), large.close()]);
