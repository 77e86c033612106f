import { styleText } from "node:util";

// All output passes through here, so stored text can't move the cursor, recolour or reorder a line.

type Style = "bold" | "dim" | "red" | "green" | "yellow";
export type Part = string | { style: Style; text: string };

export const CONTROLS: RegExp = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

export const bold = (text: string): Part => ({ style: "bold", text });
export const dim = (text: string): Part => ({ style: "dim", text });
export const red = (text: string): Part => ({ style: "red", text });
export const green = (text: string): Part => ({ style: "green", text });
export const yellow = (text: string): Part => ({ style: "yellow", text });

/** Prints one line. */
export function print(...parts: Part[]): void {
  process.stdout.write(`${render(process.stdout, parts)}\n`);
}

export function printError(...parts: Part[]): void {
  process.stderr.write(`${render(process.stderr, parts)}\n`);
}

/** Prints text with its line breaks and tabs. */
export function printDocument(text: string): void {
  const shown = text.replaceAll("\r\n", "\n").replace(CONTROLS, (code) => (/[\n\t]/.test(code) ? code : "�"));
  process.stdout.write(shown.endsWith("\n") ? shown : `${shown}\n`);
}

/** `JSON.stringify` leaves some control characters as they are. */
export function printJson(data: unknown): void {
  const escaped = (code: string): string =>
    code === "\n" ? code : `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(data, undefined, 2).replace(CONTROLS, escaped)}\n`);
}

function render(stream: NodeJS.WriteStream, parts: Part[]): string {
  const plain = (text: string): string => text.replace(/[\t\r\n]+/g, " ").replace(CONTROLS, "�");
  const hasColour = stream.isTTY && stream.hasColors();
  return parts
    .map((part) => {
      if (typeof part === "string") return plain(part);
      return hasColour ? styleText(part.style, plain(part.text), { stream }) : plain(part.text);
    })
    .join("");
}
