import { createOpenAI } from "@ai-sdk/openai";
import { APICallError, generateText, wrapLanguageModel } from "ai";
import { soulMiddleware, withSoul } from "git-soul/ai-sdk";
import { describe, expect, test } from "vitest";
import { ADAPTERS } from "./support/adapters.ts";
import { user } from "./support/chats.ts";
import { everythingIn } from "./support/git.ts";
import { scriptedModel } from "./support/model.ts";
import { add, newSoul, texts } from "./support/soul.ts";

// Where a reflection is sent, what it carries, and which models can answer it.

const JSON_REPLY = JSON.stringify({ changes: [add("Likes tea")] });
const down = () => Promise.reject(new Error("503"));
const named = (provider, modelId, script) => Object.assign(scriptedModel(script), { provider, modelId });

async function chat(base, soul, call = {}, options = {}) {
  const model = withSoul(base, soul, options);
  await generateText({ model, prompt: "Likes tea", ...call });
  return model.end();
}

describe("the chat's settings", () => {
  const call = (tenant) => ({
    providerOptions: {
      openai: {
        store: false,
        user: tenant,
        previousResponseId: "resp_1",
        metadata: { team: "a", traceId: "t1" },
      },
      gateway: { zeroDataRetention: true, only: ["bedrock"], byok: { bedrock: [{ apiKey: "byok-secret" }] } },
      azure: { dataSources: [{ parameters: { key: "byok-secret" } }] },
    },
    headers: {
      "X-Tenant": tenant,
      "X-Virtual-Key": "header-secret",
      "Idempotency-Key": "once",
      Authorization: "Bearer header-secret",
    },
  });

  test("go with its reflection, less what belongs to one call", async () => {
    const { soul } = await newSoul();
    const base = scriptedModel();
    await chat(base, soul, call("acme"));
    const [{ providerOptions, headers }] = base.reflections;
    expect(providerOptions).toEqual({
      openai: { store: false, user: "acme", metadata: { team: "a" } },
      gateway: call("acme").providerOptions.gateway,
      azure: call("acme").providerOptions.azure,
    });
    const sent = new Headers(headers);
    expect(["x-tenant", "authorization", "idempotency-key"].map((name) => sent.get(name))).toEqual([
      "acme",
      "Bearer header-secret",
      null,
    ]);
  });

  test("wait with it through a restart, while credentials reach no file", async () => {
    const { soul, dir, open } = await newSoul();
    await chat(scriptedModel({ reflect: down }), soul, call("acme"));
    await soul.close();
    expect(everythingIn(dir)).not.toMatch(/header-secret|byok-secret/);
    const base = scriptedModel();
    await chat(base, await open(), { prompt: "Likes coffee" });
    expect(base.reflections.map(({ providerOptions }) => providerOptions?.openai)).toMatchObject([
      { store: false, user: "acme" },
      undefined,
    ]);
  });

  test("keep the tenants of one wrapped model apart", async () => {
    const { soul } = await newSoul();
    const base = scriptedModel();
    const model = withSoul(base, soul);
    for (const tenant of ["acme", "initech", "acme"])
      await generateText({ model, prompt: `From ${tenant}`, ...call(tenant) });
    await model.end();
    expect(base.reflections).toHaveLength(2);
    for (const { prompt, providerOptions } of base.reflections)
      expect(new Set(JSON.stringify(prompt).match(/(?<=From )(acme|initech)/g))).toEqual(
        new Set([providerOptions.openai.user]),
      );
  });

  test("send no header to another provider that reflects", async () => {
    const { soul } = await newSoul();
    const reflectWith = named("other", "small");
    await chat(scriptedModel(), soul, call("acme"), { reflectWith });
    expect(JSON.stringify(reflectWith.reflections[0].headers ?? {})).not.toMatch(/acme|secret/);
  });
});

