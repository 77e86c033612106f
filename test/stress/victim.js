import { writeSync } from "node:fs";
import { openSoul } from "git-soul";
import { intercept } from "./intercept.js";
import { BUDGET, say } from "./lessons.js";

// Learns one lesson after another, and sends itself SIGKILL at the given write to the file system.

const [dir, name, fatalWrite] = process.argv.slice(2);
let writes = 0;
const fs = intercept({
  calls: /^(write|append|link|unlink|rename|mkdir|chmod|utimes)/,
  isFatal: () => ++writes === Number(fatalWrite),
  strike() {
    globalThis.beforeKill?.();
    process.kill(process.pid, "SIGKILL");
  },
});
const report = (event) => writeSync(1, `${JSON.stringify(event)}\n`);

async function learnUntilKilled() {
  const soul = await openSoul(dir, { fs, budget: BUDGET, onWarning: (warning) => console.error(warning) });
  for (let number = 0; ; number++) {
    const lesson = `Lesson ${number} of ${name}`;
    const session = say(soul, lesson);
    report({ said: lesson });
    const { error } = await session.end();
    if (error) throw error;
    report({ learned: lesson, writes });
  }
}

learnUntilKilled();
