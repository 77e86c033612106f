import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** The tool through which Claude Code collects the answer to `--json-schema`. */
const STRUCTURED = "StructuredOutput";

/** A scripted Messages API on loopback. `reflect(request)` gives the changes that a reflection proposes. */
export async function messagesApi(reflect) {
  const chats = [];
  const reflections = [];
  const answer = (request) => {
    const tools = (request.tools ?? []).map(({ name }) => name);
    const isReflection = tools.includes(STRUCTURED);
    // Requests with no tools are the client's own, for titles and the like.
    if (tools.length) (isReflection ? reflections : chats).push(request);
    if (!isReflection)
      return [{ type: "text", text: "" }, { type: "text_delta", text: "Noted." }, "end_turn"];
    const changes = reflect(request);
    return [
      { type: "tool_use", id: "toolu_1", name: STRUCTURED, input: {} },
      {
        type: "input_json_delta",
        partial_json: JSON.stringify({
          summary: "set rules",
          lasting: changes.length,
          changes,
          identity: [],
        }),
      },
      "tool_use",
    ];
  };

  const server = createServer(async (request, response) => {
    if (request.url.split("?")[0] !== "/v1/messages") return response.writeHead(404).end();
    const body = await json(request);
    const [content_block, delta, stop_reason] = answer(body);
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = {
      id: `msg_${crypto.randomUUID()}`,
      type: "message",
      role: "assistant",
      model: body.model,
    };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of [
      { type: "message_start", message: { ...message, content: [], usage } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ])
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, chats, reflections };
}