describe("a waiting conversation", () => {
  test("waits for its own provider, which status names, unless a person lets it go", async () => {
    const { soul } = await newSoul();
    await chat(named("ollama", "llama", { reflect: down }), soul);
    const hosted = named("openai", "gpt");
    expect((await chat(hosted, soul, { prompt: "Hello" })).error).toBeUndefined();
    expect(JSON.stringify(hosted.reflections)).not.toContain("Likes tea");
    expect(await soul.status()).toMatchObject({ waiting: 1, waitingFor: ["ollama llama"] });

    await soul.retry({ anyProvider: true });
    await chat(hosted, soul, { prompt: "Hello" });
    expect(JSON.stringify(hosted.reflections)).toContain("Likes tea");
  });

  test("is told from another's by its server, when both use one client and one model id", async () => {
    const { soul } = await newSoul();
    const requests = [];
    const fetch = async (url, { body }) => {
      requests.push(`${url} ${body}`);
      return new Response("{}", { status: 401 });
    };
    for (const [host, prompt] of [
      ["local.invalid", "Private"],
      ["hosted.invalid", "Public"],
    ]) {
      const model = withSoul(
        createOpenAI({ baseURL: `https://${host}/v1`, apiKey: "none", fetch }).chat("gpt"),
        soul,
      );
      await expect(generateText({ model, prompt })).rejects.toThrow();
      await model.end();
    }
    expect(requests.filter((request) => request.includes("Private"))).toSatisfy(
      (sent) => sent.length > 1 && sent.every((request) => request.startsWith("https://local.")),
    );
  });

  test("stays with its model when one middleware wraps two", async () => {
    const { soul } = await newSoul();
    const middleware = soulMiddleware(soul, { session: "chat" });
    const [local, hosted] = [named("ollama", "llama"), named("openai", "gpt")];
    await generateText({ model: wrapLanguageModel({ model: local, middleware }), prompt: "Private words" });
    await generateText({ model: wrapLanguageModel({ model: hosted, middleware }), prompt: "Public words" });
    await middleware.end();
    expect(
      [local, hosted].map(({ reflections }) => JSON.stringify(reflections).match(/P\w+ words/g)),
    ).toEqual([["Private words"], ["Public words"]]);
  });
});

describe("any model that can chat can reflect", () => {
  test.each([
    `\`\`\`json\n${JSON_REPLY}\n\`\`\``,
    `<think>\nPerhaps {"changes": []}? No.\n</think>\n\n${JSON_REPLY}`,
    `A first draft: {"changes": []}. Better:\n${JSON_REPLY}`,
    `Here it is {as asked}:\n\n${JSON_REPLY}\n\nNothing else {at all} is worth keeping.`,
    `${JSON_REPLY.slice(0, -1)},"identity":{"callsign":""}}`,
    JSON_REPLY.replace('"add"', '"ADD"'),
    `\`\`\`json\n${JSON.stringify([add("Likes tea")])}\n\`\`\``,
    `${JSON_REPLY}\n\nI made no other changes: none were needed.`,
    `{changes: [{op: 'add', text: 'Likes tea', evidence: 'Likes tea',},]}`,
    JSON.stringify({
      changes: [{ op: "upsert", text: "Runs", evidence: "Likes tea" }, null, add("Likes tea")],
    }),
  ])("with the reply %j", async (reply) => {
    const { soul } = await newSoul({}, "memfs");
    expect((await chat(scriptedModel({ reflect: () => reply }), soul)).error).toBeUndefined();
    expect(await texts(soul)).toEqual(["Likes tea"]);
  });

  test("but a reply that was cut off is a failure, and not a shorter list", async () => {
    const { soul } = await newSoul({}, "memfs");
    const { error } = await chat(
      scriptedModel({ reflect: () => `${JSON_REPLY.slice(0, -2)},{"op":"a` }),
      soul,
    );
    expect([error.code, await texts(soul)]).toEqual(["REFLECTION_FAILED", []]);
  });

  test.each(Object.entries(ADAPTERS))(
    "with no JSON mode, on %s, which is then not asked for again",
    async (_, connect) => {
      const { soul } = await newSoul({}, "memfs");
      const message = "'response_format.type' must be 'text'";
      const refuse = () =>
        Promise.reject(new APICallError({ message, url: "", requestBodyValues: {}, statusCode: 400 }));
      const model = scriptedModel({ answer: () => JSON_REPLY, reflect: refuse });
      const agent = connect(model, soul, { reflectWith: model });
      for (const text of ["Likes tea", "Hello"]) {
        await agent.chat([user(text)]);
        expect((await agent.end()).error).toBeUndefined();
      }
      expect([await texts(soul), model.reflections.length]).toEqual([["Likes tea"], 1]);
    },
  );
});

test("an outcome says how many tokens its reflection used", async () => {
  const { soul } = await newSoul({}, "memfs");
  expect((await chat(scriptedModel(), soul)).usage).toEqual({ inputTokens: 1, outputTokens: 1 });
});

test("a reflection shows up in the SDK's telemetry", async () => {
  const { soul } = await newSoul({}, "memfs");
  const started = [];
  const integrations = { onStart: ({ functionId }) => started.push(functionId) };
  await chat(scriptedModel(), soul, {}, { telemetry: { integrations } });
  expect(started).toEqual(["git-soul.reflect"]);
});
