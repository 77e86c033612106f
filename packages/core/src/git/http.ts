import { setImmediate as nextTick } from "node:timers/promises";
import git, { type GitHttpRequest, type GitHttpResponse, type HttpClient } from "isomorphic-git";
import web from "isomorphic-git/http/web";
import { hasCode, messageOf } from "../util/errors.ts";
import { Quarantine } from "./quarantine.ts";
import type { Repository } from "./repository.ts";
import {
  type Access,
  type Branch,
  disconnected,
  type FetchRange,
  type ListedRef,
  RemoteError,
  refusal,
  type Transport,
  timedOut,
} from "./transport.ts";

/** isomorphic-git over HTTP, for a soul with no disk or a machine with no git. */
export class HttpTransport implements Transport {
  readonly #repo: Repository;
  /** The server's last list of refs, which a fetch would otherwise ask for again. */
  #listing: GitHttpResponse | undefined;

  constructor(repo: Repository) {
    this.#repo = repo;
  }

  async list(access: Access): Promise<ListedRef[]> {
    const http: HttpClient = {
      request: async (request) => {
        this.#listing = await send(access, request);
        return this.#listing;
      },
    };
    // Not `listServerRefs`, which takes an empty repository on git 2.40 or older for one that speaks protocol 2.
    const { refs = [] } = await git.getRemoteInfo2({ http, url: access.url, protocolVersion: 1 });
    return refs;
  }

  async fetch(access: Access, { ref }: Branch, { have, depth }: FetchRange): Promise<Quarantine> {
    const quarantine = new Quarantine(this.#repo);
    const http: HttpClient = {
      request: async (request) => (request.method === "GET" && this.#listing) || send(access, request),
    };
    const wanted = { ref: have ?? ref, remoteRef: ref, remote: "origin", singleBranch: true, depth };
    await git.fetch({ ...quarantine.view.objects.options, http, url: access.url, ...wanted });
    return quarantine;
  }

  async push(access: Access, { ref, oid = "0".repeat(40) }: Branch, tip: string): Promise<void> {
    const said: string[] = [];
    try {
      await git.push({
        ...new Quarantine(this.#repo).view.objects.options,
        http: { request: (request) => send(access, request) },
        url: access.url,
        ref: tip,
        remoteRef: ref,
        onMessage: (line) => void said.push(line),
        // A branch that someone has just rewound would otherwise be filled again.
        onPrePush: ({ remoteRef }) => {
          if (remoteRef.oid !== oid) throw new git.Errors.PushRejectedError("not-fast-forward");
          return true;
        },
      });
    } catch (error) {
      if (!hasCode(error, "PushRejectedError", "GitPushError")) throw error;
      // isomorphic-git doesn't wait for `onMessage` before it throws.
      await nextTick();
      throw new RemoteError("rejected", [...said, messageOf(error)].join(" "));
    }
  }
}

/** Makes one request, and throws unless the answer is 200. */
async function send(access: Access, request: GitHttpRequest): Promise<GitHttpResponse> {
  const { response, chunks } = await receive(access, {
    ...request,
    // Some servers speak git's protocol only to a client whose name starts with "git/".
    headers: { "user-agent": "git/git-soul", ...access.headers, ...request.headers },
    fetchOptions: { redirect: "manual" },
  });
  const { statusCode, headers = {} } = response;
  // isomorphic-git takes any iterable, and an array can be read twice.
  if (statusCode === 200)
    return { ...response, body: chunks as unknown as AsyncIterableIterator<Uint8Array> };
  const isPlainText = headers["content-type"]?.startsWith("text/plain");
  throw refusal(access, statusCode, headers, isPlainText ? Buffer.concat(chunks).toString() : "");
}

/** Reads the body whole, because isomorphic-git can take one that breaks off for one that has ended. */
async function receive(
  access: Access,
  request: GitHttpRequest,
): Promise<{ response: GitHttpResponse; chunks: Uint8Array[] }> {
  const { cancel, timeoutMs } = access;
  cancel?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const timer = setTimeout(abort, timeoutMs);
  cancel?.addEventListener("abort", abort);
  try {
    const response = await web.request({ ...request, signal: controller.signal });
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      timer.refresh();
    }
    return { response, chunks };
  } catch (error) {
    if (controller.signal.aborted) throw timedOut(access);
    throw disconnected(`${messageOf((error as Error).cause ?? error)}.`);
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener("abort", abort);
  }
}
