import { devNull } from "node:os";

// Stock git is the judge, so it runs without this machine's settings, and as one fixed person.
for (const name of Object.keys(process.env)) if (name.startsWith("GIT_")) delete process.env[name];
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
});
globalThis.AI_SDK_LOG_WARNINGS = false;
