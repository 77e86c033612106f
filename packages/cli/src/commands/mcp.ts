import { join } from "node:path";
import { originOf, placeOf } from "@git-soul/agents";
import type { Command } from "commander";
import { soulDir, usingSoul } from "../command.ts";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve the memory tools and the profile to an MCP client, over stdio")
    .option("--project <name>", "the project whose entries apply (default: that of the current folder)")
    .action(async (options: { project?: string }, command: Command) => {
      const dir = soulDir(command);
      const { project, base } = { ...placeOf(process.cwd(), dir), ...options };
      const served = {
        version: program.version() as string,
        project,
        syncs: Boolean(originOf(join(dir, ".git"))),
      };
      const { serve } = await import("@git-soul/mcp");
      await usingSoul(command, (soul) => serve(soul, served), {
        base,
        environment: false,
        onboarding: false,
      });
    });
}
