import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { checkClean, everythingIn, git } from "./support/git.ts";
import { commitAll, entriesIn, gitServer, headOf, laptop } from "./support/git-server.ts";
import { add, newPlace, newSoul, teach, tempDir, texts } from "./support/soul.ts";

const TOKEN = "correct-horse-42";
const BASIC = btoa(`bot:${TOKEN}`);
const STOCK_GIT = join(git(".", "--exec-path"), "git");

afterEach(() => vi.unstubAllEnvs());

function script(path, body) {
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** Puts a stand-in for git first on the PATH. */
function wrapGit(before) {
  const bin = tempDir();
  script(join(bin, "git"), `${before}\nexec '${STOCK_GIT}' "$@"`);
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
}

function globalConfig(text) {
  const path = join(tempDir(), "gitconfig");
  writeFileSync(path, text);
  vi.stubEnv("GIT_CONFIG_GLOBAL", path);
}

async function setUp(serverOptions = {}) {
  const server = await gitServer(serverOptions);
  return { server, ...server.repository() };
}

/** One soul pushes an entry, and a second one must get it. */
async function expectRoundTrip(remote, bare, kind = "node:fs") {
  const first = await newSoul({ remote }, kind);
  await first.soul.remember("Likes tea");
  await first.soul.sync();
  expect(entriesIn(bare)).toEqual(["Likes tea"]);
  const second = await newSoul({ remote }, kind);
  expect(await texts(second.soul)).toEqual(["Likes tea"]);
  expect([...first.warnings, ...second.warnings]).toEqual([]);
  checkClean(second.onDisk());
  return first;
}

describe.each([
  { transport: "stock git", kind: "node:fs", agent: /^git\/\d/ },
  { transport: "isomorphic-git in memory", kind: "memfs", agent: /^git\/git-soul/ },
  { transport: "isomorphic-git beside an old git", kind: "node:fs", agent: /^git\/git-soul/, isOld: true },
])("over $transport", ({ kind, agent, isOld }) => {
  const start = (serverOptions = {}) => {
    if (isOld) wrapGit('[ "$1" = --version ] && echo "git version 2.25.1" && exit');
    return setUp(serverOptions);
  };
  const open = (remote) => newSoul({ remote }, kind);
  /** With no disk, `remember` pushes too. */
  const failureOf = (soul) =>
    soul
      .remember("Likes jazz")
      .then(() => soul.sync())
      .catch((error) => error);

  test("an empty remote gets the first push, and an idle poll is one request", async () => {
    const { server, bare, url } = await start();
    const { soul } = await expectRoundTrip({ url }, bare, kind);
    const agents = [];
    server.intercept = ({ headers }) => void agents.push(headers["user-agent"]);
    await soul.sync();
    expect(agents).toEqual([expect.stringMatching(agent)]);
  });

  test.each([301, 307])(
    "a %i redirect is followed, as GitLab's for an address with no .git",
    async (status) => {
      const { server, bare, url } = await start({ token: TOKEN });
      server.intercept = (request, response) => {
        if (!request.url.startsWith("/soul/")) return false;
        if (request.method === "POST") return response.writeHead(422).end();
        return response.writeHead(status, { location: request.url.replace("/soul/", "/soul.git/") }).end();
      };
      await expectRoundTrip(
        { url: url.replace(".git", ""), onAuth: () => ({ username: "bot", password: TOKEN }) },
        bare,
        kind,
      );
    },
  );

  test("a redirect to another server is followed, without the credentials", async () => {
    const [old, moved] = [await start(), await setUp()];
    old.server.intercept = ({ url }, response) =>
      response.writeHead(302, { location: new URL(url, moved.url).href }).end();
    const seen = [];
    moved.server.intercept = ({ headers }) => void seen.push(JSON.stringify(headers));
    const headers = { Authorization: `Bearer ${TOKEN}`, "Private-Token": TOKEN };
    await expectRoundTrip({ url: old.url, headers }, moved.bare, kind);
    expect(seen.join()).not.toContain(TOKEN);
    expect((await open({ url: old.url })).warnings).toEqual([]);
  });

  test("credentials work from onAuth, headers or the URL, and reach no file or message", async () => {
    const { server, bare, url } = await start({ token: TOKEN });
    const ways = [
      { url, onAuth: () => ({ username: "bot", password: TOKEN }) },
      { url, onAuth: () => ({ headers: { Authorization: `Basic ${BASIC}` } }) },
      { url, headers: { Authorization: `Basic ${BASIC}` } },
      { url: url.replace("//", `//bot:${TOKEN}@`) },
    ];
    for (const [n, remote] of ways.entries()) {
      server.intercept = undefined;
      const { soul, onDisk } = await open(remote);
      await soul.remember(`Entry ${n}`);
      await soul.sync();
      server.intercept = ({ headers }, response) =>
        response.writeHead(400, { "content-type": "text/plain" }).end(`${TOKEN} ${headers.authorization}`);
      const error = await soul.sync().catch((caught) => caught);
      expect(error.message).toContain("[redacted]");
      for (const secret of [TOKEN, BASIC])
        expect([error.stack, error.cause, everythingIn(onDisk())].join()).not.toContain(secret);
    }
    expect(entriesIn(bare)).toHaveLength(ways.length);
    server.intercept = undefined;
    expect((await open({ url })).warnings[0].message).toMatch(/401.*credentials/);
  });

  test("an expired token is replaced through onAuth, and a wrong one through onAuthFailure", async () => {
    const { server, bare, url } = await start();
    let valid = "first-token";
    server.intercept = ({ headers }, response) =>
      headers.authorization !== `Basic ${btoa(`bot:${valid}`)}` &&
      response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const offers = ["first-token", "stale-token"];
    const accepted = [];
    const { soul } = await open({
      url,
      onAuth: () => ({ username: "bot", password: offers.shift() }),
      onAuthFailure: () => ({ username: "bot", password: valid }),
      onAuthSuccess: (_, { password }) => void accepted.push(password),
    });
    valid = "second-token";
    await soul.remember("Likes tea");
    await soul.sync();
    expect([entriesIn(bare), accepted]).toEqual([["Likes tea"], ["first-token", "second-token"]]);
  });

  test("a short Retry-After is waited out, and a long one stops all requests", async () => {
    const { server, url } = await start();
    const { soul } = await open({ url });
    const times = [];
    server.intercept = (_, response) =>
      times.push(Date.now()) === 1 && response.writeHead(429, { "retry-after": "1" }).end();
    await soul.sync();
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);

    times.length = 0;
    const inAnHour = new Date(Date.now() + 3600_000).toUTCString();
    server.intercept = (_, response) =>
      times.push(0) && response.writeHead(429, { "retry-after": inAnHour }).end();
    await expect(soul.sync()).rejects.toThrow(/429/);
    expect((await failureOf(soul)).message).toMatch(/429/);
    expect(times).toHaveLength(1);
  });

  test("a protected branch's reason is shown", async () => {
    const { bare, url } = await start();
    const { soul, warnings } = await open({ url });
    script(
      join(bare, "hooks/pre-receive"),
      "echo 'Changes must be made through a pull request.' >&2; exit 1",
    );
    const { message } = await failureOf(soul);
    expect(message).toMatch(/through a pull request\..*hook declined/);
    expect(message).not.toMatch(/Counting|Writing|header/);
    expect((await soul.status()).problems.join()).toContain("through a pull request");
    script(join(bare, "hooks/pre-receive"), "exit 0");
    expect(warnings.length).toBeLessThan(2);
  });

  test.each(["before", "during"])(
    "a server that hangs %s its answer times out, and delays no prompt",
    async (when) => {
      const { server, url } = await start();
      const place = await open({ url });
      await place.soul.remember("Uses pnpm");
      await place.soul.close();
      server.intercept = (_, response) => {
        if (when === "during") response.writeHead(200).write("001e");
        return true;
      };
      const soul = await place.open({ remote: { url, timeoutMs: 300 } });
      expect(await soul.prompt()).toContain("Uses pnpm");
      await expect(soul.sync()).rejects.toThrow(/timed out/);
    },
  );

  test("a new repository with a README is adopted, and a project's is refused", async () => {
    const { server } = await start();
    const made = (name, files, ...more) => {
      const { bare, url } = server.repository(name);
      const person = laptop(bare);
      for (const file of files) writeFileSync(join(person, file), "# From the host\n");
      commitAll(person, "Initial commit");
      git(person, "push", "origin", "HEAD:main", ...more);
      return { bare, url, head: headOf(bare) };
    };
    const fresh = made("fresh", ["README.md", "LICENSE", ".gitignore", ".gitattributes"]);
    const { read } = await expectRoundTrip({ url: fresh.url }, fresh.bare, kind);
    expect(read("README.md")).toBe("# From the host\n");
    expect(git(fresh.bare, "rev-list", "--max-parents=0", "HEAD")).toBe(fresh.head);

    const projects = [
      made("code", ["README.md", "index.js"]),
      made("branches", ["README.md"], "HEAD:refs/heads/develop"),
    ];
    for (const { bare, url, head } of projects) {
      await expect(open({ url })).rejects.toMatchObject({ code: "NOT_A_SOUL" });
      expect(headOf(bare)).toBe(head);
    }
  });

  test("a persona on master is joined as it is", async () => {
    const { bare, url } = (await start()).server.repository("persona", "master");
    const person = laptop(bare);
    writeFileSync(join(person, "SOUL.md"), "You are Moss.\n");
    commitAll(person, "Add a persona");
    git(person, "push", "origin", "HEAD:master");
    const { soul, read } = await open({ url });
    expect(read("SOUL.md")).toBe("You are Moss.\n");
    await soul.remember("Likes tea");
    await soul.sync();
    expect([entriesIn(bare), git(bare, "branch")]).toEqual([["Likes tea"], "* master"]);
  });

  test("`sync` after `end` resolves only once the remote has the lesson", async () => {
    const { server, bare, url } = await start();
    const { soul } = await open({ url });
    server.intercept = (_, response) => response.writeHead(403).end();
    await teach(soul, [add("Likes tea")]);
    await expect(soul.sync()).rejects.toThrow(/403/);
    server.intercept = undefined;
    await soul.sync();
    expect(entriesIn(bare)).toEqual(["Likes tea"]);
  });
});

