// One process serving many users. It is run alone, since it measures its own memory.
import { strict as assert } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generateText } from "ai";
import { withSoul } from "../dist/ai-sdk.js";
import { type Extract, openSouls } from "../dist/index.js";
import { scripted } from "./scripted.ts";

const [USERS = 10_000, LIVE = 1000] = process.argv.slice(2).map(Number);
const AT_ONCE = 16;
const ROUNDS = 10;

/** Scripted: it learns each message that names the user. */
const extract: Extract = async ({ messages }) =>
  messages
    .filter(({ content }) => content.includes("@"))
    .map(({ content }) => ({ op: "add", section: "Preferences", text: content, evidence: content }));

const root = mkdtempSync(join(tmpdir(), "git-soul-users-"));
const warnings: Error[] = [];
const souls = await openSouls(root, {
  spark: { callsign: "Nova" },
  onWarning: (error) => warnings.push(error),
});
const sessionOptions = { session: "chat", extract, idleMs: 3_600_000 };
let turn = 0;

/** What a server does for each request. */
async function request(user: string, prompt = `Message ${turn++}`): Promise<ReturnType<typeof withSoul>> {
  const model = withSoul(scripted, await souls.get(user), sessionOptions);
  await generateText({ model, prompt });
  return model;
}

/** The same without the AI SDK, whose own cost would flatter the ratio. */
async function ourShare(user: string): Promise<void> {
  const soul = await souls.get(user);
  await soul.prompt();
  soul.session(sessionOptions).record([{ role: "user", content: `Message ${turn++}` }]);
}

/** Median microseconds for each group of users. The groups take turns, so noise falls on all alike. */
async function medians(call: (user: string) => Promise<unknown>, groups: string[][]): Promise<number[]> {
  const samples = groups.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, users] of groups.entries()) {
      for (const user of users) {
        const start = performance.now();
        await call(user);
        samples[index]?.push((performance.now() - start) * 1000);
      }
      await sleep(0);
    }
  }
  return samples.map((times) => Math.round(times.sort((a, b) => a - b)[times.length >> 1] as number));
}

try {
  const users = Array.from({ length: USERS }, (_, n) => `user-${n}@example.invalid`);
  const started = performance.now();
  const arrivals = users.values();
  const serveArrivals = async (): Promise<void> => {
    for (const user of arrivals) await (await request(user, `Signs as ${user}`)).end();
  };
  await Promise.all(Array.from({ length: AT_ONCE }, serveArrivals));
  console.log(
    `${USERS} users created, each with one session: ${Math.round((performance.now() - started) / 1000)} s`,
  );

  const active = users.filter((_, n) => n % Math.floor(USERS / LIVE) === 0).slice(0, LIVE);
  for (const user of active) await request(user, `Came back as ${user}`);
  // A file is read again on each call for its first two seconds.
  await sleep(2100);
  for (const [name, call] of Object.entries({ "Whole request": request, "git-soul's share": ourShare })) {
    const [one = 0, many = 0] = await medians(call, [active.map(() => active[0] as string), active]);
    console.log(
      `${name}: ${one} µs for one user, ${many} µs across ${LIVE} live, ${(many / one).toFixed(2)}x`,
    );
  }

  const closing = performance.now();
  await souls.close();
  console.log(
    `close() with ${LIVE} sessions to learn from: ${Math.round((performance.now() - closing) / 1000)} s`,
  );
  console.log(`Peak resident memory: ${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`);

  for (const user of users) {
    const profile = readFileSync(join((await souls.get(user)).dir, "SOUL.md"), "utf8");
    const expected = [`- Signs as ${user}`, ...(active.includes(user) ? [`- Came back as ${user}`] : [])];
    assert.deepEqual(profile.match(/^- .*/gm), expected);
  }
  assert.deepEqual(warnings, []);
  console.log("Every profile holds its own user's entries, and no others.");
} finally {
  await souls.close();
  rmSync(root, { recursive: true });
}
