// Everything that needs git. It takes longer to load than all the rest, and a prompt needs none of it,
// so the rest of the core imports this one module on first use.

export { clear, finishErasing, forget } from "./forget/forget.ts";
export { publicUrl } from "./git/index.ts";
export { importFrom } from "./import/import.ts";
export { learnNow } from "./learning/live.ts";
export { reflect } from "./learning/reflect.ts";
export { status } from "./status.ts";
export { archiveExpired } from "./store/budget.ts";
export { exportText, exportTo } from "./store/bundle.ts";
export { log, trace } from "./store/log.ts";
export { revert } from "./store/revert.ts";
export { Store } from "./store/store.ts";
export { Syncer, syncWithOrigin } from "./sync/syncer.ts";
