import { resolve } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import type { AuthCallback, AuthFailureCallback, AuthSuccessCallback, GitAuth } from "isomorphic-git";
import { messageOf, SoulError } from "../util/errors.ts";
import { isOnDisk } from "../util/fs.ts";
import { clip, oneLine } from "../util/text.ts";
import { HttpTransport } from "./http.ts";
import type { Quarantine } from "./quarantine.ts";
import type { Repository } from "./repository.ts";
import { hasStockGit, StockGitTransport } from "./stock-git.ts";
import { type Access, type Branch, type FetchRange, RemoteError, type Transport } from "./transport.ts";

export { type Branch, RemoteError } from "./transport.ts";

const DEFAULT_TIMEOUT_MS = 10_000;
/** Redirects and logins, for one request. */
const MOST_DETOURS = 8;

export type RemoteOptions = {
  /** Any address that git takes: http(s), SSH or a path. With no disk or no git, only http(s). */
  url: string;
  /** Gives the credentials when the server asks, as `{ username, password }` or `{ headers }`. */
  onAuth?: AuthCallback;
  onAuthFailure?: AuthFailureCallback;
  onAuthSuccess?: AuthSuccessCallback;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** How often a soul that is in use looks for others' changes. The default is 30 seconds. */
  pullMs?: number;
  /** How long the server may stay silent. The default is 10 seconds. */
  timeoutMs?: number;
};

function isHttp(url: string): boolean {
  return /^https?:/i.test(url);
}

/** `url` with no credentials, and a path made absolute. Undefined if it is no address at all. */
export function publicUrl(url: string, from = "."): string | undefined {
  if (isHttp(url.trim())) return URL.canParse(url) ? new URL(url).origin + new URL(url).pathname : undefined;
  if (!url.trim() || /^-|\p{Cc}/u.test(url)) return undefined;
  // To git, a colon before any slash means a scheme or an SSH host, unless it follows a drive letter.
  const isPath = !/^([^/\\]{2,}:|~)/.test(url);
  return isPath ? resolve(from, url) : url.replace(/^(\w+:\/\/[^:/@]*):[^/]*@/, "$1@");
}

/**
 * A git server. Stock git talks to it where there is a disk and git, and isomorphic-git elsewhere.
 * What the two share is here: the app's credentials, where they may be sent, and when to hold off.
 */
export class Remote {
  readonly url: string;
  readonly #repo: Repository;
  readonly #options: RemoteOptions;
  readonly #cancel: AbortSignal | undefined;
  readonly #urlLogin: GitAuth;
  /** Everything that was ever sent as a credential, to keep out of messages. */
  readonly #secrets = new Set<string>();
  #transport: Transport | undefined;
  /** Where the last redirect led, and what `onAuth` last gave. A failure clears both. */
  #movedTo: string | undefined;
  #login: GitAuth | undefined;
  #limit: RemoteError | undefined;

  constructor(repo: Repository, options: RemoteOptions, cancel?: AbortSignal) {
    const url = typeof options.url === "string" ? publicUrl(options.url) : undefined;
    if (!url) throw new SoulError("INVALID", '`remote` needs an address, as in { url: "https://…" }.');
    if (!isHttp(url) && !isOnDisk(repo))
      throw new SoulError("INVALID", "A soul with no disk needs an http(s) address for its `remote`.");
    this.url = url;
    this.#repo = repo;
    this.#options = options;
    this.#cancel = cancel;
    this.#urlLogin = isHttp(url) ? loginIn(new URL(options.url)) : {};
  }

  /** The branch named like `ref`. For `main` on a remote that has none, its default branch. */
  async branchFor(ref: string): Promise<Branch> {
    const refs = await this.#ask((transport, access) => transport.list(access));
    const named = (name: string): Branch | undefined => refs.find((listed) => listed.ref === name);
    const usual = refs.find((listed) => listed.ref === "HEAD")?.target ?? "refs/heads/master";
    const found = named(ref) ?? (ref === "refs/heads/main" ? named(usual) : undefined) ?? { ref };
    const hasSiblings = refs.some((other) => other.ref.startsWith("refs/heads/") && other !== found);
    return { ref: found.ref, oid: found.oid, hasSiblings };
  }

  /** Fetches the branch as it was last listed. Nothing is kept until the result is admitted. */
  fetch(branch: Branch, range: FetchRange): Promise<Quarantine> {
    return this.#ask((transport, access) => transport.fetch(access, branch, range));
  }

  /** Moves the branch forward to `tip`, provided that it is still where it was seen. */
  push(branch: Branch, tip: string): Promise<void> {
    return this.#ask((transport, access) => transport.push(access, branch, tip));
  }

