import { readFileSync } from "node:fs";
import { defineConfig } from "tsdown";

const shared = { fixedExtension: false, logLevel: "warn" } as const;

const entries = {
  index: "packages/core/src/index.ts",
  "ai-sdk": "packages/ai-sdk/src/index.ts",
  langchain: "packages/langchain/src/index.ts",
  cli: "packages/cli/src/index.ts",
  hook: "packages/claude-code/src/main.ts",
};

export default defineConfig([
  {
    ...shared,
    entry: entries,
    dts: true,
  },
  // Git starts this for every merge, so it is one file, and CommonJS, which Node loads faster.
  {
    ...shared,
    entry: "packages/core/src/merge-driver.ts",
    format: "cjs",
    dts: false,
    checks: { legacyCjs: false },
    // leven is ESM only, and its default export doesn't survive `require`.
    deps: { alwaysBundle: ["leven"], onlyBundle: ["leven"] },
    banner: `/*! Includes leven.\n${readFileSync("node_modules/leven/license", "utf8")}*/`,
  },
]);
