import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, streamText } from "ai";
import { withSoul } from "git-soul/ai-sdk";
import { expect, onTestFinished, test } from "vitest";
import { checkClean, subjects } from "./support/git.ts";
import { LESSON, startProvider } from "./support/provider.ts";
import { newSoul } from "./support/soul.ts";

const PROVIDERS = {
  "OpenAI responses": (settings) => createOpenAI(settings)("gpt-4.1"),
  "OpenAI chat": (settings) => createOpenAI(settings).chat("gpt-4.1"),
  Anthropic: (settings) => createAnthropic(settings)("claude-sonnet-4-5"),
  "openai-compatible": (settings) => createOpenAICompatible({ name: "local", ...settings })("small"),
  "a string id": (settings) => {
    globalThis.AI_SDK_DEFAULT_PROVIDER = createOpenAI(settings);
    onTestFinished(() => delete globalThis.AI_SDK_DEFAULT_PROVIDER);
    return "gpt-4.1";
  },
};

test.each(Object.keys(PROVIDERS))("over HTTP with %s, one conversation teaches the next", async (name) => {
  const { url, requests } = await startProvider();
  const { soul, dir, warnings } = await newSoul();
  const model = withSoul(PROVIDERS[name]({ baseURL: `${url}/v1`, apiKey: "dummy" }), soul);

  expect(await streamText({ model, prompt: `${LESSON.evidence}.` }).text).toBe("Will do.");
  await model.end();
  await generateText({ model, system: "Be brief.", prompt: "Hello" });

  expect(requests()).toHaveLength(3);
  expect(requests()[2].messages).toMatchObject([
    { role: "system", content: expect.stringMatching(/^Be brief\..*- Uses pnpm in every project/s) },
    { role: "user" },
  ]);
  await model.end();
  expect(subjects(dir)).toEqual([`learn: ${LESSON.text}`, "init: Start this soul"]);
  expect(warnings).toEqual([]);
  checkClean(dir);
});
