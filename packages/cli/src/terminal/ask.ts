import { createInterface, type Interface } from "node:readline";

/** One reader serves every question, since a pipe delivers all of its answers at once. */
let input: { reader: Interface; lines: AsyncIterator<string> } | undefined;

/** Returns the answer in lower case, or undefined at the end of the input. */
export async function ask(question: string): Promise<string | undefined> {
  if (!input) {
    const reader = createInterface({ input: process.stdin, terminal: false });
    input = { reader, lines: reader[Symbol.asyncIterator]() };
  }
  process.stderr.write(`${question} `);
  const { done, value } = await input.lines.next();
  if (done || !process.stdin.isTTY) process.stderr.write("\n");
  return done ? undefined : value.trim().toLowerCase();
}

/** Asks until the answer is the start of a choice. Enter picks the last, which must change nothing. */
export async function choose<Choice extends string>(...choices: Choice[]): Promise<Choice | "quit"> {
  const all = [...choices, "quit" as const];
  const question = `${all.map((choice) => `[${choice[0]}]${choice.slice(1)}`).join(", ")}?`;
  for (;;) {
    const answer = (await ask(question)) ?? "quit";
    const choice = answer ? all.find((candidate) => candidate.startsWith(answer)) : choices.at(-1);
    if (choice) return choice;
  }
}

export function stopAsking(): void {
  input?.reader.close();
}
