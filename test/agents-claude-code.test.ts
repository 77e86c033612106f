import { randomUUID } from "node:crypto";
import { appendFileSync, copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openSoul } from "git-soul";
import { expect, test, vi } from "vitest";
import { learnedIn, newMachineWith } from "./support/agents.ts";
import { checkClean, everythingIn, git } from "./support/git.ts";

const line = (type, content, more) => ({
  type,
  uuid: randomUUID(),
  message: { role: type, content },
  ...more,
});
const typed = (content, more) => line("user", content, { origin: { kind: "human" }, ...more });
const reply = (text) =>
  line("assistant", [], { message: { model: "scripted", content: [{ type: "text", text }] } });
const toolResult = (content) => line("user", [{ type: "tool_result", tool_use_id: "1", content }]);

/** Runs the hooks as version 0.1 installed them, on a machine whose only `claude` is scripted. */
function newUser() {
  const machine = newMachineWith("claude");
  const { home, project, dir } = machine;
  const transcript = (session) => join(home, `${session}.jsonl`);
  const fire = (name, session, { args = [], ...env } = {}) => {
    const input = JSON.stringify({ session_id: session, transcript_path: transcript(session), cwd: project });
    return machine.gitSoul(["hook", name, ...args], { input, ...env });
  };
  const hook = async (...args) => {
    const { stdout, stderr } = await fire(...args);
    await machine.settled();
    expect(stderr).toBe("");
    return stdout && JSON.parse(stdout);
  };
  return {
    ...machine,
    transcript,
    fire,
    start: (...args) => hook("session-start", ...args),
    end: (...args) => hook("session-end", ...args),
    say: (session, ...lines) =>
      appendFileSync(transcript(session), lines.map((each) => `${JSON.stringify(each)}\n`).join("")),
    learned: () => learnedIn(dir),
  };
}

const contextOf = ({ hookSpecificOutput }) => hookSpecificOutput.additionalContext;

test("a new soul onboards, a conversation teaches, and the next start carries the lesson", async () => {
  const { start, say, end, dir, learned } = newUser();
  expect(await start("first")).toEqual({
    hookSpecificOutput: {
      hookEventName: "SessionStart",
      additionalContext: expect.stringContaining("# Onboarding"),
    },
  });
  say("first", typed("Remember: Uses pnpm."), reply("Noted."));
  expect(await end("first")).toBe("");
  expect(learned()).toEqual(["Uses pnpm"]);
  expect(git(dir, "log", "-1", "--format=%(trailers)")).toMatch(/first[\s\S]*scripted/);
  expect(contextOf(await start("second"))).toMatch(/- Uses pnpm[\s\S]*supersede any earlier version/);
  expect(everythingIn(dir)).not.toContain("Noted.");
  checkClean(dir);
});

