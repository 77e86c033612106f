import { hash } from "node:crypto";
import { openSoul } from "git-soul";
import { say } from "./lessons.js";

// Makes `count` changes. A "growing" profile gains an entry with each; a "small" one has 30, which get reworded.

const SMALL_PROFILE = 30;

const [dir, count, profile] = process.argv.slice(2);
const soul = await openSoul(dir, { onWarning: (warning) => console.error(warning) });

for (let number = 0; number < Number(count); number++) {
  // The hash keeps entries from compressing better than prose would.
  const text = `Fact ${number} is about ${hash("sha1", String(number)).slice(0, 16)}`;
  if (profile === "growing" || number < SMALL_PROFILE) await soul.remember(text);
  else {
    const { id } = (await soul.entries())[number % SMALL_PROFILE];
    await say(soul, text, { extract: async () => [{ op: "update", id, text, evidence: text }] }).end();
  }
}
await soul.close();
