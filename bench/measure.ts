import { setTimeout as sleep } from "node:timers/promises";

/** Only `run` is timed. It is given whatever `before` returns. */
export type Task<T = never> = (() => unknown) | { before(): T | Promise<T>; run(prepared: T): unknown };

/**
 * Median milliseconds for each task. They take turns, `batch` runs at a time, so that noise falls on all alike.
 * The first tenth of the rounds is warm-up.
 */
export async function medians<Name extends string>(
  tasks: Record<Name, Task<unknown>>,
  rounds: number,
  batch = 1,
): Promise<Record<Name, number>> {
  const runs = Object.entries<Task<unknown>>(tasks).map(([name, task]) => ({
    name,
    ...(typeof task === "function" ? { before: () => {}, run: task } : task),
    times: [] as number[],
  }));
  for (let round = -Math.ceil(rounds / 10); round < rounds; round++) {
    for (const { before, run, times } of runs) {
      for (let count = 0; count < batch; count++) {
        const prepared = await before();
        const start = performance.now();
        await run(prepared);
        if (round >= 0) times.push(performance.now() - start);
      }
      // Work left in the background mustn't be charged to the next task.
      await sleep(10);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

export function time(ms: number): string {
  const [value, unit] = ms < 1 ? [ms * 1000, "µs"] : [ms, "ms"];
  return `${value.toLocaleString("en", { maximumFractionDigits: unit === "ms" && value < 100 ? 1 : 0 })} ${unit}`;
}

export function ratio(a: number, b: number): string {
  return `${(a / b).toFixed(a / b < 10 ? 2 : 0)}x`;
}

export function printTable(header: string[], rows: string[][]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${lines.join("\n")}`);
}
