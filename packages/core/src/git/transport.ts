import { SoulError } from "../util/errors.ts";
import type { Quarantine } from "./quarantine.ts";

/** A way to reach a remote. It moves objects, and never a local ref. */
export interface Transport {
  list(access: Access): Promise<ListedRef[]>;
  fetch(access: Access, branch: Branch, range: FetchRange): Promise<Quarantine>;
  push(access: Access, branch: Branch, tip: string): Promise<void>;
}

/** Where a request goes, and with what. `url` holds no credentials. */
export type Access = {
  url: string;
  headers: Record<string, string>;
  /** The app gives the credentials, so the person's credential helpers are left out. */
  hasOwnLogin: boolean;
  /** The account to ask a credential helper for. */
  username?: string;
  timeoutMs: number;
  cancel?: AbortSignal;
};

export type ListedRef = { ref: string; oid: string; target?: string };

/** A branch of the remote. `oid` is absent when it doesn't exist yet. */
export type Branch = { ref: string; oid?: string; hasSiblings?: boolean };

/** What comes after the commit `have`, or the newest `depth` commits. */
export type FetchRange = { have?: string; depth?: number };

/** "rejected" is a push that lost a race or broke a rule, and "limited" a request to slow down. */
type Kind = "missing" | "denied" | "rejected" | "limited" | "transient" | "lasting";

/** A failed request. */
export class RemoteError extends SoulError {
  readonly kind: Kind;
  /** The time before which the server wants no request. */
  readonly retryAt: number;
  readonly movedTo: string | undefined;
  readonly wantsLogin: boolean;

  constructor(
    kind: Kind,
    message: string,
    {
      retryAt = 0,
      movedTo,
      wantsLogin = false,
    }: { retryAt?: number; movedTo?: string; wantsLogin?: boolean } = {},
  ) {
    super("FAILED", message);
    this.kind = kind;
    this.retryAt = retryAt;
    this.movedTo = movedTo;
    this.wantsLogin = wantsLogin;
  }
}

export function timedOut({ timeoutMs }: Access): RemoteError {
  return new RemoteError("lasting", `It timed out after ${timeoutMs} ms of silence.`);
}

export function disconnected(reason: string): RemoteError {
  return new RemoteError("transient", `The connection failed: ${reason}`);
}

/** What an HTTP answer other than 200 means. `said` is the server's explanation. */
export function refusal(
  { url }: Access,
  status: number,
  headers: Record<string, string>,
  said: string,
): RemoteError {
  const message = `It answered HTTP ${status}. ${said}`;
  const { location = "", "retry-after": retryAfter } = headers;
  if (status >= 300 && status < 400 && URL.canParse(location, `${url}/info/refs`)) {
    const { origin, pathname } = new URL(location, `${url}/info/refs`);
    const [, movedTo] = /^(https?:.*)\/(info\/refs|git-\w+-pack)$/.exec(origin + pathname) ?? [];
    return new RemoteError("lasting", message, { movedTo });
  }
  if (status === 429 || retryAfter)
    return new RemoteError("limited", message, { retryAt: timeOf(retryAfter) });
  // Azure DevOps answers 203, with its page for signing in.
  const wantsLogin = status === 401 || status === 203;
  if (wantsLogin || status === 403) return new RemoteError("denied", message, { wantsLogin });
  return new RemoteError(status === 404 ? "missing" : status >= 500 ? "transient" : "lasting", message);
}

/** Retry-After is a number of seconds or a date. A wait of more than a day is taken for a mistake. */
function timeOf(retryAfter = ""): number {
  const time = /^[\d.]+$/.test(retryAfter) ? Date.now() + Number(retryAfter) * 1000 : Date.parse(retryAfter);
  return Math.min(time || Date.now() + 1000, Date.now() + 24 * 3600_000);
}
