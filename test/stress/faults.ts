import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openSoul } from "git-soul";
import { git } from "../support/git.ts";
import { intercept } from "./intercept.js";
import { checkReachable, checkSettled, committedEntries, timesIn } from "./judge.ts";
import { CHANGES_PER_LESSON, catchUp, say } from "./lessons.js";

const LESSON = "The lesson";
const HAND_EDIT = "Typed by hand";

/** Which calls each fault can hit, and whether the later ones fail too. */
export const FAULTS = {
  "one I/O error": { code: "EIO", calls: /./, lasts: false },
  "a failed disk": { code: "EIO", calls: /./, lasts: true },
  "a full disk": { code: "ENOSPC", calls: /^(write|append|link|rename|mkdir|fsync)/, lasts: true },
};

/** Each start prepares a folder, and returns the commits that must survive. */
export const STARTS = {
  "an empty folder": async (dir) => {
    mkdirSync(dir, { recursive: true });
    return [];
  },
  "a packed repository with a hand edit": async (dir) => {
    const { commit } = await (await openSoul(dir, { spark: { callsign: "Nova" } })).remember("Likes tea");
    git(dir, "gc", "--quiet");
    appendFileSync(join(dir, "SOUL.md"), `\n- ${HAND_EDIT}\n`);
    return [commit];
  },
};

/** Opens a soul and learns a lesson, once for each call to the file system, with that call failing. */
export async function faults(root, { fault, start, stride = 1 }) {
  const template = join(root, "template");
  const earlier = await STARTS[start](template);
  for (let step = 1, runs = 0; ; step += stride, runs++) {
    const dir = join(root, `step-${step}`);
    cpSync(template, dir, { recursive: true });
    const attempt = await learnDespite(FAULTS[fault], step, dir);
    if (!attempt.failedCall) return { steps: runs };
    try {
      await checkRecovery(dir, attempt, earlier);
    } catch (cause) {
      throw new Error(`With ${fault} at step ${step}, ${attempt.failedCall}`, { cause });
    }
    rmSync(dir, { recursive: true });
  }
}

async function learnDespite({ code, calls, lasts }, step, dir) {
  const attempt = { isBroken: true };
  let count = 0;
  const fs = intercept({
    calls,
    isFatal: () => attempt.isBroken && (lasts ? ++count >= step : ++count === step),
    strike(name, [target]) {
      attempt.failedCall ??= `${name} of ${target}`;
      throw Object.assign(new Error(`${code}: injected into ${name}`), { code });
    },
  });
  attempt.soul = await openSoul(dir, { fs, onWarning() {} }).catch((error) =>
    assert.match(error.message, /injected/),
  );
  attempt.session = attempt.soul && say(attempt.soul, LESSON);
  attempt.outcome = await attempt.session?.end();
  attempt.isBroken = false;
  return attempt;
}

async function checkRecovery(dir, { soul, session, outcome }, earlier) {
  const acknowledged = outcome?.learned.map(({ commit }) => commit) ?? [];
  assert.ok([0, CHANGES_PER_LESSON].includes(timesIn(committedEntries(dir), LESSON)));
  assert.ok(!outcome || outcome.error || acknowledged.length, "The lesson was dropped without an error");

  const warnings = [];
  const reopened = await openSoul(dir, { onWarning: (warning) => warnings.push(warning) });
  const working = readFileSync(join(dir, "SOUL.md"), "utf8");
  assert.equal(working.includes(LESSON), timesIn(committedEntries(dir), LESSON) > 0);

  // If the journal couldn't be written, only the session still has the turn.
  await session?.end();
  await catchUp(reopened);
  await reopened.remember("Written afterwards");
  await soul?.close();
  const entries = committedEntries(dir);
  assert.equal(timesIn(entries, LESSON), session ? CHANGES_PER_LESSON : 0);
  assert.equal(entries.includes(HAND_EDIT), earlier.length > 0);
  assert.deepEqual(warnings, []);
  checkReachable(dir, [...earlier, ...acknowledged]);
  checkSettled(dir);
}
