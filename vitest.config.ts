import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const common = { setupFiles: ["test/support/setup.ts"], testTimeout: 120_000, hookTimeout: 120_000 };
const ai6 = (entry: string): string =>
  fileURLToPath(new URL(`test/node_modules/ai6/dist/${entry}`, import.meta.url));

export default defineConfig({
  test: {
    // The tests mostly wait for git, so the core that vitest would keep for itself is better used.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          ...common,
          name: "all",
          include: ["test/*.test.ts", "packages/*/test/*.test.ts"],
          // Node loads the built package itself, as it does for users.
          server: { deps: { external: [/\/dist\//] } },
        },
      },
      {
        resolve: { alias: { "ai/test": ai6("test/index.mjs"), ai: ai6("index.mjs") } },
        test: {
          ...common,
          name: "ai 6",
          include: ["test/middleware.test.ts"],
          // The alias has to reach the package too, when it is installed and not linked.
          server: { deps: { inline: [/node_modules\/git-soul\//] } },
        },
      },
    ],
  },
});