  async #ask<T>(request: (transport: Transport, access: Access) => Promise<T>): Promise<T> {
    if (this.#limit && Date.now() < this.#limit.retryAt) throw this.#limit;
    this.#transport ??= await this.#chooseTransport();
    try {
      return await this.#withDetours(this.#transport, request);
    } catch (error) {
      this.#cancel?.throwIfAborted();
      const failure = this.#explain(error);
      // Some servers answer 403 to a token that has expired, so the next request logs in afresh.
      if (failure.kind === "denied") this.#login = undefined;
      if (failure.kind === "limited") this.#limit = failure;
      this.#movedTo = undefined;
      throw failure;
    }
  }

  async #chooseTransport(): Promise<Transport> {
    if (isOnDisk(this.#repo) && (await hasStockGit())) return new StockGitTransport(this.#repo);
    if (isHttp(this.url)) return new HttpTransport(this.#repo);
    throw new SoulError(
      "UNSUPPORTED",
      `Syncing with ${this.url} needs git 2.31 or later. Install it, or use an http(s) address.`,
    );
  }

  /** Follows redirects, and answers a 401 as isomorphic-git does: with `onAuth`, and then `onAuthFailure`. */
  async #withDetours<T>(
    transport: Transport,
    request: (transport: Transport, access: Access) => Promise<T>,
  ): Promise<T> {
    // A name with no password may be a token, which is tried once git's credential helpers have failed.
    const {
      onAuth = () => (this.#urlLogin.username ? this.#urlLogin : undefined),
      onAuthFailure,
      onAuthSuccess,
    } = this.#options;
    let given: GitAuth | undefined;
    for (let detours = 0; ; detours++) {
      const access = this.#access();
      try {
        const result = await request(transport, access);
        if (given) await onAuthSuccess?.(this.url, given);
        return result;
      } catch (error) {
        if (!(error instanceof RemoteError) || detours === MOST_DETOURS) throw error;
        if (error.movedTo) {
          this.#movedTo = error.movedTo;
          continue;
        }
        if (!error.wantsLogin || !this.#mayHaveCredentials(access.url)) throw error;
        const sent = { ...this.#urlLogin, ...given, headers: { ...access.headers } };
        given = (await (given ? onAuthFailure : onAuth)?.(this.url, sent)) ?? undefined;
        if (!given || given.cancel) throw error;
        this.#login = given;
      }
    }
  }

  #access(): Access {
    const { headers: fixed, onAuth, timeoutMs = DEFAULT_TIMEOUT_MS } = this.#options;
    const url = this.#movedTo ?? this.url;
    const login = this.#login ?? (this.#urlLogin.password ? this.#urlLogin : {});
    const isTrusted = this.#mayHaveCredentials(url);
    const headers = isTrusted ? headersOf(fixed, login) : {};
    for (const secret of secretsIn(headers)) this.#secrets.add(secret);
    const hasOwnLogin = Boolean(onAuth || headers.authorization);
    const username = isTrusted ? this.#urlLogin.username : undefined;
    return { url, headers, hasOwnLogin, username, timeoutMs, cancel: this.#cancel };
  }

  /** A redirect takes credentials along only within the server, or from its http address to its https one. */
  #mayHaveCredentials(url: string): boolean {
    if (!isHttp(this.url)) return false;
    const [given, used] = [new URL(this.url).origin, new URL(url).origin];
    return used === given || used === given.replace("http:", "https:");
  }

  /** The error has no `cause`, since that could hold credentials. */
  #explain(error: unknown): RemoteError {
    const { kind, retryAt } = error instanceof RemoteError ? error : { kind: "lasting" as const, retryAt: 0 };
    const why = [...this.#secrets].reduce(
      (text, secret) => text.replaceAll(secret, "[redacted]"),
      messageOf(error),
    );
    const moved = this.#movedTo ? `, which has moved to ${this.#movedTo}` : "";
    const fix = kind === "denied" ? " Check the credentials and what they may do." : "";
    return new RemoteError(kind, `Can't sync with ${this.url}${moved}. ${clip(oneLine(why), 500)}${fix}`, {
      retryAt,
    });
  }
}

function loginIn({ username, password }: URL): GitAuth {
  return username || password ? { username: percentDecode(username), password: percentDecode(password) } : {};
}

/** Names are in lower case. `Headers` refuses a line break, with which a value could add a header of its own. */
function headersOf(
  fixed: Record<string, string> = {},
  { username = "", password = "", headers = {} }: GitAuth,
): Record<string, string> {
  const basic =
    username || password
      ? { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` }
      : {};
  const all = new Headers();
  for (const [name, value] of [fixed, basic, headers].flatMap(Object.entries)) {
    try {
      all.set(name, value);
    } catch {
      throw new Error(`The ${name} header has a character that HTTP doesn't allow.`);
    }
  }
  return Object.fromEntries(all);
}

function secretsIn(headers: Record<string, string>): string[] {
  return Object.values(headers)
    .flatMap((header) => {
      const value = header.replace(/^\w+ /, "");
      if (!header.startsWith("Basic ")) return value;
      return [value, ...Buffer.from(value, "base64").toString().split(/:(.*)/s)];
    })
    .filter((secret) => secret.length > 3);
}
