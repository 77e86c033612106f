// What a long history costs. Each call is made on a newly opened soul, so no cache helps it.
import assert from "node:assert/strict";
import { memfs } from "memfs";
import { type Change, openSoul, type Soul } from "../dist/index.js";
import { git } from "../test/support/git.ts";
import { serveGit } from "../test/support/http-backend.ts";
import { addition, newDir, newFact, soulWith, startSession } from "./fixtures.ts";
import { medians, printTable, ratio, type Task, time } from "./measure.ts";

const OLDEST = "Plays the oboe";
const server = await serveGit(newDir());

/** A soul as use leaves it, with its own packing: one early insight, and then rewordings. */
async function grow(commits: number): Promise<{ dir: string; url: string }> {
  const soul = await soulWith(40);
  await startSession(soul, [addition(OLDEST)])();
  for (let left = commits - (await soul.log()).length; left > 0; left -= 10) {
    const entries = (await soul.entries()).slice(0, Math.min(left, 10));
    const reword = ({ id }: { id: string }, text = newFact()): Change => ({
      op: "update",
      id,
      text,
      evidence: text,
    });
    await startSession(
      soul,
      entries.map((entry) => reword(entry)),
    )();
  }
  await soul.close();
  const { bare, url } = server.repository(String(commits));
  git(soul.dir, "push", bare, "main");
  return { dir: soul.dir, url };
}

function freshly(dir: string, run: (soul: Soul) => unknown): Task<Soul> {
  return { before: () => openSoul(dir), run };
}

const [short, long] = [await grow(10), await grow(10_000)];
const WORK: Record<string, (soul: typeof short) => Task<Soul>> = {
  Open:
    ({ dir }) =>
    () =>
      openSoul(dir),
  Prompt: ({ dir }) => freshly(dir, (soul) => soul.prompt()),
  "First 10 of the log": ({ dir }) => freshly(dir, (soul) => soul.log({ limit: 10 })),
  "Cold start from a remote, on memfs":
    ({ url }) =>
    async () => {
      await using soul = await openSoul("/soul", { fs: memfs().fs, remote: { url } });
      await soul.prompt();
    },
  "First commit": ({ dir }) => freshly(dir, (soul) => soul.remember(newFact())),
  "Second commit": ({ dir }) => ({
    async before() {
      const soul = await openSoul(dir);
      await soul.remember(newFact());
      return soul;
    },
    run: (soul) => soul.remember(newFact()),
  }),
};

const rows: string[][] = [];
for (const [name, task] of Object.entries(WORK)) {
  const times = await medians({ short: task(short), long: task(long) }, 20);
  rows.push([name, time(times.short), time(times.long), ratio(times.long, times.short)]);
}
printTable(["Work", "10 commits", "10,000 commits", "Ratio"], rows);
await server.stop();

const tip = git(long.dir, "rev-parse", "HEAD");
const restored = (run: (soul: Soul) => unknown): Task<Soul> => ({
  before() {
    git(long.dir, "reset", "--hard", tip);
    git(long.dir, "update-ref", "-d", "ORIG_HEAD");
    return openSoul(long.dir);
  },
  run,
});
const { pickaxe, ...ours } = await medians(
  {
    pickaxe: () => git(long.dir, "log", `-S${OLDEST}`),
    "`why`": restored(async (soul) => assert.equal((await soul.why(OLDEST))[0]?.origin?.kind, "learn")),
    "`revert`": restored((soul) => soul.revert(OLDEST)),
  },
  5,
);
printTable(
  ["The oldest entry, 10,000 commits back", "git-soul", "`git log -S`", "Ratio"],
  Object.entries(ours).map(([name, ms]) => [name, time(ms), time(pickaxe), ratio(ms, pickaxe)]),
);
