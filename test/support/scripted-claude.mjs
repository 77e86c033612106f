// Stands in for `claude -p`. It proposes each "Remember: …" that it is shown, or prints ~/reply if there is one.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const inHome = (name) => join(process.env.HOME, name);
const input = readFileSync(0, "utf8");
const call = { args: process.argv.slice(2), env: process.env, input, worker: process.ppid };
appendFileSync(inHome("calls"), `${JSON.stringify(call)}\n`);
while (existsSync(inHome("hold"))) await sleep(10);

if (existsSync(inHome("reply"))) {
  process.stdout.write(readFileSync(inHome("reply")));
  process.exitCode = 1;
} else {
  const changes = Array.from(
    input.replaceAll("\\u0040", "@").matchAll(/Remember: ([\w @]+)/g),
    ([, text]) => ({
      op: "add",
      section: "Preferences",
      text,
      evidence: text,
    }),
  );
  console.log(JSON.stringify({ subtype: "success", is_error: false, structured_output: { changes } }));
}
