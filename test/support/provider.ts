import { LLMock } from "@copilotkit/aimock";
import { onTestFinished } from "vitest";

export const LESSON = {
  op: "add",
  section: "Preferences",
  text: "Uses pnpm in every project, never npm",
  evidence: "Use pnpm in all my projects, never npm",
};

/** A scripted provider on loopback, speaking OpenAI's and Anthropic's wire formats. Each reflection gives LESSON. */
export async function startProvider() {
  const mock = new LLMock({ host: "127.0.0.1", port: 0 });
  const isReflection = (request) => JSON.stringify(request.messages).includes("evidence");
  mock.on({ predicate: isReflection }, { content: JSON.stringify({ changes: [LESSON] }) });
  mock.on({ predicate: () => true }, { content: "Will do." });
  const url = await mock.start();
  onTestFinished(() => mock.stop());
  return { url, requests: () => mock.getRequests().map(({ body }) => body) };
}
