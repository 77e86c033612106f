import { createInterface, type Interface } from "node:readline";
import { styleText } from "node:util";
import * as clack from "@clack/prompts";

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

export function printWarning({ message }: { message: string }): void {
  printError(yellow("warning: "), message);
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

function plain(text: string): string {
  return text.replace(/[\t\r\n]+/g, " ").replace(CONTROLS, "�");
}

function render(stream: NodeJS.WriteStream, parts: Part[]): string {
  const hasColour = stream.isTTY && stream.hasColors();
  return parts
    .map((part) => {
      if (typeof part === "string") return plain(part);
      return hasColour ? styleText(part.style, plain(part.text), { stream }) : plain(part.text);
    })
    .join("");
}

// Questions and progress go to stderr, which leaves stdout to data.

const ON_STDERR = { output: process.stderr, withGuide: false };
const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY && process.env.TERM !== "dumb";

/** Asks a question whose default is no. Undefined means that the input ended with no answer. */
export async function confirm(message: string): Promise<boolean | undefined> {
  if (hasTerminal()) return (await clack.confirm({ message, initialValue: false, ...ON_STDERR })) === true;
  const answer = await readAnswer(`${message} [y/N]`);
  return answer === undefined ? undefined : answer === "y" || answer === "yes";
}

/** Asks for one of `choices`. Enter picks the last, which must change nothing. */
export async function choose<Choice extends string>(...choices: Choice[]): Promise<Choice | "quit"> {
  const all = [...choices, "quit" as const];
  if (hasTerminal()) {
    const options = all.map((value: string) => ({ value }));
    const picked = await clack.select({
      message: "Decide",
      options,
      initialValue: choices.at(-1),
      ...ON_STDERR,
    });
    return all.find((choice) => choice === picked) ?? "quit";
  }
  const question = `${all.map((choice) => `[${choice[0]}]${choice.slice(1)}`).join(", ")}?`;
  for (;;) {
    const answer = (await readAnswer(question)) ?? "quit";
    const choice = answer ? all.find((candidate) => candidate.startsWith(answer)) : choices.at(-1);
    if (choice) return choice;
  }
}

/** Lets the person untick some of `options`, and returns the places of the rest. With no terminal, all stay. */
export async function pick(message: string, options: { label: string; hint?: string }[]): Promise<number[]> {
  const all = options.map((_, place) => place);
  if (!hasTerminal()) return all;
  const picked = await clack.multiselect({
    message,
    options: options.map(({ label, hint }, value) => ({
      value,
      label: plain(label),
      hint: hint && plain(hint),
    })),
    initialValues: all,
    required: false,
    ...ON_STDERR,
  });
  return Array.isArray(picked) ? picked : [];
}

/** One reader serves every question, since a pipe delivers all of its answers at once. */
let pipe: { reader: Interface; lines: AsyncIterator<string> } | undefined;

/** Reads a script's answer: one line, in lower case, or undefined at the end of the input. */
async function readAnswer(question: string): Promise<string | undefined> {
  if (!pipe) {
    const reader = createInterface({ input: process.stdin, terminal: false });
    pipe = { reader, lines: reader[Symbol.asyncIterator]() };
  }
  process.stderr.write(`${question} `);
  const { done, value } = await pipe.lines.next();
  if (done || !process.stdin.isTTY) process.stderr.write("\n");
  return done ? undefined : value.trim().toLowerCase();
}

export function stopAsking(): void {
  pipe?.reader.close();
}

export type Progress = { show(label: string): void; hide(): void };

/** A command that is over sooner shows no spinner. */
const SPINNER_DELAY_MS = 250;

/** Shows a spinner while `work` runs. Hide it before printing or asking. */
export async function withProgress<T>(label: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  // The spinner takes over the keyboard, which a pager after a pipe needs for itself.
  if (!hasTerminal() || !process.stdout.isTTY) return work({ show() {}, hide() {} });
  const spinner = clack.spinner({ ...ON_STDERR, onCancel: () => process.exit() });
  // On Ctrl-C it exits with 0, as if the command had worked.
  const interrupted = (): void => {
    process.exitCode = 130;
  };
  let timer: NodeJS.Timeout | undefined;
  const progress: Progress = {
    show(text) {
      label = text;
      spinner.message(label);
      timer ??= setTimeout(() => {
        spinner.start(label);
        process.once("exit", interrupted);
      }, SPINNER_DELAY_MS);
    },
    hide() {
      clearTimeout(timer);
      timer = undefined;
      spinner.clear();
      process.off("exit", interrupted);
    },
  };
  progress.show(label);
  return work(progress).finally(progress.hide);
}
