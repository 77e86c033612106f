export { claudeCode } from "./clients/claude-code.ts";
export { HOOKS } from "./clients/client.ts";
export { CLIENTS } from "./clients/index.ts";
export { type AgentStatus, Connection } from "./connect.ts";
export { type HookOptions, runHook } from "./hook.ts";
export { isTeamSoul, originOf, placeOf, remoteName } from "./project.ts";
