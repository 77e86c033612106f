import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { ModelMessage } from "ai";

export type Chat = { user: string; chat: string; messages: ModelMessage[] };

/** The header stands in for your own authentication. Never let a real client name its user. */
export function userOf(request: Request): string {
  const user = request.headers.get("x-user");
  if (!user) throw new Response("Send an x-user header.\n", { status: 401 });
  return user;
}

export async function readChat(request: Request): Promise<Chat> {
  const user = userOf(request);
  const body = (await request.json().catch(() => undefined)) as Partial<Chat> | undefined;
  const { chat, messages } = body ?? {};
  if (typeof chat !== "string" || !Array.isArray(messages) || !messages.length)
    throw new Response('Send { "chat": "an id", "messages": [...] }.\n', { status: 400 });
  return { user, chat, messages };
}

/** Runs a route handler on loopback, as a framework would. A handler may throw its response. */
export function serve(handle: (request: Request) => Promise<Response>): Server {
  const server = createServer(async (incoming, outgoing) => {
    try {
      const body = await buffer(incoming);
      const init = { method: incoming.method, headers: incoming.headers as Record<string, string> };
      const request = new Request(`http://127.0.0.1${incoming.url}`, body.length ? { ...init, body } : init);
      const response = await handle(request).catch((thrown) =>
        thrown instanceof Response ? thrown : Promise.reject(thrown),
      );
      outgoing.writeHead(response.status, Object.fromEntries(response.headers));
      await pipeline(response.body ?? [], outgoing);
    } catch (error) {
      console.error(error);
      outgoing.statusCode = 500;
      outgoing.end();
    }
  });
  return server.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", () =>
    console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
  );
}
