import { expect } from "vitest";
import { checkClean, git } from "./git.ts";
import { entriesIn, headOf } from "./git-server.ts";
import { add, FILE_SYSTEMS, newSoul, teach } from "./soul.ts";

const [NODES, CHANGES] = [8, 25];

/** Eight nodes, half with no disk, each learn 25 things at once. `restart` runs when half are made. */
export async function runEightNodes(remote, restart) {
  const options = { remote, spark: { callsign: "Nova" }, budget: 100_000 };
  const nodes = await Promise.all(
    Array.from({ length: NODES }, (_, n) => newSoul(options, FILE_SYSTEMS[n % 2])),
  );
  const made = [];
  let restarted: unknown;
  await Promise.all(
    nodes.map(async ({ soul }, n) => {
      for (let change = 0; change < CHANGES; change++) {
        const text = `Node ${n} learned thing ${change}`;
        expect((await teach(soul, [add(text)])).learned).toHaveLength(1);
        if (made.push(text) === (NODES * CHANGES) / 2) restarted = restart();
      }
    }),
  );
  await restarted;
  // All push, then all pull.
  for (const { soul } of [...nodes, ...nodes]) await soul.sync();

  const dirs = nodes.map(({ onDisk }) => onDisk());
  for (const dir of dirs) {
    expect(headOf(dir)).toBe(headOf(dirs[0]));
    expect(entriesIn(dir).sort()).toEqual(made.sort());
    checkClean(dir);
  }
  expect(git(dirs[0], "rev-list", "--count", "HEAD")).toBe(String(made.length + 2));
  expect(git(dirs[0], "rev-list", "--merges", "HEAD")).toBe("");
  return headOf(dirs[0]);
}
