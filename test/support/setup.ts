import { randomUUID } from "node:crypto";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";

// Stock git is the judge, so it runs without this machine's settings, and as one fixed person.
for (const name of Object.keys(process.env)) if (name.startsWith("GIT_")) delete process.env[name];
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: devNull,
  // Benchmarks and stress runs leave git as people have it.
  GIT_CONFIG_SYSTEM: process.env.VITEST ? join(import.meta.dirname, "gitconfig") : devNull,
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
});
// The command falls back on ~/.soul, and edits the coding agents' settings. No test may find the real ones.
for (const name of Object.keys(process.env))
  if (/^(CLAUDE|CODEX|GEMINI)_/.test(name)) delete process.env[name];
if (process.env.VITEST) process.env.HOME = join(tmpdir(), `git-soul-home-${randomUUID()}`);
globalThis.AI_SDK_LOG_WARNINGS = false;
