import { oneLine } from "./text.ts";

export type ErrorCode =
  | "BROKEN_FILE"
  | "BUSY"
  | "CONFLICT"
  | "FAILED"
  | "INVALID"
  | "NOT_A_SOUL"
  | "NOT_FOUND"
  | "NOTICE"
  | "PARKED"
  | "REFLECTION_FAILED"
  | "TOO_LARGE"
  | "UNSUPPORTED";

/** Every error and warning of this package. Match on `code`: messages may change. */
export class SoulError extends Error {
  override readonly name = "SoulError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The merge driver's exit code for a real conflict. Any other failure hands over to git's text merge. */
export const DRIVER_CONFLICT = 3;

export type Warn = (warning: unknown) => void;

export function asSoulError(error: unknown): SoulError {
  return error instanceof SoulError ? error : new SoulError("FAILED", messageOf(error), { cause: error });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as { code?: string } | undefined)?.code ?? "");
}

/** Sends warnings to `onWarning`, or to the console when there is none or it throws. */
export function warnTo(onWarning?: (warning: SoulError) => void): Warn {
  const print = (warning: SoulError): void => console.warn(`git-soul: ${oneLine(warning.message)}`);
  return (cause) => {
    const warning = asSoulError(cause);
    try {
      (onWarning ?? print)(warning);
    } catch {
      print(warning);
    }
  };
}
