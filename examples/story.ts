// A short story through the real middleware and a real repository. Only the model is scripted.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { generateText, stepCountIs } from "ai";
import { openSoul } from "git-soul";
import { withSoul } from "git-soul/ai-sdk";
import { storyModel } from "./story-model.ts";

const dir = join(import.meta.dirname, "../.demo");
const shownDir = relative(process.cwd(), dir);
rmSync(dir, { recursive: true, force: true });
const soul = await openSoul(dir);

function chapter(title: string): void {
  console.log(`\n── ${title} ${"─".repeat(70 - title.length)}\n`);
}

async function conversation(...prompts: string[]): Promise<void> {
  const model = withSoul(storyModel, soul);
  for (const prompt of prompts) {
    const { text } = await generateText({ model, prompt, tools: model.tools, stopWhen: stepCountIs(3) });
    console.log(`you    ${prompt}\nagent  ${text}\n`);
  }
  const { learned } = await model.end();
  console.log(`(The conversation ends. Insights committed: ${learned.length}.)`);
}

function git(...args: string[]): string {
  // Your own git may have no name set, or may want to sign.
  const settings = ["-c", "user.name=You", "-c", "user.email=you@localhost", "-c", "commit.gpgSign=false"];
  const output = execFileSync("git", ["-C", dir, ...settings, ...args], { encoding: "utf8" });
  console.log(`$ git -C ${shownDir} ${args.join(" ")}\n${output}`);
  return output;
}

console.log("The model in this story is scripted. The middleware, the files and git are real.");

chapter("1. Onboarding");
await conversation("Hello!", "Someone calm to pair with. Call yourself Nova.");

chapter("2. Learning");
await conversation(
  "Use pnpm in all my projects, never npm.",
  "I indent with tabs. And never push to main without asking me.",
);

chapter("3. A new conversation remembers");
await conversation("What do you know about me?");

chapter("4. Review with git log, and undo with git revert");
const olderInsight = /^(\w+) .*pnpm/m.exec(git("log", "--oneline", "--no-color"))?.[1] as string;
git("revert", "--no-edit", olderInsight);
await conversation("What do you know about me?");

chapter("5. Recovery");
for (const name of ["SOUL.md", "spark.toml"]) rmSync(join(dir, name));
git("status", "--short");
await conversation("What do you know about me?");
console.log();
git("status");

await soul.close();
console.log(`The repository is in ${shownDir}. Try: git -C ${shownDir} log -p`);
