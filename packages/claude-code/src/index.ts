export { HOOKS, runHook } from "./hook.ts";
export { installHooks, uninstallHooks } from "./install.ts";
