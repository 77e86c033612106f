// What a client runs and waits for. Anything slow is left to the worker.

import { spawn } from "node:child_process";
import fs from "node:fs";
import { join, resolve } from "node:path";
import type { Soul } from "@git-soul/core";
import { digest, readText, stat } from "@git-soul/core/util";
import { claudeCode } from "./clients/claude-code.ts";
import { type Client, HOOKS, type HookName } from "./clients/client.ts";
import { CLIENTS } from "./clients/index.ts";
import { HOOK_SCRIPT, isOurs, namesSoul, PROJECT_SETTINGS } from "./command.ts";
import { type Conversation, describe, type Given, Inbox } from "./inbox.ts";
import { pathWithRunningClaude } from "./programs.ts";
import { originOf, type Place, placeOf } from "./project.ts";

// A conversation keeps each copy that it has been given.
const SUPERSEDES = "\n\nThis identity and profile supersede any earlier version in this conversation.";
const SYNC_EVERY_MS = 60_000;

export type HookOptions = { dir?: string; agent?: string; user?: boolean };

type Input = { cwd?: string; session_id?: string; transcript_path?: string | null; prompt?: string };

/** Runs a hook, or the worker. It never throws, and never exits with 2, which a client takes as an order to stop. */
export async function runHook(name: string, options: HookOptions): Promise<void> {
  // Set for a client that reflects, whose conversation is not one to learn from.
  if (process.env.GIT_SOUL_REFLECTING) return;
  const { dir = ".soul", agent = claudeCode.id, user } = options;
  const client = CLIENTS.find(({ id }) => id === agent);
  if (!client || ![...HOOKS, "worker"].includes(name)) {
    process.exitCode = 1;
    return console.error(`git-soul: The hooks are ${HOOKS.join(", ")}, for ${CLIENTS.map(({ id }) => id)}.`);
  }
  try {
    if (name === "worker") return await (await import("./worker.ts")).work(resolve(dir), client);
    const input: Input = JSON.parse(fs.readFileSync(0, "utf8") || "{}");
    const hook = new Hook(client, resolve(input.cwd ?? "", dir), input);
    if (!hook.givesWay(user)) await hook.run(name as HookName);
  } catch (error) {
    if (name === "session-start") console.log(JSON.stringify({ systemMessage: describe([error]) }));
    else console.error(describe([error]));
  }
}

class Hook {
  readonly #client: Client;
  readonly #dir: string;
  readonly #input: Input;
  readonly #session: string;
  readonly #inbox: Inbox;
  readonly #warnings: unknown[] = [];

  constructor(client: Client, dir: string, input: Input) {
    this.#client = client;
    this.#dir = dir;
    this.#input = input;
    this.#session = String(input.session_id ?? "");
    this.#inbox = new Inbox(dir, client);
  }

