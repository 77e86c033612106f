import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["*.check.ts"],
    globalSetup: ["./build.ts"],
    setupFiles: ["../support/setup.ts"],
    env: { NEXT_TELEMETRY_DISABLED: "1" },
    server: { deps: { external: [/\/dist\//] } },
    expect: { poll: { timeout: 20_000, interval: 100 } },
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
