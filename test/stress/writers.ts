import assert from "node:assert/strict";
import { openSoul } from "git-soul";
import { checkReachable, checkSettled, committedEntries, runScript } from "./judge.ts";

/** Resolves to the changes that were acknowledged, and the calls that gave up as busy and were made again. */
export async function writeFromProcesses(dir, { processes, changes }) {
  const run = (_, number) => runScript("writer.js", [dir, `process ${number}`, changes]);
  const events = (await Promise.all(Array.from({ length: processes }, run))).flat();
  const written = events.filter(({ text }) => text);
  assert.equal(written.length, processes * changes);
  return { written, busy: events.length - written.length };
}

export async function writeFromCalls(dir, { calls }) {
  const soul = await openSoul(dir);
  let busy = 0;
  const remember = (text) =>
    soul.remember(text).then(
      ({ commit }) => ({ text, commit }),
      (error) => {
        if (error.code !== "BUSY") throw error;
        busy++;
        return remember(text);
      },
    );
  const written = await Promise.all(Array.from({ length: calls }, (_, number) => remember(`Fact ${number}`)));
  await soul.close();
  return { written, busy };
}

export function checkWritten(dir, written, reverted = []) {
  checkReachable(
    dir,
    written.map(({ commit }) => commit),
  );
  const expected = written.map(({ text }) => text).filter((text) => !reverted.includes(text));
  assert.deepEqual(committedEntries(dir).sort(), expected.sort());
  checkSettled(dir);
}

/** Runs `write` with no git command beside it, so that no call has a reason to give up. */
export async function alone(dir, write, size) {
  const { written, busy } = await write(dir, size);
  checkWritten(dir, written);
  assert.equal(busy, 0);
  return { acknowledged: written.length };
}
