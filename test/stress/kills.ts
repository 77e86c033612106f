import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";
import { openSoul } from "git-soul";
import { checkSettled, committedEntries, journalFiles, runScript, timesIn } from "./judge.ts";
import { BUDGET, CHANGES_PER_LESSON, catchUp } from "./lessons.js";

const KILLS_PER_REPOSITORY = 10;

/** Kills a learning process at random writes. One time in four, the next victim has to do the recovering. */
export async function kills(root, { count, seed }) {
  const dir = join(root, "soul");
  const { runVictim, latestKill } = await prepareVictim(root);
  const plan = fc.record({
    write: fc.noBias(fc.integer({ min: 1, max: latestKill })),
    isLeft: fc.noBias(fc.constantFrom(true, false, false, false)),
  });
  const tally = { kills: 0, holdingGitLock: 0, acknowledged: 0, recovered: 0 };
  let lessons = new Map();

  for (const [round, { write, isLeft }] of fc.sample(plan, { seed, numRuns: count }).entries()) {
    if (round % KILLS_PER_REPOSITORY === 0) {
      rmSync(dir, { recursive: true, force: true });
      lessons = new Map();
    }
    const events = await runVictim(dir, `victim ${round}`, write);
    for (const { said, learned } of events) lessons.set(said ?? learned, Boolean(learned));
    tally.kills++;
    tally.holdingGitLock += Number(existsSync(join(dir, ".git/index.lock")));
    tally.acknowledged += events.filter(({ learned }) => learned).length;

    try {
      checkAllOrNone(dir, lessons);
      const isLast = (round + 1) % KILLS_PER_REPOSITORY === 0 || round + 1 === count;
      if (!isLeft || isLast) tally.recovered += await recover(dir, lessons);
    } catch (cause) {
      throw new Error(`After kill ${round}, at write ${write}`, { cause });
    }
  }
  assert.ok(tally.acknowledged && tally.holdingGitLock, "The kills didn't span a whole write");
  return { ...tally, latestKill };
}

/** Bundles the victim with the built package, and runs it once to fill the code cache. */
async function prepareVictim(root) {
  const outfile = join(root, "victim.cjs");
  const dist = dirname(createRequire(import.meta.url).resolve("git-soul"));
  await build({
    entryPoints: [join(import.meta.dirname, "victim.js")],
    outfile,
    bundle: true,
    logLevel: "error",
    platform: "node",
    define: { "import.meta.dirname": JSON.stringify(dist) },
  });
  const runVictim = (...args) => runScript("launch.cjs", [outfile, ...args], { signal: "SIGKILL", env: {} });
  const events = await runVictim(join(root, "warm-up"), "warm-up", 500);
  // The writes that it takes to create a soul and learn once, which in an existing soul reach into a second lesson.
  return { runVictim, latestKill: events.find(({ learned }) => learned).writes };
}

function checkAllOrNone(dir, lessons) {
  const entries = committedEntries(dir);
  for (const [lesson, wasAcknowledged] of lessons) {
    const allowed = wasAcknowledged ? [CHANGES_PER_LESSON] : [0, CHANGES_PER_LESSON];
    assert.ok(allowed.includes(timesIn(entries, lesson)), lesson);
  }
}

/** Opening repairs the repository, and the next session learns what is left, once. */
async function recover(dir, lessons) {
  const warnings = [];
  const soul = await openSoul(dir, { budget: BUDGET, onWarning: (warning) => warnings.push(warning) });
  checkSettled(dir);
  const { learned } = await catchUp(soul);
  await soul.close();

  assert.deepEqual(warnings, []);
  const entries = committedEntries(dir);
  const journalled = journalFiles(dir)
    .map((path) => readFileSync(path, "utf8"))
    .join();
  for (const lesson of lessons.keys()) {
    assert.equal(timesIn(entries, lesson), CHANGES_PER_LESSON, lesson);
    assert.ok(!journalled.includes(`"${lesson}"`), `${lesson} is still in a journal`);
    lessons.set(lesson, true);
  }
  return learned.length / CHANGES_PER_LESSON;
}
