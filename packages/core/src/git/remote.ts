import git, {
  type AuthCallback,
  type AuthFailureCallback,
  type AuthSuccessCallback,
  type GitHttpResponse,
  type HttpClient,
} from "isomorphic-git";
import { hasCode, messageOf, SoulError } from "../util/errors.ts";
import { clip, oneLine } from "../util/text.ts";
import { Disconnected, impatientClient } from "./http.ts";
import { Quarantine } from "./quarantine.ts";
import type { Repository } from "./repository.ts";

const DEFAULT_TIMEOUT_MS = 10_000;

export type RemoteOptions = {
  /** The repository's http(s) address. */
  url: string;
  /** Gives the credentials when the server asks, as `{ username, password }` or `{ headers }`. */
  onAuth?: AuthCallback;
  onAuthFailure?: AuthFailureCallback;
  onAuthSuccess?: AuthSuccessCallback;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** How often an open soul looks for others' changes. The default is 30 seconds. */
  pullMs?: number;
  /** How long the server may stay silent. The default is 10 seconds. */
  timeoutMs?: number;
};

/** A branch of the remote. `oid` is absent when it doesn't exist yet. */
export type Branch = {
  ref: string;
  oid?: string;
  /** The server's answer that named it, which a fetch would otherwise ask for again. */
  listing?: GitHttpResponse;
};

/** A failed request. It has no `cause`, since that could hold credentials. */
export class RemoteError extends SoulError {
  readonly kind: "missing" | "rejected" | "transient" | "lasting";

  constructor(kind: RemoteError["kind"], message: string) {
    super("FAILED", message);
    this.kind = kind;
  }
}

/** `url` with no credentials, or undefined if it isn't http(s). */
export function publicUrl(url: string): string | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed.origin + parsed.pathname : undefined;
}

/** A git server. Nothing here writes to the local repository. */
export class Remote {
  readonly url: string;
  readonly #request: Parameters<typeof git.listServerRefs>[0] & { headers: Record<string, string> };

  constructor(
    { url, headers, onAuth, onAuthFailure, onAuthSuccess, timeoutMs }: RemoteOptions,
    cancel?: AbortSignal,
  ) {
    this.url = publicUrl(url) as string;
    const http = impatientClient(timeoutMs ?? DEFAULT_TIMEOUT_MS, cancel);
    // isomorphic-git adds the credentials to these headers, which spares later requests a 401.
    this.#request = { http, url, headers: { ...headers }, onAuth, onAuthFailure, onAuthSuccess };
  }

  /** The branch named like `ref`. For `main` on a remote that has none, its default branch. */
  async branchFor(ref: string): Promise<Branch> {
    let listing: GitHttpResponse | undefined;
    const http: HttpClient = {
      request: async (request) => {
        listing = await this.#request.http.request(request);
        return listing;
      },
    };
    const refs = await this.#ask(
      git.listServerRefs({ ...this.#request, http, protocolVersion: 1, symrefs: true }),
    );
    const named = (name?: string): Branch | undefined => refs.find((listed) => listed.ref === name);
    const usual = refs.find((listed) => listed.ref === "HEAD")?.target ?? "refs/heads/master";
    return { ref, ...(named(ref) ?? (ref === "refs/heads/main" ? named(usual) : undefined)), listing };
  }

  /** Fetches the branch, as it was listed, beyond the commit `have`. */
  async fetch(
    repo: Repository,
    { ref, listing }: Branch,
    { have, depth }: { have?: string; depth?: number },
  ): Promise<Quarantine> {
    const quarantine = new Quarantine(repo);
    const http: HttpClient = {
      request: async (request) =>
        (request.method === "GET" && listing) || this.#request.http.request(request),
    };
    const wanted = { ref: have ?? ref, remoteRef: ref, remote: "origin", singleBranch: true, depth };
    await this.#ask(git.fetch({ ...quarantine.view.objects.options, ...this.#request, http, ...wanted }));
    return quarantine;
  }

  /** Moves the branch forward to `tip`, provided that it is still where it was seen. */
  async push(repo: Repository, { ref, oid = "0".repeat(40) }: Branch, tip: string): Promise<void> {
    await this.#ask(
      git.push({
        ...new Quarantine(repo).view.objects.options,
        ...this.#request,
        ref: tip,
        remoteRef: ref,
        // A branch that someone has just rewound would otherwise be filled again.
        onPrePush: ({ remoteRef }) => {
          if (remoteRef.oid !== oid) throw new git.Errors.PushRejectedError("not-fast-forward");
          return true;
        },
      }),
    );
  }

  async #ask<T>(request: Promise<T>): Promise<T> {
    try {
      return await request;
    } catch (error) {
      if (error instanceof SoulError) throw error;
      const status = (error as { data?: { statusCode?: number } }).data?.statusCode ?? 0;
      const fix = status === 401 || status === 403 ? " Check the credentials and what they may do." : "";
      const why = clip(oneLine(this.#withoutSecrets(messageOf(error))), 300);
      throw new RemoteError(kindOf(error, status), `Can't sync with ${this.url}. ${why}${fix}`);
    }
  }

  #withoutSecrets(message: string): string {
    const secrets = Object.values(this.#request.headers).flatMap((header) => {
      const value = String(header).replace(/^\w+ /, "");
      return header.startsWith("Basic ")
        ? [value, ...Buffer.from(value, "base64").toString().split(":")]
        : value;
    });
    return secrets
      .filter((secret) => secret.length > 3)
      .reduce(
        (text, secret) => text.replaceAll(secret, "[redacted]"),
        message.replaceAll(this.#request.url, this.url),
      );
  }
}

function kindOf(error: unknown, status: number): RemoteError["kind"] {
  if (status === 404) return "missing";
  if (hasCode(error, "PushRejectedError", "GitPushError")) return "rejected";
  return error instanceof Disconnected || status >= 500 ? "transient" : "lasting";
}
