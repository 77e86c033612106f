import { join } from "node:path";
import { originOf } from "@git-soul/agents";
import type { RemoteOptions } from "@git-soul/core";
import type { Command } from "commander";
import { jsonOption, soulDir, usingSoul } from "../command.ts";
import { count } from "../format.ts";
import { print, printJson, printWarning, withProgress, yellow } from "../terminal.ts";

const CREDENTIALS = `
Environment:
  GIT_SOUL_TOKEN     an access token, sent as the password if the server asks
  GIT_SOUL_USERNAME  the name to send with it (default: x-access-token)`;

export function addSync(program: Command): void {
  program
    .command("sync")
    .description("pull from and push to a git remote")
    .argument("[url]", "an HTTP(S) or SSH address, or a path (default: origin)")
    .addOption(jsonOption())
    .addHelpText("after", CREDENTIALS)
    .action(sync);
}

async function sync(url: string | undefined, { json }: { json?: boolean }, command: Command): Promise<void> {
  // Opening a soul syncs too, and warns of the same failure that `sync` then throws.
  const warnings: Error[] = [];
  const options = {
    remote: remoteFor(url, soulDir(command)),
    onWarning: (warning: Error) => warnings.push(warning),
  };
  await usingSoul(
    command,
    async (soul) => {
      const synced = await withProgress("Syncing", () => soul.sync());
      warnings.forEach(printWarning);
      if (json) return printJson(synced);
      const { pulled, pushed, conflicts } = synced;
      print(`Pulled ${count(pulled, "commit")} and pushed ${count(pushed, "commit")}.`);
      if (conflicts) print(yellow(`${count(conflicts, "change")} clashed. Decide with \`git soul review\`.`));
    },
    options,
  );
}

/** With no address and no token, core finds origin for itself, and says what to do if there is none. */
export function remoteFor(given: string | undefined, dir: string): RemoteOptions | undefined {
  const { GIT_SOUL_TOKEN: password, GIT_SOUL_USERNAME: username } = process.env;
  const url = given ?? (password && originOf(join(dir, ".git")));
  if (!url) return undefined;
  return { url, onAuth: password ? () => ({ username: username || "x-access-token", password }) : undefined };
}
