import { join } from "node:path";
import { originOf, placeOf } from "@git-soul/agents";
import { hasCode } from "@git-soul/core/internal";
import type { Command } from "commander";
import { soulDir, usingSoul } from "../command.ts";
import { printWarning } from "../terminal.ts";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve the memory tools and the profile to an MCP client, over stdio")
    .option("--project <name>", "the project whose entries apply (default: that of the current folder)")
    .action(mcp);
}

async function mcp(options: { project?: string }, command: Command): Promise<void> {
  const dir = soulDir(command);
  const { project, base } = { ...placeOf(process.cwd(), dir), ...options };
  const served = {
    version: command.parent?.version() ?? "",
    project,
    syncs: Boolean(originOf(join(dir, ".git"))),
  };
  const { serve } = await import("@git-soul/mcp");
  const run = (base?: string): Promise<void> =>
    usingSoul(command, (soul) => serve(soul, served), { base, environment: false, onboarding: false });
  await run(base).catch((error) => {
    // A team's file that is broken, as in the middle of a merge, mustn't cost the person their own soul.
    if (!base || !hasCode(error, "BROKEN_FILE", "TOO_LARGE")) throw error;
    printWarning(error);
    return run();
  });
}
