// The hooks that a coding agent waits for, run as `git soul setup` installs them, in a home of their own.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, newDir, newFact, node, soulWith } from "./fixtures.ts";
import { medians, printTable, time } from "./measure.ts";

const CLIENTS = [
  ["Claude Code", ".claude/settings.json", "UserPromptSubmit"],
  ["Codex", ".codex/hooks.json", "UserPromptSubmit"],
  ["Gemini CLI", ".gemini/settings.json", "BeforeAgent"],
] as const;
const SOULS = { "40 entries": 0, "40, and 20 archived": 20, "40, and 4,960 archived": 4960 };
const ROUNDS = 7;

const rows: string[][] = [];
for (const [size, archived] of Object.entries(SOULS)) {
  const soul = await soulWith(40);
  const archive = Array.from({ length: archived }, (_, n) => (n ? newFact() : "Is allergic to peanuts"));
  if (archived) appendFileSync(join(soul.dir, "SOUL.md"), `\n## Archive\n\n- ${archive.join("\n- ")}\n`);
  await soul.remember(newFact());
  await soul.close();

  const [home, project] = [newDir(), newDir()];
  const options = { cwd: project, env: { HOME: home, PATH: process.env.PATH }, encoding: "utf8" } as const;
  for (const [, settings] of CLIENTS) mkdirSync(join(home, settings, ".."));
  execFileSync(process.execPath, [CLI, "-C", soul.dir, "setup", "--yes"], options);

  for (const [client, settings, promptEvent] of CLIENTS) {
    const { hooks } = JSON.parse(readFileSync(join(home, settings), "utf8"));
    // With no transcript, the worker that the last hook starts has nothing to ask a model.
    const input = JSON.stringify({
      session_id: "bench",
      transcript_path: join(project, "none.jsonl"),
      cwd: project,
      prompt: "Find me a recipe that uses peanuts",
    });
    const hook = (event: string, expected: string) => (): void => {
      const output = execFileSync("/bin/sh", ["-c", hooks[event][0].hooks[0].command], { ...options, input });
      if (!output.includes(expected)) throw new Error(`${event} printed: ${output}`);
    };
    const times = await medians(
      {
        start: hook("SessionStart", "You are Nova"),
        prompt: hook(promptEvent, archived ? "allergic" : ""),
        bare: () => node(["-e", "0"]),
        end: hook("SessionEnd", ""),
        // The worker mustn't slow the next round.
        rest: () => sleep(300),
      },
      ROUNDS,
    );
    rows.push([size, client, ...[times.start, times.prompt, times.end, times.bare].map(time)]);
  }
}
printTable(["Soul", "Client", "Start", "Each prompt", "End", "`node -e 0`"], rows);
