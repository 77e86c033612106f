import type { Command } from "commander";
import { usingSoul } from "../command.ts";

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("serve the memory tools and the profile to an MCP client, over stdio")
    .option("--project <name>", "the project whose entries apply")
    .action(async ({ project }: { project?: string }, command: Command) => {
      const { serve } = await import("@git-soul/mcp");
      const version = program.version() as string;
      await usingSoul(command, (soul) => serve(soul, { version, project }), {
        environment: false,
        onboarding: false,
      });
    });
}
