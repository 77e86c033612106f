import type { ErrorCode } from "@git-soul/core";

export const EXIT = { failed: 1, usage: 2, notFound: 3, conflict: 4, busy: 5 } as const;

const EXIT_CODES: Partial<Record<ErrorCode, number>> = {
  INVALID: EXIT.usage,
  TOO_LARGE: EXIT.usage,
  NOT_FOUND: EXIT.notFound,
  NOT_A_SOUL: EXIT.notFound,
  CONFLICT: EXIT.conflict,
  BUSY: EXIT.busy,
};

/** An error with one of core's codes, made without loading core. */
export function failure(code: ErrorCode, message: string): Error {
  return Object.assign(new Error(message), { code });
}

export function exitCodeOf(error: unknown): number {
  return EXIT_CODES[(error as { code: ErrorCode } | undefined)?.code ?? "FAILED"] ?? EXIT.failed;
}
