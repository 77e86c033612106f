// Instant stand-ins for Supermemory's service and mem0's embedder. A worker runs them, off the timed thread.
import { hash } from "node:crypto";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { workerData as memories, parentPort } from "node:worker_threads";

/** The size of mem0's default embedding. */
const DIMENSIONS = 1536;

function embed(text: string): string {
  const seed = hash("sha512", text, "buffer");
  const vector = Float32Array.from({ length: DIMENSIONS }, (_, index) => seed.readUInt8(index % 64) / 255);
  return Buffer.from(vector.buffer).toString("base64");
}

const server = createServer(async (request, response) => {
  const { input = [] } = (await json(request)) as { input?: string | string[] };
  const replies: Record<string, object> = {
    "/embeddings": { data: [input].flat().map((text, index) => ({ index, embedding: embed(text) })) },
    "/v4/profile": { profile: { static: memories, dynamic: [] } },
    "/v4/conversations": { id: "saved" },
  };
  response.writeHead(200, { "content-type": "application/json" });
  response.end(JSON.stringify(replies[request.url ?? ""]));
});
server.listen(0, "127.0.0.1", () => parentPort?.postMessage((server.address() as AddressInfo).port));
