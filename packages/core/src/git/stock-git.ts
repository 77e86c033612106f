import { execFile, spawn } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import git from "isomorphic-git";
import pLimit from "p-limit";
import { list } from "../util/fs.ts";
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

type Output = { stdout: string; stderr: string };
type Setting = [name: string, value: string];

/** Variables that would point git at another repository, as they do inside a hook, or log what it sends. */
const NOT_INHERITED =
  /^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|NAMESPACE|\w*OBJECT_DIRECTOR\w+|QUARANTINE_PATH|SHALLOW_FILE|TRACE\w*|CURL_VERBOSE)$/;

const ENVIRONMENT = {
  // Nobody is there to answer a prompt from git, SSH or Git Credential Manager.
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
  // A failure is read from git's messages, and from the HTTP headers that this trace adds to them.
  LANGUAGE: "en",
  GIT_TRACE_CURL: "1",
  GIT_TRACE_CURL_NO_DATA: "1",
  // The person's config can have git log its settings, and ours hold credentials.
  GIT_TRACE2_CONFIG_PARAMS: "none",
  GIT_TRACE2_ENV_VARS: "none",
};

const SETTINGS: Setting[] = [
  // A hook could be a file that came from the remote.
  ["core.hooksPath", devNull],
  // Version 2 takes a second request to list the refs.
  ["protocol.version", "0"],
  ["fetch.unpackLimit", "1"],
  ["fetch.writeCommitGraph", "false"],
];

const TRACE_LINE = /\d\d:\d\d:\d\d\.\d+ http\.c:\d+ .*\n/g;
const PROGRESS_LINE =
  /^(remote: )?(\w+ (objects|deltas)|Total \d|Delta compression|Checking connectivity)|^(hint:|error: failed to push)/;

/** A server that opens a thousand souls mustn't start a thousand gits at once. */
const inTurn = pLimit(32);

/** By PATH, whether it has a git that can take settings from the environment. */
const found = new Map<string | undefined, Promise<boolean>>();

export function hasStockGit(): Promise<boolean> {
  const answer =
    found.get(process.env.PATH) ??
    promisify(execFile)("git", ["--version"], { windowsHide: true }).then(
      ({ stdout }) => !/version (1\.|2\.([12]?\d|30)\.)/.test(stdout),
      () => false,
    );
  found.set(process.env.PATH, answer);
  return answer;
}

/** The installed git, which brings the person's SSH keys, credential helpers, proxies and certificates. */
export class StockGitTransport implements Transport {
  readonly #repo: Repository;

  constructor(repo: Repository) {
    this.#repo = repo;
  }

  async list(access: Access): Promise<ListedRef[]> {
    const stdout = await this.#run(access, [
      "ls-remote",
      "--symref",
      "--",
      access.url,
      "HEAD",
      "refs/heads/*",
    ]);
    const target = /^ref: (\S+)\tHEAD$/m.exec(stdout)?.[1];
    return Array.from(stdout.matchAll(/^(\w+)\t(\S+)$/gm), ([, oid = "", ref = ""]) => {
      if (oid.length !== 40) throw new Error("It is a SHA-256 repository. Use one that was made with SHA-1.");
      return { ref, oid, target: ref === "HEAD" ? target : undefined };
    });
  }

  async fetch(access: Access, { ref, oid }: Branch, { depth }: FetchRange): Promise<Quarantine> {
    const { fs, gitdir } = this.#repo;
    const quarantine = new Quarantine(this.#repo);
    const objectsOnly = ["--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];
    const args = [
      "fetch",
      "--progress",
      ...objectsOnly,
      ...(depth ? [`--depth=${depth}`] : []),
      "--",
      access.url,
      ref,
    ];
    // Git rewrites .git/shallow as it deepens a clone, so those objects have to go straight into the store.
    if (depth) return this.#run(access, args).then(() => quarantine);

    // Git's own name for such a folder, so that `git gc` and `forget` remove one that a crash leaves.
    const incoming = fs.mkdtempSync(join(gitdir, "objects", "tmp_objdir-incoming-"));
    try {
      fs.mkdirSync(join(incoming, "info"));
      fs.writeFileSync(join(incoming, "info/alternates"), "..\n");
      await this.#run(access, args, { GIT_OBJECT_DIRECTORY: incoming });
      for (const name of list(fs, join(incoming, "pack")).filter((file) => /\.(pack|idx)$/.test(file)))
        quarantine.hold(join(gitdir, "objects/pack", name), fs.readFileSync(join(incoming, "pack", name)));
    } finally {
      fs.rmSync(incoming, { recursive: true, force: true });
    }
    if (await quarantine.view.objects.hasCommit(oid)) return quarantine;
    throw new RemoteError("transient", "Its branch was rewound during the fetch.");
  }

  async push(access: Access, { ref, oid = "" }: Branch, tip: string): Promise<void> {
    const origin = (key: string): Promise<string | undefined> =>
      git.getConfig({ ...this.#repo.objects.options, path: `remote.origin.${key}` });
    const usesOrigin = !access.hasOwnLogin && (await origin("url")) === access.url;
    const url = (usesOrigin && (await origin("pushurl"))) || access.url;
    // `tip` always descends from `oid`. The lease only keeps a branch that was just rewound from being refilled.
    const branchOnly = [`--force-with-lease=${ref}:${oid}`, "--no-follow-tags", "--recurse-submodules=no"];
    await this.#run(access, ["push", "--progress", ...branchOnly, "--", url, `${tip}:${ref}`]);
  }

  async #run(access: Access, args: string[], extraEnv: NodeJS.ProcessEnv = {}): Promise<string> {
    const { dir, gitdir } = this.#repo;
    const env = { ...environmentFor(access), ...extraEnv };
    const { succeeded, ...output } = await inTurn(runGit, access, [`--git-dir=${gitdir}`, ...args], dir, env);
    if (succeeded) return output.stdout;
    throw failureIn(output.stderr, access);
  }
}

/** Settings travel in the environment, because other users can read a process's arguments. */
function environmentFor({ headers, hasOwnLogin, username, timeoutMs }: Access): NodeJS.ProcessEnv {
  const settings: Setting[] = [
    ...SETTINGS,
    // If this process dies first, git still gives up on a silent server.
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", String(Math.ceil(timeoutMs / 1000) + 60)],
    ...Object.entries(headers).map(([name, value]): Setting => ["http.extraHeader", `${name}: ${value}`]),
  ];
  // Git would send our headers to any host that it is redirected to, so `Remote` follows redirects itself.
  if (Object.keys(headers).length || hasOwnLogin || username)
    settings.push(["http.followRedirects", "false"]);
  if (hasOwnLogin) settings.push(["credential.helper", ""]);
  if (username) settings.push(["credential.username", username]);

  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name)));
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [name, value] of settings) {
    env[`GIT_CONFIG_KEY_${count}`] = name;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...env, ...ENVIRONMENT, GIT_CONFIG_COUNT: String(count) };
}

