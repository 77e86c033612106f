import type { Result } from "./play.ts";

/** Providers charge about this many times more for a token of output. */
const OUTPUT_PRICE = 5;

const COLUMNS: Record<string, (result: Result) => number> = {
  Missed: ({ errors }) => errors.missed.length,
  Stale: ({ errors }) => errors.stale.length,
  Junk: ({ errors }) => errors.junk.length,
  Lost: ({ errors }) => errors.lost.length,
  Errors: ({ errors }) => Object.values(errors).flat().length,
  Proposals: ({ proposals }) => proposals.length,
  Unparsable: ({ unparsable }) => unparsable,
  Calls: ({ calls }) => calls.length,
  "Tokens in": ({ calls }) => sum(calls.map((call) => call.inputTokens)),
  "Of them cached": ({ calls }) => sum(calls.map((call) => call.cachedTokens)),
  "Tokens out": ({ calls }) => sum(calls.map((call) => call.outputTokens)),
  Cost: ({ calls }) => sum(calls.map((call) => call.inputTokens + OUTPUT_PRICE * call.outputTokens)),
};

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const row = (cells: unknown[]): string => `| ${cells.join(" | ")} |`;

/** Every error by name, then a Markdown table with each arm's totals. */
export function report(results: Result[]): string {
  const errors = results.flatMap((result) =>
    Object.entries(result.errors).flatMap(([kind, names]) =>
      names.map((name) => `${result.arm} ${result.case} ${kind}: ${name}`),
    ),
  );
  const totals = [...new Set(results.map((result) => result.arm))].map((arm) => {
    const own = results.filter((result) => result.arm === arm);
    return row([arm, ...Object.values(COLUMNS).map((count) => sum(own.map(count)))]);
  });
  const header = ["Arm", ...Object.keys(COLUMNS)];
  return [...errors, "", row(header), row(header.map(() => "---")), ...totals].join("\n");
}
