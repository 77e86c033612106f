import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export type Endpoint = { url: string; model: string; apiKey: string };

export type Call = { reply: string; inputTokens: number; cachedTokens: number; outputTokens: number };

export type Meter = { endpoint: Endpoint; calls: Call[]; close(): void };

type Completion = {
  choices: { message: { content: string | null } }[];
  usage?: {
    prompt_tokens: number;
    completion_tokens: number;
    prompt_tokens_details?: { cached_tokens?: number };
  };
};

/** A loopback proxy in front of the model, so that every arm's cost is counted the same way. */
export async function startMeter(target: Endpoint): Promise<Meter> {
  const calls: Call[] = [];

  const server = createServer(async (request, response) => {
    try {
      const upstream = await fetch(`${target.url}/chat/completions`, {
        method: "POST",
        headers: { "content-type": "application/json", authorization: `Bearer ${target.apiKey}` },
        body: await text(request),
      });
      const body = await upstream.text();
      if (upstream.ok) calls.push(toCall(JSON.parse(body)));
      response.writeHead(upstream.status, { "content-type": "application/json" }).end(body);
    } catch (error) {
      response.writeHead(502).end(`${target.url}: ${error}`);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { port } = server.address() as AddressInfo;
  return {
    endpoint: { url: `http://127.0.0.1:${port}`, model: target.model, apiKey: "unused" },
    calls,
    close: () => void server.close(),
  };
}

function toCall({ choices, usage }: Completion): Call {
  return {
    reply: choices[0]?.message.content ?? "",
    inputTokens: usage?.prompt_tokens ?? 0,
    cachedTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    outputTokens: usage?.completion_tokens ?? 0,
  };
}
