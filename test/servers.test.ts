import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { openSouls } from "git-soul";
import { memfs } from "memfs";
import { expect, onTestFinished, test } from "vitest";
import { checkClean } from "./support/git.ts";
import { entriesIn, gitServer } from "./support/git-server.ts";
import { LESSON, startProvider } from "./support/provider.ts";
import { tempDir } from "./support/soul.ts";

const root = join(import.meta.dirname, "..");

/** Bundles an example into a folder that has no node_modules, and returns Node's arguments to run it. */
async function bundled(example, format) {
  const outfile = join(tempDir(), format === "esm" ? "app.mjs" : "app.cjs");
  // isomorphic-git and gray-matter are CommonJS, and esbuild leaves an ES module no `require` for them.
  const js = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';
  const entryPoints = [join(root, example)];
  const banner = format === "esm" ? { js } : {};
  await build({
    entryPoints,
    outfile,
    format,
    banner,
    alias: { "next/server": join(root, "test/support/platform.ts") },
    bundle: true,
    minify: true,
    platform: "node",
    logLevel: "error",
  });
  return [outfile];
}

const launch = (example, how) => (how === "source" ? ["--import=tsx", example] : bundled(example, how));

async function start(args, settings) {
  const provider = await startProvider();
  const env = { ...process.env, PORT: "0", MODEL: "scripted", MODEL_URL: `${provider.url}/v1`, ...settings };
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const url = (await lines.next()).value.replace("Listening on ", "");
  const send = (user, init) =>
    fetch(url, { method: "POST", headers: user ? { "x-user": user } : {}, ...init });
  const chat = (user, content) =>
    send(user, { body: JSON.stringify({ chat: "c1", messages: [{ role: "user", content }] }) });
  const lastSystem = () => provider.requests().findLast(({ stream }) => stream).messages[0].content;
  return { child, lines, send, chat, lastSystem };
}

test.each(["source", "esm"])(
  "the chat server (%s) keeps users apart, and learns as it shuts down",
  async (how) => {
    const SOULS_DIR = tempDir();
    const { child, send, chat, lastSystem } = await start(await launch("examples/chat-server.ts", how), {
      SOULS_DIR,
    });
    for (const [user, said] of Object.entries({ u1: LESSON.evidence, u2: "Hello", u3: LESSON.evidence })) {
      expect(await (await chat(user, said)).text()).toBe("Will do.");
    }
    expect(lastSystem()).toMatch(/^You are Nova/);
    expect([(await chat(undefined, "Hello")).status, (await send("u1", { body: "{" })).status]).toEqual([
      401, 400,
    ]);
    await send("u3", { method: "DELETE" });
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([0, null]);

    expect(readdirSync(SOULS_DIR)).toHaveLength(2);
    const souls = await openSouls(SOULS_DIR);
    const [first, second] = [(await souls.get("u1")).dir, (await souls.get("u2")).dir];
    expect([entriesIn(first), entriesIn(second)]).toEqual([[LESSON.text], []]);
    checkClean(first);
  },
);

test.each(["esm", "cjs"])("the serverless handler (%s) learns with no disk and no git", async (how) => {
  const server = await gitServer({ token: "a-test-token" });
  const key = basename((await (await openSouls("/", { fs: memfs().fs })).get("u1")).dir);
  const { bare } = server.repository(key);
  const git = { GIT_URL: `http://127.0.0.1:${server.port}`, GIT_USER: "bot", GIT_TOKEN: "a-test-token" };
  const { lines, chat, lastSystem } = await start(await bundled("test/support/platform.ts", how), {
    ...git,
    PATH: "",
  });

  expect(await (await chat("u1", LESSON.evidence)).text()).toBe("Will do.");
  expect((await lines.next()).value).toBe("Finished");
  expect(entriesIn(bare)).toEqual([LESSON.text]);
  await (await chat("u1", "Hello")).text();
  await lines.next();
  expect(lastSystem()).toContain(LESSON.text);
  expect(existsSync(join("/souls", key))).toBe(false);
});
