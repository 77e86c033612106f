// Stands in for the platform, and takes the same requests as chat-server.ts.
//
//   export MODEL=qwen3 MODEL_URL=http://localhost:11434/v1
//   GIT_URL=https://git.example.com/souls GIT_USER=bot GIT_TOKEN=... npx tsx examples/serverless-local.ts
import { serve } from "./serve.ts";
import { POST } from "./serverless.ts";

const waitUntil = (work: Promise<unknown>): void => void work.then(() => console.log("Finished"));
serve((request) => POST(request, { waitUntil }));
