import { readFileSync } from "node:fs";
import { defineConfig, type Rolldown } from "tsdown";

const shared = { fixedExtension: false, logLevel: "warn" } as const;

const entries = {
  index: "packages/core/src/index.ts",
  "ai-sdk": "packages/ai-sdk/src/index.ts",
  langchain: "packages/langchain/src/index.ts",
  cli: "packages/cli/src/index.ts",
  hook: "packages/claude-code/src/main.ts",
};

/** Ships the licence of each package that is bundled. */
const licences: Rolldown.Plugin = {
  name: "licences",
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    const matches = ids.map((id) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id.replaceAll("\\", "/")));
    for (const [name, folder] of new Map(matches.flatMap((match) => (match ? [[match[1], match[0]]] : []))))
      this.emitFile({
        type: "asset",
        fileName: `licences/${name}.txt`,
        source: readFileSync(`${folder}/LICENSE`),
      });
  },
};

export default defineConfig([
  {
    ...shared,
    entry: entries,
    dts: true,
    // As a dependency, the MCP SDK would double the install. Only `git soul mcp` loads its chunk.
    deps: { onlyBundle: [/^@modelcontextprotocol\//, "@opentelemetry/api", "zod"] },
    plugins: [licences],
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
