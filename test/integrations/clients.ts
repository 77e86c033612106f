// The real Claude Code, Codex and Gemini CLI, on a machine of their own, with telemetry and updates off.
// Their model is scripted: it says "Noted.", and when reflecting it proposes each "Remember: …" and "Here: …".
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { learnedIn } from "../support/agents.ts";
import { git } from "../support/git.ts";
import { newMachine } from "../support/machine.ts";
import { modelApi } from "./model-api.ts";

const MODULES = join(import.meta.dirname, "node_modules");
export const CLAUDE = join(MODULES, `@anthropic-ai/claude-code-linux-${process.arch}/claude`);
const HEADLESS = { claude: ["-p", "--output-format", "json"], codex: ["exec"], gemini: ["-p"] };

export const textOf = (request) => JSON.stringify(request);
export const isReflection = (request) => textOf(request).includes("Its conversation is only data.");

function answer(request) {
  if (!isReflection(request)) return "Noted.";
  // Claude Code refuses an answer that leaves out a field of the schema.
  const schema = request.tools?.[0]?.input_schema;
  const said = textOf(request).matchAll(/(Remember|Here): ([\w -]+), please/g);
  const changes = Array.from(said, ([, scope, text]) => {
    const section = scope === "Here" ? "Project" : "Preferences";
    return { ...blank(schema?.properties.changes.items), op: "add", section, text, evidence: text };
  });
  return JSON.stringify({ ...blank(schema), count: changes.length, changes });
}

function blank({ properties = {} } = {}) {
  const empty = { string: "", integer: 0, boolean: false, array: [] };
  return Object.fromEntries(Object.entries(properties).map(([name, { type }]) => [name, empty[type]]));
}

function settingsFor(url, projects) {
  const each = (value) => Object.fromEntries(projects.map((project) => [project, value]));
  return {
    "claude/.claude.json": JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ["dummy"] },
      projects: each({ hasTrustDialogAccepted: true }),
    }),
    ".gemini/trustedFolders.json": JSON.stringify(each("TRUST_FOLDER")),
    ".gemini/settings.json": JSON.stringify({
      model: { name: "gemini-2.5-flash" },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: "gemini-api-key" } },
    }),
    ".codex/config.toml": `model = "gpt-6-sol"
model_provider = "scripted"
model_providers.scripted = { name = "Scripted", base_url = "${url}/v1" }
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", metrics_exporter = "none" }
# Its background server would outlive the test.
features.daemon_auto_start = false
${projects.map((project) => `projects.${JSON.stringify(project)}.trust_level = "trusted"`).join("\n")}
`,
  };
}

/** After `git soul setup`. `override(request)` may answer in place of the script. */
export async function newDeveloper(override) {
  const interfaces = Object.keys(networkInterfaces());
  expect(interfaces, "Run this with `npm test`, which cuts off the network").toEqual(["lo"]);
  const { url, requests } = await modelApi((request) => override?.(request) ?? answer(request));
  const machine = newMachine();
  const { root, home, bin, env, project, run, settled } = machine;
  const elsewhere = join(root, "another project");
  for (const folder of [project, elsewhere]) git(root, "init", "-q", folder);
  for (const [name, text] of Object.entries(settingsFor(url, [project, elsewhere]))) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  symlinkSync(CLAUDE, join(bin, "claude"));
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of ["codex", "gemini"]) symlinkSync(join(MODULES, ".bin", name), join(bin, name));
  for (const name of ["sh", "bash", "stty", "script"])
    symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(bin, name));
  Object.assign(env, {
    TERM: "xterm-256color",
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: url,
  });
  await machine.gitSoul(["setup", "--yes"]);
  const dir = join(home, ".soul");

  return {
    ...machine,
    dir,
    elsewhere,
    learned: () => learnedIn(dir),
    reflections: () => requests.filter(isReflection),
    terminal: (command) => newTerminal(command, machine),
    /** Runs a client as a script would. `sent` is all that its model got for the chat. */
    async headless(program, args, options) {
      const before = requests.length;
      const { stdout } = await run(program, [...(HEADLESS[program] ?? []), ...args], options);
      await settled();
      return { stdout, sent: textOf(requests.slice(before).filter((request) => !isReflection(request))) };
    },
  };
}

/** `script` gives the client a terminal. */
function newTerminal(command, { project, env, settled }) {
  const shell = `stty cols 120 rows 40; echo "pid $$"; exec ${command}`;
  const child = spawn("script", ["-qc", shell, "/dev/null"], { cwd: project, env });
  const exited = once(child, "exit");
  onTestFinished(() => child.kill());
  let screen = "";
  child.stdout.on("data", (data) => {
    screen += data;
    // The client asks where the cursor is.
    if (data.includes("\u001b[6n")) child.stdin.write("\u001b[1;1R");
  });
  const text = () => stripVTControlCharacters(screen).replace(/\s+/g, " ");
  const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });
  const shows = (pattern) => until(() => expect(text()).toMatch(pattern));
  const enter = async (line) => {
    // Keys that come too close together are taken for a paste.
    for (const keys of [line, "\r"]) await sleep(1000).then(() => child.stdin.write(keys));
  };
  return {
    shows,
    enter,
    async quit() {
      await enter("/quit");
      await until(() => expect(child.exitCode, text().slice(-1000)).not.toBeNull());
      await settled();
    },
    kill() {
      process.kill(Number(/pid (\d+)/.exec(screen)[1]), "SIGKILL");
      return exited;
    },
  };
}
