// A scripted model on loopback, behind the three APIs that Claude Code, Codex and Gemini CLI call.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** The tool through which Claude Code collects the answer to `--json-schema`. */
const STRUCTURED = "StructuredOutput";

/** Each turns a request, and the text to answer with, into the events of a streamed reply. */
const APIS = {
  "/v1/messages"({ model, tools = [] }, text) {
    const [content_block, delta, stop_reason] = tools.some(({ name }) => name === STRUCTURED)
      ? [
          { type: "tool_use", id: "toolu_1", name: STRUCTURED, input: {} },
          { type: "input_json_delta", partial_json: text },
          "tool_use",
        ]
      : [{ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"];
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model };
    return [
      { type: "message_start", message: { ...message, content: [], usage } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
  "/v1/responses"(_, text) {
    const content = [{ type: "output_text", text }];
    const id = `resp_${randomUUID()}`;
    // In place of a text, this API also takes a tool call.
    const item = text.type ? text : { type: "message", role: "assistant", id: `msg_${id}`, content };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
  ":streamGenerateContent"(_, text) {
    const usageMetadata = { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 };
    return [
      {
        candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }],
        usageMetadata,
      },
    ];
  },
};

/** `answer(request)` gives the text of each reply. `requests` holds their bodies, each with its `path`. */
export async function modelApi(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const [path] = request.url.split("?");
    const api = Object.keys(APIS).find((ending) => path.endsWith(ending));
    if (!api || request.method !== "POST") return response.writeHead(404).end();
    const body = { ...(await json(request)), path };
    requests.push(body);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of APIS[api](body, answer(body)))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