describe("what stock git brings", () => {
  test("a path, given as the option or as a relative origin", async () => {
    const { bare } = await setUp();
    await expectRoundTrip({ url: bare }, bare);
    const { soul, dir } = await newSoul();
    await expect(soul.sync()).rejects.toThrow(`git -C ${dir} remote add origin <url>`);
    git(dir, "init", "--bare", "-b", "main", "../a backup.git");
    git(dir, "remote", "add", "origin", "../a backup.git");
    await soul.remember("Swims");
    await soul.sync();
    expect(entriesIn(join(dir, "../a backup.git"))).toEqual(["Swims"]);
    expect(git(dir, "rev-parse", "origin/main")).toBe(headOf(dir));
  });

  test("SSH, through a stand-in for the ssh command", async () => {
    const { bare } = await setUp();
    vi.stubEnv("GIT_SSH_COMMAND", script(join(tempDir(), "stand-in"), 'exec sh -c "$2"'));
    vi.stubEnv("GIT_SSH_VARIANT", "simple");
    await expectRoundTrip({ url: `git@127.0.0.1:${bare}` }, bare);
    await expect(newSoul({ remote: { url: `ssh://127.0.0.1${bare}` } }, "memfs")).rejects.toThrow(
      /no disk.*http/,
    );
  });

  test("a credential helper, for the account that the address names", async () => {
    const { bare, url } = await setUp({ token: TOKEN });
    const helper = script(join(tempDir(), "helper"), `grep -q username=me && echo password=${TOKEN}`);
    globalConfig(`[credential]\n\thelper = ${helper}\n`);
    await expectRoundTrip({ url: url.replace("//", "//me@") }, bare);
  });

  test("a proxy", async () => {
    const { server, bare, url } = await setUp();
    const proxy = createServer((request, response) => {
      const options = { method: request.method, headers: { ...request.headers, via: "the-proxy" } };
      request.pipe(
        forward(request.url, options, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
        ),
      );
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    server.intercept = ({ headers }, response) => !headers.via && response.writeHead(403).end();
    for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, undefined);
    globalConfig(`[http]\n\tproxy = http://127.0.0.1:${proxy.address().port}\n`);
    await expectRoundTrip({ url }, bare);
  });

  test("origin's pushurl", async () => {
    const { server, bare, url } = await setUp();
    server.intercept = (request, response) =>
      request.url.includes("receive-pack") && response.writeHead(403).end();
    const { soul, dir } = await newSoul();
    git(dir, "remote", "add", "origin", url);
    git(dir, "remote", "set-url", "--push", "origin", bare);
    await soul.sync();
    expect(headOf(bare)).toBe(headOf(dir));
  });

  test("the rest of a shallow clone's history", async () => {
    const { bare, url } = await setUp();
    await expectRoundTrip({ url }, bare);
    const place = newPlace();
    git(tempDir(), "clone", "--depth=1", `file://${bare}`, place.dir);
    expect(await (await place.open({ remote: { url } })).log()).toHaveLength(2);
    checkClean(place.dir);
  });

  test("it never prompts, runs no hook, and ignores the GIT_DIR of a hook that it runs in", async () => {
    const { server, bare, url } = await setUp();
    const marker = join(tempDir(), "ran");
    const program = script(join(tempDir(), "pre-push"), `touch ${marker}`);
    globalConfig(`[core]\n\taskPass = ${program}\n\thooksPath = ${join(program, "..")}\n`);
    for (const name of ["GIT_ASKPASS", "SSH_ASKPASS"]) vi.stubEnv(name, program);
    vi.stubEnv("GIT_TERMINAL_PROMPT", "1");
    const { soul } = await expectRoundTrip({ url }, bare);

    vi.stubEnv("GIT_DIR", tempDir());
    server.intercept = (_, response) => response.writeHead(401, { "www-authenticate": "Basic" }).end();
    await expect(soul.sync()).rejects.toThrow(/401.*credentials/);
    expect(existsSync(marker)).toBe(false);
  });

  test("the app's credentials reach no process argument, credential helper or trace", async () => {
    const { bare, url } = await setUp({ token: TOKEN });
    const logs = tempDir();
    wrapGit(`echo "$@" >> ${logs}/arguments`);
    globalConfig(
      `[credential]\n\thelper = store --file ${logs}/store\n[trace2]\n\tnormalTarget = ${logs}/processes\n\tconfigParams = http.*\n`,
    );
    vi.stubEnv("GIT_TRACE_CURL", join(logs, "curl"));
    await expectRoundTrip({ url: url.replace("//", `//bot:${TOKEN}@`) }, bare);
    const logged = readdirSync(logs)
      .map((name) => readFileSync(join(logs, name), "utf8"))
      .join();
    expect(logged).toContain("push --progress");
    for (const secret of [TOKEN, BASIC]) expect(logged).not.toContain(secret);
  });
});