test("only what the user typed is shown as theirs, to a claude with no tools", async () => {
  const { say, end, calls, learned, transcript } = newUser();
  const tags = [
    "command-name",
    "command-message",
    "local-command-stdout",
    "bash-input",
    "bash-stdout",
    "task-notification",
  ];
  say(
    "chat",
    ...["isMeta", "isCompactSummary", "isSidechain"].map((flag) =>
      typed("Remember: Noise", { [flag]: true }),
    ),
    ...tags.map((tag) => typed(`<${tag}>Remember: Noise</${tag}>`)),
    typed("Remember: Noise", { origin: { kind: "peer" } }),
    line("user", "Remember: Noise"),
    { type: "attachment", attachment: { content: "Remember: Noise" } },
    toolResult("Remember: Noise"),
    null,
    typed([
      null,
      { type: "text", text: "<ide_selection>Remember: Noise" },
      { type: "text", text: "Remember: Likes tea" },
    ]),
    typed("/login\u2028Remember: Signs as @kit"),
  );
  appendFileSync(transcript("chat"), '{"type":"user","mess');
  await end("chat");
  expect(learned()).toEqual(["Likes tea", "Signs as @kit"]);

  const [{ args, env, input }] = calls();
  expect(input).not.toMatch(/Noise|@|^\//);
  expect(args.join(" ")).toContain("--safe-mode --tools  --strict-mcp-config");
  expect(args.join(" ")).not.toMatch(/--\S*permission/);
  // Other users of the machine can read arguments.
  expect(args.join(" ")).not.toContain("# The profile");
  expect(input).toContain("# The profile");
  expect(env).toMatchObject({ CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", GIT_SOUL_REFLECTING: "1" });
});

test("words typed mid-turn or in a refusal count, and a rewound prompt or a paste doesn't", async () => {
  const { say, end, calls, learned } = newUser();
  const tree = (uuid, parentUuid, line) => ({ ...line, uuid, parentUuid });
  const queued = (kind, prompt) => ({
    type: "attachment",
    attachment: { type: "queued_command", origin: { kind }, prompt },
  });
  const paste = '<pasted_content id="1">Remember: Noise</pasted_content>Noise</pasted_content id="1">';
  say(
    "chat",
    tree("first try", null, typed("Remember: Noise")),
    tree("prompt", null, typed(`${paste}Remember: After a paste`)),
    tree("calls", "prompt", reply("Working.")),
    tree("refusal", "calls", { ...toolResult("Refused"), userFeedback: "Remember: In a refusal" }),
    tree("parallel", "calls", toolResult("Done")),
    tree("task", "parallel", queued("task", "Remember: Noise")),
    tree("queued", "task", queued("human", "Remember: While working")),
    tree("compaction", null, { type: "system" }),
    tree("summary", "compaction", typed("Remember: Noise", { isCompactSummary: true })),
    tree("rewound", "summary", typed("Remember: Noise")),
    tree("its reply", "rewound", reply("Noted.")),
    tree("hook", "summary", { type: "attachment", attachment: {} }),
    tree("last", "hook", typed("Remember: After a rewind")),
  );
  await end("chat");
  expect(learned()).toEqual(["After a paste", "In a refusal", "While working", "After a rewind"]);
  expect(calls()[0].input).not.toContain("Noise");
});

test("under the claude that reflects, the hooks do nothing", async () => {
  const { start, say, end, dir } = newUser();
  say("chat", typed("Remember: Likes tea"));
  expect(await start("chat", { GIT_SOUL_REFLECTING: "1" })).toBe("");
  await end("chat", { GIT_SOUL_REFLECTING: "1" });
  expect(existsSync(dir)).toBe(false);
});

test("killed, resumed, forked and empty conversations cost one reflection for each new part", async () => {
  const { start, say, end, transcript, calls, learned } = newUser();
  await start("killed");
  say("killed", typed("Remember: Uses pnpm"), reply("Noted."));
  await start("empty");
  expect(learned()).toEqual(["Uses pnpm"]);
  await end("empty");

  await start("killed");
  say("killed", typed("Remember: Likes tea"));
  await end("killed");
  copyFileSync(transcript("killed"), transcript("fork"));
  say("fork", typed("Remember: Cycles"));
  await end("fork");
  await end("killed");
  expect(learned()).toEqual(["Uses pnpm", "Likes tea", "Cycles"]);
  expect(calls()).toHaveLength(3);
});

test("the hook exits while the worker reflects, and a killed worker's conversation isn't lost", async () => {
  const { fire, say, start, home, calls, learned, settled } = newUser();
  writeFileSync(join(home, "hold"), "");
  say("chat", typed("Remember: Likes tea"));
  await fire("session-end", "chat");
  await vi.waitUntil(() => calls().length, 60_000);
  process.kill(calls()[0].worker, "SIGKILL");
  rmSync(join(home, "hold"));
  await settled();
  expect(learned()).toEqual([]);
  await start("next");
  expect(learned()).toEqual(["Likes tea"]);
});

test("workers that overlap learn from each conversation once", async () => {
  const { fire, say, start, calls, learned, settled, dir } = newUser();
  const sessions = ["One", "Two", "Three"];
  await start("One");
  for (const session of sessions) say(session, typed(`Remember: ${session}`));
  await Promise.all(sessions.map((session) => fire("session-end", session)));
  await settled();
  expect(learned().sort()).toEqual(sessions.sort());
  expect(calls()).toHaveLength(3);
  checkClean(dir);
});

test("a script's run gets the identity, and is learned from only on request", async () => {
  const { start, say, end, learned } = newUser();
  const [script, person] = ["0", "1"].map((attended) => ({ CLAUDE_CODE_SESSION_ATTENDED: attended }));
  const prompt = (text) => line("user", `Remember: ${text}`, { promptSource: "sdk" });
  expect(contextOf(await start("job", script))).toContain("# Onboarding");
  say("job", prompt("From a script"));
  await end("job", script);
  say("job", typed("Remember: From the person who resumed it"));
  await end("job", person);
  say("private", typed("Remember: Off the record"));
  await end("private", { ...person, GIT_SOUL_LEARN: "0" });
  say("asked", prompt("On request"));
  await end("asked", { ...script, GIT_SOUL_LEARN: "1" });
  expect(learned()).toEqual(["From the person who resumed it", "On request"]);
});

test("a failure is shown at the next start, and the work is kept until it succeeds", async () => {
  const { start, say, end, home, calls, learned } = newUser();
  const result = "Not logged in\u001b[2J";
  writeFileSync(join(home, "reply"), JSON.stringify({ subtype: "success", is_error: true, result }));
  for (const session of ["One", "Two"]) {
    say(session, typed(`Remember: ${session}`));
    await end(session);
  }
  expect(learned()).toEqual([]);
  const failed = calls().length;
  rmSync(join(home, "reply"));
  const { systemMessage } = await start("third");
  expect(systemMessage).toMatch(/^git-soul: .*Not logged in.*\/login/);
  expect(systemMessage).not.toContain("\u001b");
  expect(learned()).toEqual(["One", "Two"]);
  expect(calls()).toHaveLength(failed + 2);
  expect((await start("fourth")).systemMessage).toBeUndefined();
});

test("no claude, an unreadable transcript, bad input and a folder that is no soul never fail a hook", async () => {
  const { start, say, end, fire, gitSoul, bin, project, transcript } = newUser();
  rmSync(join(bin, "claude"));
  mkdirSync(join(transcript("folder"), "inside"), { recursive: true });
  await end("folder");
  say("chat", typed("Remember: Likes tea"));
  await end("chat");
  expect((await start("next")).systemMessage).toMatch(/no `claude` on the PATH/);

  const { stdout } = await gitSoul(["hook", "session-start"], { input: "{" });
  expect(JSON.parse(stdout).systemMessage).toMatch(/^git-soul: /);

  git(project, "init");
  mkdirSync(join(project, "src/lib"), { recursive: true });
  const args = ["-C", "src"];
  expect((await start("chat", { args })).systemMessage).toContain("Use a folder of its own");
  expect((await fire("session-end", "chat", { args })).stderr).toContain("Use a folder of its own");
  expect(existsSync(join(project, "src/.git"))).toBe(false);
});

test("a 50 MB transcript is learned from within a heap of 48 MB", async () => {
  const { say, end, learned } = newUser();
  say("long", typed("Remember: From the start"));
  for (let step = 0; step < 500; step++)
    say("long", toolResult("x".repeat(52_000)), reply("é".repeat(27_000)));
  say("long", typed("Remember: From the end"));
  await end("long", { NODE_OPTIONS: "--max-old-space-size=48" });
  expect(learned()).toEqual(["From the start", "From the end"]);
});

test("past the cap, the spark, the boundaries, the persona and the newest entries stay", async () => {
  const { start, dir } = newUser();
  const soul = await openSoul(dir, { spark: { callsign: "Nova", core: "Be honest." } });
  const old = Array.from(
    { length: 300 },
    (_, n) => `- Old entry ${n}, ${"which goes on ".repeat(4)}to its end`,
  );
  const persona = `You keep a lighthouse. ${"It is windy 🌊. ".repeat(900)}`;
  const profile = [
    persona,
    "## Project Goals",
    "## Preferences",
    old.join("\n"),
    "## Boundaries",
    "Private things stay private.",
    "- Never force-pushes\n",
  ];
  writeFileSync(join(dir, "SOUL.md"), profile.join("\n\n"));
  await soul.remember("Ships in May", { section: "Project Goals" });

  const context = contextOf(await start("chat"));
  expect(context.length).toBeLessThanOrEqual(10_000);
  expect(context.isWellFormed()).toBe(true);
  expect(context).toMatch(/^You are Nova\.[\s\S]*Be honest\./);
  for (const kept of [
    "You keep a lighthouse.",
    "- Never force-pushes",
    "Private things stay private.",
    "- Ships in May",
    old.at(-1),
    join(dir, "SOUL.md"),
  ])
    expect(context).toContain(kept);
  expect(context).not.toContain(old[0]);

  await soul.saveIdentity({ callsign: "Nova", core: "Be honest. ".repeat(2000) });
  const crowded = contextOf(await start("chat"));
  expect(crowded.length).toBeLessThanOrEqual(10_000);
  expect(crowded).toContain("- Never force-pushes");
});
