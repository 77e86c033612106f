import { setImmediate as nextTick } from "node:timers/promises";
import { openSoul } from "git-soul";
import { afterEach, expect, test, vi } from "vitest";
import { gitServer } from "./support/git-server.ts";
import { newSoul } from "./support/soul.ts";

const MINUTE = 60_000;

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Copies of one synced soul, on a fake clock. The server's answer is a recording, unless `refuse` gives another. */
async function openCopies(count) {
  const { url } = (await gitServer()).repository();
  const { soul, fs, dir } = await newSoul({ remote: { url } }, "memfs");
  await soul.close();
  const answer = await fetch(`${url}/info/refs?service=git-upload-pack`);
  const [body, { headers }] = [await answer.arrayBuffer(), answer];

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  const server = { requests: 0, refuse: undefined };
  vi.stubGlobal("fetch", async () => {
    server.requests++;
    return server.refuse?.() ?? new Response(body, { headers });
  });
  const souls = [];
  for (let n = 0; n < count; n++) {
    fs.cpSync(dir, `/souls/${n}`, { recursive: true });
    souls.push(await openSoul(`/souls/${n}`, { fs, remote: { url }, onWarning() {} }));
  }

  /** Lets `ms` pass, with a call to `use` every ten seconds, and counts the requests. */
  const requestsIn = async (ms, use = undefined) => {
    const before = server.requests;
    for (let left = ms; left > 0; left -= 10_000) {
      await use?.();
      await vi.advanceTimersByTimeAsync(Math.min(left, 10_000));
      for (let ticks = 0; ticks < 5; ticks++) await nextTick();
    }
    return server.requests - before;
  };
  return { server, souls, requestsIn };
}

test("1,000 idle souls fit in 5,000 requests an hour, from the hour in which they open", async () => {
  const { server, souls, requestsIn } = await openCopies(1000);
  await requestsIn(60 * MINUTE);
  expect(server.requests).toBe(4 * souls.length);
  const later = await requestsIn(60 * MINUTE);
  expect(later).toBeGreaterThanOrEqual(souls.length);
  expect(later).toBeLessThanOrEqual(2 * souls.length);
}, 300_000);

test("an idle soul that is used again asks at once, and then every 30 seconds", async () => {
  const { souls, requestsIn } = await openCopies(1);
  const use = () => souls[0].prompt();
  await requestsIn(20 * MINUTE);
  expect(await requestsIn(1, use)).toBe(1);
  expect(await requestsIn(10 * MINUTE, use)).toBe(20);
});

test("a busy soul whose token has expired backs off, and recovers unasked", async () => {
  const { server, souls, requestsIn } = await openCopies(1);
  const use = () => souls[0].prompt();
  server.refuse = () => new Response("", { status: 401 });
  expect(await requestsIn(60 * MINUTE, use)).toBe(5);
  server.refuse = undefined;
  await requestsIn(36 * MINUTE, use);
  expect((await souls[0].status()).problems).toEqual([]);
  expect(await requestsIn(10 * MINUTE, use)).toBe(20);
});

test("polls wait for as long as Retry-After says", async () => {
  const { server, souls, requestsIn } = await openCopies(1);
  const use = () => souls[0].prompt();
  server.refuse = () => new Response("", { status: 429, headers: { "retry-after": "600" } });
  expect(await requestsIn(10 * MINUTE, use)).toBe(1);
  server.refuse = undefined;
  expect(await requestsIn(50_000, use)).toBe(1);
});
