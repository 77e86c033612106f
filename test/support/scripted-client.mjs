// Stands in for `claude`, `codex` or `gemini` when it is asked to reflect. It proposes each "Remember: …" that it
// is shown, and each "Here: …" for the project. If there is a ~/reply, it prints that and fails.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const inHome = (name) => join(process.env.HOME, name);
const [program, args] = [basename(process.argv[1]), process.argv.slice(2)];
const ANSWERS = {
  claude: (reply) => ({ subtype: "success", is_error: false, structured_output: reply }),
  codex: (reply) => ({ item: { type: "agent_message", text: JSON.stringify(reply) } }),
  gemini: (reply) => ({ response: JSON.stringify(reply) }),
};

if (args[0] === "features") console.log("hooks  stable  true\nshell_tool  stable  true");
else if (args[0] === "mcp") console.log('[{"name":"db"}]');
else {
  const input = readFileSync(0, "utf8");
  const call = { program, args, env: process.env, input, worker: process.ppid };
  appendFileSync(inHome("calls"), `${JSON.stringify(call)}\n`);
  while (existsSync(inHome("hold"))) await sleep(10);

  const said = input.slice(input.lastIndexOf("Today is")).replaceAll("\\u0040", "@");
  const changes = Array.from(said.matchAll(/(Remember|Here): ([\w @]+)/g), ([, scope, text]) => {
    return { op: "add", section: scope === "Here" ? "Project" : "Preferences", text, evidence: text };
  });
  if (existsSync(inHome("reply"))) process.exitCode = 1;
  console.log(
    process.exitCode ? readFileSync(inHome("reply"), "utf8") : JSON.stringify(ANSWERS[program]({ changes })),
  );
}