  /** Claude Code runs the user's hooks and the project's. The project's own win, so that there is one identity. */
  givesWay(isUsers = false): boolean {
    if (this.#client !== claudeCode) return false;
    const path = resolve(process.env.CLAUDE_PROJECT_DIR ?? this.#input.cwd ?? "", PROJECT_SETTINGS);
    try {
      const groups: { hooks: object[] }[] = JSON.parse(readText(fs, path)).hooks.SessionStart;
      const own = groups.flatMap(({ hooks }) => hooks).find(isOurs);
      return Boolean(own && (isUsers || !namesSoul(own, this.#dir)));
    } catch {
      // The project has no hooks, or none that Claude Code could run.
      return false;
    }
  }

  async run(name: HookName): Promise<void> {
    const { transcript_path: transcript } = this.#input;
    // An earlier run of this conversation may have been killed, and its note would have this one learned from too.
    if (process.env.GIT_SOUL_LEARN === "0" && transcript) this.#inbox.dropOpen(resolve(transcript));
    if (name === "session-end") return this.#end();
    const [additionalContext, notice] = name === "prompt" ? [await this.#prompt()] : await this.#start();
    const systemMessage = [notice, describe(this.#warnings)].filter(Boolean).join("\n") || undefined;
    const hookSpecificOutput = additionalContext
      ? { hookEventName: this.#client.events[name], additionalContext }
      : undefined;
    if (hookSpecificOutput || systemMessage)
      console.log(JSON.stringify({ hookSpecificOutput, systemMessage }));
  }

  async #start(): Promise<[identity: string, notice?: string]> {
    const place = this.#findPlace();
    const identity = await this.#identity(await this.#open(place), place);
    try {
      return [identity, this.#catchUp(place)];
    } catch (error) {
      // A soul that can't be written to can still be injected.
      this.#warnings.push(error);
      return [identity];
    }
  }

  /** Recalls for the message, and sends the identity again if another agent, a sync or a revert has changed it. */
  async #prompt(): Promise<string> {
    const given = this.#follow();
    const hasChanged = given.version !== this.#version(given);
    // The person waits for this on every message, and most souls have nothing archived. UTF-16 has zero bytes.
    if (!hasChanged && !/archive|\0/i.test(readText(fs, join(this.#dir, "SOUL.md")))) return "";

    const soul = await this.#open(given);
    const identity = hasChanged ? await this.#identity(soul, given) : "";
    const isNews = identity && digest(identity) !== given.prompt;
    const content = this.#client.typedPart?.(this.#input.prompt ?? "") ?? this.#input.prompt ?? "";
    const recalled = (await soul.recall([{ role: "user", content }], given)) ?? "";
    // The start has told the person of anything amiss, and once is enough.
    if (!isNews) this.#warnings.length = 0;
    const both = [isNews && identity, recalled].filter(Boolean).join("\n\n");
    return both.length > this.#client.cap ? identity : both;
  }

  /** On resuming, Gemini CLI gives the start another session and transcript than it gives the messages. */
  #follow(): Given {
    const noted = this.#inbox.given(this.#session);
    const place = noted ?? this.#findPlace();
    const given = noted ?? { ...place, version: this.#version(place), prompt: "" };
    const conversation = this.#conversation(place);
    try {
      if (!noted) this.#inbox.noteGiven(this.#session, given);
      if (conversation) this.#inbox.noteOpen(conversation);
    } catch {
      // The start has said that the soul can't be written to.
    }
    return given;
  }

  async #end(): Promise<void> {
    // By now the agent may have moved to another folder, or its worktree may be gone.
    const conversation = this.#conversation(this.#inbox.given(this.#session) ?? this.#findPlace());
    this.#inbox.noteGiven(this.#session, undefined);
    if (!conversation) return;
    // Only core may decide that a folder can hold a soul. The start has nearly always done so.
    if (!this.#inbox.hasRepository()) await this.#open({});
    this.#inbox.noteEnd(conversation);
    this.#startWorker();
  }

  async #open({ base }: Place): Promise<Soul> {
    const { openWithBase } = await import("./open.ts");
    return openWithBase(this.#dir, base, (warning) => this.#warnings.push(warning));
  }

  async #identity(soul: Soul, { project, base }: Place): Promise<string> {
    const version = this.#version({ base });
    const text =
      (await soul.prompt({ project, maxChars: this.#client.cap - SUPERSEDES.length })) + SUPERSEDES;
    try {
      this.#inbox.noteGiven(this.#session, { project, base, version, prompt: digest(text) });
    } catch (error) {
      this.#warnings.push(error);
    }
    return text;
  }

  #version({ base }: Place): string {
    const files = [this.#dir, base].flatMap((dir) =>
      dir ? ["SOUL.md", "spark.toml"].map((name) => stat(fs, join(dir, name))) : [],
    );
    return files.map((file) => `${file?.ctimeMs} ${file?.size}`).join();
  }

  /** Sets a worker on what kills and failures have left, or on a sync. Returns what the last one had to say. */
  #catchUp(place: Place): string {
    const conversation = this.#conversation(place);
    const isBehind = CLIENTS.some((client) => new Inbox(this.#dir, client).due().length);
    const shouldSync = originOf(join(this.#dir, ".git")) && this.#inbox.age("synced") > SYNC_EVERY_MS;
    // A script has nobody to show it to.
    const notice = conversation ? this.#inbox.get("notice") : "";
    if (notice) this.#inbox.set("notice", "");
    if (conversation) this.#inbox.noteOpen(conversation);
    if (shouldSync || (conversation && (isBehind || notice))) this.#startWorker();
    return notice;
  }

  /** Undefined for a run that isn't to be learned from. */
  #conversation({ project, base }: Place): Conversation | undefined {
    const { attendedVariable } = this.#client;
    const learn = process.env.GIT_SOUL_LEARN;
    // Where the hook can't tell a person from a script, the transcript does.
    const attended = attendedVariable ? process.env[attendedVariable] : "1";
    const transcript = this.#input.transcript_path;
    const learns = learn ? learn === "1" : attended !== "0";
    if (!learns || !this.#session || typeof transcript !== "string") return undefined;
    // A person can resume a conversation that a script began.
    const skipsScripted = learn !== "1" && attended === "1";
    return { session: this.#session, transcript: resolve(transcript), skipsScripted, project, base };
  }

  #findPlace(): Place {
    return placeOf(resolve(this.#input.cwd ?? ""), this.#dir);
  }

  /** Detached and with no pipes, or the client would wait for it and then kill it. */
  #startWorker(): void {
    const args = [HOOK_SCRIPT, "worker", "-C", this.#dir, "--agent", this.#client.id];
    const env = this.#client === claudeCode ? { ...process.env, ...pathWithRunningClaude() } : process.env;
    spawn(process.execPath, args, { cwd: this.#dir, env, detached: true, stdio: "ignore", windowsHide: true })
      // The work is noted, so the next hook starts another.
      .on("error", (error) => console.error(describe([error])))
      .unref();
  }
}
