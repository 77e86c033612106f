// The README's first program, which names a hosted model. provider.js resolves that name to a scripted one.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { root } from "./app.ts";

export const LESSON = "Uses pnpm in every project, never npm";

/** Writes readme.ts for the type checker, and main.js to run. */
export function writeReadmeProgram(app) {
  const read = (path) => readFileSync(join(root, path), "utf8");
  const program = /^```ts\n(.*?)^```/ms.exec(read("README.md"))[1];
  const provider = `${read("examples/story-model.ts")}
    globalThis.AI_SDK_DEFAULT_PROVIDER = { specificationVersion: "v3", languageModel: () => storyModel };`;
  const files = {
    "readme.ts": program,
    "readme.js": transformSync(program, { loader: "ts" }).code,
    "provider.js": transformSync(provider, { loader: "ts" }).code,
    "main.js": 'import "./provider.js";\nimport "./readme.js";',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(app, name), text);
}
