// Runs examples/serverless.ts without Next.js, standing in for "next/server". test/next-chat uses the real one.
import { serve } from "../../examples/serve.ts";
import { POST } from "../../examples/serverless.ts";

const tasks = [];

export function after(task) {
  tasks.push(task);
}

serve(POST).on("request", (_, response) =>
  response.on("finish", async () => {
    for (const task of tasks.splice(0)) await task();
    console.log("Finished");
  }),
);
