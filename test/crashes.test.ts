import { expect, test } from "vitest";
import { faults } from "./stress/faults.ts";
import { kills } from "./stress/kills.ts";
import { tempDir } from "./support/soul.ts";

// `pnpm stress` runs these at full size.

test("after a SIGKILL, opening recovers, and each conversation is learned whole and once", async () => {
  const { recovered } = await kills(tempDir(), { count: 12, seed: 2 });
  expect(recovered).toBeGreaterThan(0);
});

test.each([
  ["one I/O error", "a packed repository with a hand edit", 37],
  ["a failed disk", "a packed repository with a hand edit", 61],
  ["a full disk", "an empty folder", 19],
])("%s loses nothing, starting from %s", async (fault, start, stride) => {
  const { steps } = await faults(tempDir(), { fault, start, stride });
  expect(steps).toBeGreaterThan(4);
});
