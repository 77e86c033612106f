import { Agent as MastraAgent } from "@mastra/core/agent";
import { Agent, run, setTracingDisabled } from "@openai/agents";
import { aisdk } from "@openai/agents-extensions/ai-sdk";
import { withSoul } from "git-soul/ai-sdk";
import { expect, test } from "vitest";
import { checkClean, git, subjects } from "../support/git.ts";
import { scriptedModel, systemOf } from "../support/model.ts";
import { add, newSoul } from "../support/soul.ts";

setTracingDisabled(true);

const instructions = "Be brief.";
const mastra = (model) => new MastraAgent({ id: "helper", name: "Helper", instructions, model });
const openai = (model) => new Agent({ name: "Helper", instructions, model: aisdk(model) });

const CALLS = {
  "Mastra, generate": async (model, text) => (await mastra(model).generate(text)).text,
  "Mastra, stream": async (model, text) => (await mastra(model).stream(text)).text,
  "OpenAI Agents, run": async (model, text) => (await run(openai(model), text)).finalOutput,
  "OpenAI Agents, stream": async (model, text) => {
    const result = await run(openai(model), text, { stream: true });
    return (await result.toTextStream({ compatibleWithNodeStreams: true }).toArray()).join("");
  },
};

test.each(Object.entries(CALLS))("%s: a wrapped model learns, and a revert undoes it", async (_, say) => {
  const { soul, dir, warnings } = await newSoul({ spark: { callsign: "Nova" } });
  const base = scriptedModel({
    reflect: () => JSON.stringify({ changes: [add("Always use pnpm")] }),
  });
  const model = withSoul(base, soul);

  expect(await say(model, "Always use pnpm, please.")).toBe("Noted.");
  await model.end();
  expect(subjects(dir)[0]).toBe("learn: Always use pnpm");
  await say(model, "Hello");
  git(dir, "revert", "--no-edit", "HEAD");
  await say(model, "Hello again");

  const prompts = base.chats.map(systemOf);
  for (const prompt of prompts) expect(prompt).toMatch(/^Be brief\.\s+You are Nova\./);
  expect(prompts.map((prompt) => prompt.includes("- Always use pnpm"))).toEqual([false, true, false]);
  await model.end();
  expect(warnings).toEqual([]);
  checkClean(dir);
});
