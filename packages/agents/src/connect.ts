// Connects a client to a soul, takes that back, and says how it stands.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SoulError } from "@git-soul/core";
import { messageOf, readText, shellWord, writeAtomic } from "@git-soul/core/internal";
import { type Client, HOOKS, reflectionFolder } from "./clients/client.ts";
import { HOOK_SCRIPT, hookCommand, IS_WINDOWS, LAUNCHER, namesSoul, PROJECT_SETTINGS } from "./command.ts";
import { Inbox } from "./inbox.ts";
import { onPath } from "./programs.ts";
import { ourHandlers, readSettings, writeHandlers } from "./settings.ts";

/** One change to this machine, to be shown before it is made. */
type Step = { description: string; details?: string[]; apply(): void };

export type AgentStatus = { name: string; connected: boolean; lastLearned?: string; problems: string[] };

/** One client's hooks: the user's, or with `project` those of that folder, which only Claude Code has. */
export class Connection {
  readonly client: Client;
  readonly settings: string;
  readonly #project: string | undefined;
  readonly #launcher: string;

  constructor(client: Client, project?: string) {
    this.client = client;
    this.#project = project;
    this.settings = project ? resolve(project, PROJECT_SETTINGS) : join(client.folder(), client.settingsFile);
    this.#launcher = join(dirname(this.settings), LAUNCHER);
  }

  /** An editor's extension puts no program on the PATH. */
  isInstalled(): boolean {
    return onPath(this.client.program).length > 0 || fs.existsSync(this.client.folder());
  }

  /** What is left to do for the client to use the soul in `dir`. */
  planConnect(dir: string): Step[] {
    const { client, settings } = this;
    const handlers = HOOKS.map((name) => {
      const args = [name, "--agent", client.id, ...(this.#project ? [] : ["--user"]), "-C", dir];
      const fields = name === "session-end" ? {} : client.contextFields;
      return [
        client.events[name],
        { type: "command", command: hookCommand(this.#launcher, args), ...fields },
      ] as const;
    });
    const current = readSettings(client, settings);
    const steps = this.#project ? keepOutOfGit(this.#project) : [];
    const script = launcherScript();
    if (!IS_WINDOWS && readText(fs, this.#launcher) !== script) {
      const apply = (): void => writeAtomic(fs, this.#launcher, script);
      steps.push({ description: `Write ${this.#launcher}, which finds Node and git-soul`, apply });
    }
    // The parser's objects have no prototype.
    const has = (event: string): unknown => JSON.parse(JSON.stringify(ourHandlers(current, event)));
    if (!handlers.every(([event, handler]) => isDeepStrictEqual(has(event), [handler]))) {
      steps.push({
        description: `Set these hooks in ${settings}:`,
        details: handlers.map(([event, { command }]) => `${event}: ${command}`),
        apply: () => writeHandlers(client, settings, Object.fromEntries(handlers)),
      });
    }
    return steps;
  }

  planDisconnect(): Step[] {
    const { client, settings } = this;
    const current = readSettings(client, settings);
    const steps: Step[] = [];
    if (Object.values(client.events).some((event) => ourHandlers(current, event).length)) {
      const apply = (): void => writeHandlers(client, settings, {});
      steps.push({ description: `Remove git-soul's hooks from ${settings}`, apply });
    }
    for (const path of [this.#launcher, ...(this.#project ? [] : [reflectionFolder(client)])]) {
      const apply = (): void => fs.rmSync(path, { recursive: true, force: true });
      if (fs.existsSync(path)) steps.push({ description: `Delete ${path}`, apply });
    }
    return steps;
  }

  /** What the person has yet to do in the client itself. */
  obstacle(): string | undefined {
    return this.client.obstacle?.(readSettings(this.client, this.settings));
  }

  status(dir: string): AgentStatus {
    const { client } = this;
    const inbox = new Inbox(dir, client);
    const status = { name: client.name, connected: false, lastLearned: inbox.get("learned") || undefined };
    try {
      const settings = readSettings(client, this.settings);
      const handlers = Object.values(client.events).flatMap((event) => ourHandlers(settings, event));
      status.connected = handlers.some((handler) => namesSoul(handler, dir));
      if (!status.connected) return { ...status, problems: [] };

      const again = `Run \`git soul -C ${shellWord(dir)} ${this.#project ? "hook install" : "setup"}\`.`;
      const problems = [
        handlers.length < HOOKS.length
          ? `Some of its hooks are missing. ${again}`
          : !this.#canLaunch() && `Its hooks can't find git-soul. ${again}`,
        this.obstacle(),
        inbox.get("failure"),
      ];
      return { ...status, problems: problems.filter((problem): problem is string => Boolean(problem)) };
    } catch (error) {
      return { ...status, problems: [messageOf(error)] };
    }
  }

  #canLaunch(): boolean {
    return IS_WINDOWS || spawnSync("/bin/sh", [this.#launcher, "--help"]).status === 0;
  }
}

/** An upgrade moves Node, and under a version manager this package with it. Then the PATH has the new ones. */
function launcherScript(): string {
  // A link such as Homebrew's outlasts the version behind it, and an editor may start hooks with a bare PATH.
  const node = onPath("node").find((path) => fs.realpathSync(path) === process.execPath) ?? process.execPath;
  return `# Runs git-soul's hooks. \`git soul setup\` writes this file.
node=${shellWord(node)}
hook=${shellWord(HOOK_SCRIPT)}
[ -x "$node" ] || node=node
[ -f "$hook" ] || exec git-soul hook "$@"
exec "$node" "$hook" "$@"
`;
}

/** Claude Code has git ignore its local settings only when it creates the file itself. */
function keepOutOfGit(cwd: string): Step[] {
  const git = (...args: string[]): string | undefined => {
    const { status, stdout } = spawnSync("git", args, { cwd, encoding: "utf8" });
    return status === 0 ? stdout.trim() : undefined;
  };
  const exclude = git("rev-parse", "--git-path", "info/exclude");
  return [PROJECT_SETTINGS, `.claude/${LAUNCHER}`].flatMap((file) => {
    if (!exclude || git("check-ignore", file)) return [];
    if (git("ls-files", file)) {
      const fix = `Run \`git rm --cached ${file}\`, or install with --user.`;
      throw new SoulError("INVALID", `Git tracks ${file}, and the hooks name your own paths. ${fix}`);
    }
    const apply = (): void => {
      fs.mkdirSync(dirname(resolve(cwd, exclude)), { recursive: true });
      fs.appendFileSync(resolve(cwd, exclude), `\n**/${file}\n`);
    };
    return { description: `Have git ignore ${file}`, apply };
  });
}
