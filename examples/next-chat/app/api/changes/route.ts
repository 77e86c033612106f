import { on } from "node:events";
import { currentUser } from "@/lib/auth";
import { once } from "@/lib/once";
import { changes } from "@/lib/souls";

/** The user's changes, as server-sent events. They can't ride on a reply, since many come after it has ended. */
export async function GET(): Promise<Response> {
  const user = await currentUser();
  if (!user) return new Response(null, { status: 401 });

  const commits = on(changes, `user:${user}`, { close: ["stop"] });
  if (once("server", watchForStop).isStopping) await commits.return?.();
  const events = new ReadableStream<string>({
    start: (controller) => controller.enqueue(": open\n\n"),
    async pull(controller) {
      const { done, value } = await commits.next();
      if (done) controller.close();
      else controller.enqueue(`data: ${JSON.stringify(value[0])}\n\n`);
    },
    cancel: () => void commits.return?.(),
  });
  return new Response(events.pipeThrough(new TextEncoderStream()), {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-store, no-transform",
      connection: "close",
    },
  });
}

/** Next.js waits for open connections before it exits, so these have to end by themselves. */
function watchForStop(): { isStopping: boolean } {
  const server = { isStopping: false };
  const stop = () => {
    server.isStopping = true;
    changes.emit("stop");
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  return server;
}
