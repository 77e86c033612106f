import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["*.check.ts"],
    setupFiles: ["../support/setup.ts"],
    env: { MASTRA_TELEMETRY_DISABLED: "1", OPENAI_AGENTS_DISABLE_TRACING: "1" },
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
  },
});
