import { SoulError } from "../util/errors.ts";
import { lineAt } from "../util/text.ts";

export const SPARK = "spark.toml";
export const PROFILE = "SOUL.md";
export type FileName = typeof SPARK | typeof PROFILE;
export const FILES: readonly FileName[] = [SPARK, PROFILE];

export const SIZE_LIMITS: Record<FileName, number> = { "spark.toml": 64 * 1024, "SOUL.md": 4 * 1024 * 1024 };

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function tooLarge(name: string, size: number, limit: number): SoulError {
  const sizes = `${Math.ceil(size / 1024)} KiB, over the limit of ${limit / 1024} KiB`;
  return new SoulError("TOO_LARGE", `${name} is too large: ${sizes}. Shorten it; nothing was changed.`);
}

export function checkSize(name: FileName, size: number): void {
  if (size > SIZE_LIMITS[name]) throw tooLarge(name, size, SIZE_LIMITS[name]);
}

export function brokenFile(name: string, line: number, problem: string): SoulError {
  return new SoulError("BROKEN_FILE", `${name}, line ${line}: ${problem}`);
}

/** Turns one of the two files into text, or throws an error that names the line at fault. */
export function decode(name: FileName, bytes: Buffer): string {
  checkSize(name, bytes.length);
  return decodeText(name, bytes);
}

export function decodeText(name: string, bytes: Buffer): string {
  const notText = (): SoulError => {
    const lossy = bytes.toString();
    return brokenFile(
      name,
      lineAt(lossy, lossy.search(/[\0\uFFFD]/)),
      "this isn't UTF-8 text. Save it as UTF-8.",
    );
  };
  if (bytes.includes(0)) throw notText();
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    throw notText();
  }
  const marker = text.search(/^\uFEFF?(<{7}( |$)|>{7} )/m);
  if (marker >= 0)
    throw brokenFile(name, lineAt(text, marker), "a conflict marker. Keep one side and delete the markers.");
  return text;
}