/** Runs git, and stops it once it has been silent for `timeoutMs`. */
function runGit(
  access: Access,
  args: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<Output & { succeeded: boolean }> {
  const { cancel, timeoutMs } = access;
  cancel?.throwIfAborted();
  // Detached, it has no terminal for SSH to prompt on, and can be stopped with all that it started.
  const detached = process.platform !== "win32";
  const child = spawn("git", args, {
    cwd,
    env,
    detached,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output: Output = { stdout: "", stderr: "" };
  let timer: NodeJS.Timeout;
  let stop: () => void;

  return new Promise<Output & { succeeded: boolean }>((done, fail) => {
    stop = () => {
      fail(timedOut(access));
      try {
        process.kill(detached ? -Number(child.pid) : Number(child.pid));
      } catch {
        // It has just ended by itself.
      }
    };
    timer = setTimeout(stop, timeoutMs);
    cancel?.addEventListener("abort", stop);
    child.on("error", fail).on("close", (status) => done({ ...output, succeeded: status === 0 }));
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => {
        output[name] += text;
        timer.refresh();
      });
    }
  }).finally(() => {
    clearTimeout(timer);
    cancel?.removeEventListener("abort", stop);
  });
}

function failureIn(stderr: string, access: Access): RemoteError {
  const lines = stderr
    .replace(TRACE_LINE, "")
    .split(/[\r\n]+/)
    .filter((line) => !PROGRESS_LINE.test(line));
  const said = lines
    .map((line) => line.replace(/^(remote|fatal|error): |^To .*|^ ! .* -> \S+/g, ""))
    .join(" ")
    .trim();

  const answer = stderr.slice(stderr.lastIndexOf("<= Recv header: HTTP/"));
  const status = Number(/^<= Recv header: HTTP\/\S+ (\d+)/.exec(answer)?.[1]);
  if (status > 200) {
    const headers = Array.from(
      answer.matchAll(/<= Recv header: ([\w-]+): (.*)/g),
      ([, name = "", value = ""]) => [name.toLowerCase(), value.trim()],
    );
    const fromServer = lines.flatMap((line) => /^remote: (.*)/.exec(line)?.[1] ?? []).join(" ");
    return refusal(access, status, Object.fromEntries(headers), fromServer);
  }
  if (/^ ! \[(remote )?rejected\]/m.test(stderr)) return new RemoteError("rejected", said);
  if (/permission denied|host key verification failed/i.test(said)) return new RemoteError("denied", said);
  if (/not (be )?found|does not (exist|appear to be a git)/i.test(said))
    return new RemoteError("missing", said);
  const wasCutOff = /connect|resolve|empty reply|rpc failed|hung up|early eof|transfer closed/i.test(said);
  return wasCutOff ? disconnected(said) : new RemoteError("lasting", said);
}
