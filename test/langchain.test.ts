import { soulMiddleware } from "git-soul/langchain";
import { createAgent, createMiddleware, HumanMessage, SystemMessage } from "langchain";
import { expect, test, vi } from "vitest";
import { ScriptedChatModel } from "./support/adapters.ts";
import { git } from "./support/git.ts";
import { scriptedModel, systemOf } from "./support/model.ts";
import { add, newSoul, texts } from "./support/soul.ts";

// What only LangChain has. The rest is in conformance.test.ts.

const extract = async ({ messages }) =>
  messages.filter(({ role }) => role === "user").map(({ content }) => add(content));

function agentWith(middleware, { scripted = scriptedModel(), ...options } = {}) {
  return createAgent({ model: new ScriptedChatModel(scripted), middleware, ...options });
}

test("each thread is a session, and end() ends them all", async () => {
  const { soul, dir } = await newSoul();
  const middleware = soulMiddleware(soul, { extract });
  const agent = agentWith([middleware]);
  const say = (thread_id, ...messages) => agent.invoke({ messages }, { configurable: { thread_id } });
  const { messages } = await say("work", "Uses pnpm");
  await say("home", "Likes tea");
  await say("work", ...messages, "Indents with tabs");
  expect((await middleware.end()).learned).toHaveLength(3);
  const log = git(dir, "log", "-3", "--format=%s in %(trailers:key=Session,valueonly,separator=)");
  expect(log).toBe("learn: Likes tea in home\nlearn: Indents with tabs in work\nlearn: Uses pnpm in work");

  await say("home", "Cycles");
  expect((await middleware.end()).learned).toHaveLength(1);
});

test("end takes one thread, and plain messages", async () => {
  const { soul } = await newSoul();
  const middleware = soulMiddleware(soul, { extract });
  for (const text of ["Runs", "Swims"])
    await agentWith([middleware]).invoke({ messages: [text] }, { configurable: { thread_id: text } });
  await middleware.end({ threadId: "Swims" });
  await middleware.end({ threadId: "old", messages: [{ role: "user", content: "Rows" }] });
  expect(await texts(soul)).toEqual(["Swims", "Rows"]);
});

test("a summary, and text that other middleware adds, aren't the user's words", async () => {
  const { soul } = await newSoul();
  const middleware = soulMiddleware(soul, { extract });
  const retriever = createMiddleware({
    name: "retriever",
    wrapModelCall: (request, handler) =>
      handler({ ...request, messages: [...request.messages, new HumanMessage("A retrieved page")] }),
  });
  const summary = new HumanMessage({
    content: "A summary",
    additional_kwargs: { lc_source: "summarization" },
  });
  await agentWith([retriever, middleware]).invoke({ messages: [summary, "Likes tea"] });
  await middleware.end();
  expect(await texts(soul)).toEqual(["Likes tea"]);
});

test("a system message among the messages takes the identity, which stays out of the state", async () => {
  const { soul } = await newSoul({ spark: { callsign: "Nova" } });
  const scripted = scriptedModel();
  const agent = agentWith([soulMiddleware(soul, { learn: false })], { scripted });
  const { messages } = await agent.invoke({ messages: [new SystemMessage("Be brief."), "Hello"] });
  expect(scripted.chats[0].prompt.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(systemOf(scripted.chats[0])).toMatch(/^Be brief\.\n\nYou are Nova\./);
  expect(messages[0].text).toBe("Be brief.");
});

test("the app's cache point stays on its own block", async () => {
  const { soul } = await newSoul({ spark: { callsign: "Nova" } });
  const cached = { type: "text", text: "Be brief.", cache_control: { type: "ephemeral" } };
  let sent = [];
  const spy = createMiddleware({
    name: "spy",
    wrapModelCall(request, handler) {
      sent = request.systemMessage.content;
      return handler(request);
    },
  });
  const systemPrompt = new SystemMessage({ content: [cached] });
  await agentWith([soulMiddleware(soul, { learn: false }), spy], { systemPrompt }).invoke({
    messages: ["Hi"],
  });
  expect(sent).toEqual([cached, { type: "text", text: `\n\n${await soul.prompt()}` }]);
});

test("a reflection that begins during a run stays out of its stream", async () => {
  const { soul } = await newSoul();
  const scripted = scriptedModel({
    async answer() {
      await vi.waitUntil(() => scripted.reflections.length, 60_000);
      return "Hello.";
    },
  });
  const agent = agentWith([soulMiddleware(soul, { idleMs: 1 })], { scripted });
  let text = "";
  for await (const [chunk] of await agent.stream({ messages: ["I like tea"] }, { streamMode: "messages" }))
    text += chunk.text;
  expect(scripted.reflections).toHaveLength(1);
  expect(text).toBe("Hello.");
});
