import { existsSync } from "node:fs";
import { defineConfig } from "tsdown";

const shared = { fixedExtension: false, logLevel: "warn" } as const;

const entries = {
  index: "packages/core/src/index.ts",
  "ai-sdk": "packages/ai-sdk/src/index.ts",
  langchain: "packages/langchain/src/index.ts",
  cli: "packages/cli/src/index.ts",
};

export default defineConfig([
  {
    ...shared,
    entry: Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path))),
    dts: true,
  },
  // Git starts this for every merge, so it is one file.
  { ...shared, entry: "packages/core/src/merge-driver.ts", dts: false },
]);
