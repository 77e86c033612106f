import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, Rolldown } from "tsdown";

const MARKDOWN_IT = ["markdown-it", "entities", "linkify-it", "mdurl", "punycode.js", "uc.micro"];

export default defineConfig({
  entry: {
    index: "packages/core/src/index.ts",
    "ai-sdk": "packages/ai-sdk/src/index.ts",
    langchain: "packages/langchain/src/index.ts",
    cli: "packages/cli/src/index.ts",
    hook: "packages/agents/src/main.ts",
  },
  dts: true,
  fixedExtension: false,
  logLevel: "warn",
  // These are bundled, since installing them whole would more than double the install, and slow every hook.
  // Only `git soul mcp` loads the chunk with the MCP SDK.
  deps: {
    onlyBundle: [
      /^@modelcontextprotocol\//,
      "@opentelemetry/api",
      "zod",
      "lru-cache",
      "valibot",
      ...MARKDOWN_IT,
    ],
  },
  plugins: [mergeDriver(), licences()],
});

/** Ships the licence of each package that is bundled. */
function licences(): Rolldown.Plugin {
  return {
    name: "licences",
    generateBundle(_, bundle) {
      const ids = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
      for (const [name, source] of licencesOf(ids))
        this.emitFile({ type: "asset", fileName: `licences/${name}.txt`, source });
    },
  };
}

/** By package name, the licences of the packages that these modules come from. */
function licencesOf(moduleIds: string[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const id of moduleIds) {
    const [folder, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id.replaceAll("\\", "/")) ?? [];
    if (!folder || !name || texts.has(name)) continue;
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry)) as string;
    texts.set(name, readFileSync(join(folder, file), "utf8"));
  }
  return texts;
}

/** Puts the merge driver into the library as a string, which survives whatever bundles an app. */
function mergeDriver(): Rolldown.Plugin {
  const id = "virtual:merge-driver";
  return {
    name: "merge-driver",
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    async load(loaded) {
      if (loaded !== `\0${id}`) return undefined;
      const source = await bundleDriver();
      // Souls that version 0.1 registered run this file until they are next opened.
      this.emitFile({ type: "asset", fileName: "merge-driver.cjs", source });
      return `export const MERGE_DRIVER = ${JSON.stringify(source)};`;
    },
  };
}

async function bundleDriver(): Promise<string> {
  const { output } = await Rolldown.build({
    input: "packages/core/src/merge-driver.ts",
    platform: "node",
    write: false,
    // Both are for code in front matter, which we never run.
    external: ["esprima"],
    checks: { eval: false },
    output: {
      format: "cjs",
      minify: true,
      // Only built-in modules may load. Node would look for any other in the soul, where a clone can put one.
      postBanner: 'require = (name) => module.require(name.replace(/^(node:)?/, "node:"));',
    },
  });
  const [{ code, moduleIds }] = output;
  const notices = [...licencesOf(moduleIds)].map(([name, text]) => `${name}\n\n${text.trim()}`);
  const heading =
    "// git-soul's merge driver for SOUL.md and spark.toml. What it includes is listed at the end.";
  return `${heading}\n${code}\n/*\n${notices.join("\n\n\n").replaceAll("*/", "")}\n*/\n`;
}
