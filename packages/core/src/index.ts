export {
  type Attachment,
  type AttachOptions,
  attach,
  isRefusal,
  joinSettings,
  providerName,
  splitSettings,
} from "./adapter.ts";
export type { Change, Proposal } from "./documents/change.ts";
export type { Entry } from "./documents/profile.ts";
export type { Spark } from "./documents/spark.ts";
export type { Cleared, ForgetOptions, Forgotten } from "./forget/forget.ts";
export type { RemoteOptions } from "./git/index.ts";
export type { Imported, ImportOptions } from "./import/import.ts";
export type { Message } from "./learning/turns.ts";
export type { Ask, Extract, ExtractInput, Outcome, Usage } from "./learning/types.ts";
export { combineOutcomes } from "./learning/types.ts";
export type { SoulOptions } from "./options.ts";
export type { Route, Session, SessionOptions } from "./session.ts";
export { openSoul, type Soul } from "./soul.ts";
export { openSouls, type Souls, type SoulsOptions } from "./souls.ts";
export type { Status } from "./status.ts";
export type { Provenance, Revision } from "./store/log.ts";
export type { Synced } from "./sync/exchange.ts";
export { SAVE_IDENTITY, soulTools, type ToolDefinition, type ToolName } from "./tools.ts";
export { type ErrorCode, SoulError } from "./util/errors.ts";
export type { FileSystem } from "./util/fs.ts";
