// Every other call and command, on a profile and on one a hundred times its size.
import { join } from "node:path";
import { openSoul, type Soul } from "../dist/index.js";
import { addition, CLI, newDir, newFact, node, soulWith, startSession } from "./fixtures.ts";
import { medians, printTable, ratio, type Task, time } from "./measure.ts";

const [small, large] = [await soulWith(40), await soulWith(4000)];
const file = join(newDir(), "file");

const withEntry = (soul: Soul, run: (text: string) => unknown): Task<string> => ({
  async before() {
    const text = newFact();
    await soul.remember(text);
    return text;
  },
  run,
});
const withProposal = (soul: Soul, run: (id: string) => unknown): Task<string> => ({
  async before() {
    const text = newFact();
    await using reviewed = await openSoul(soul.dir, { review: true });
    const session = reviewed.session({ extract: async () => [addition(text)] });
    session.record([{ role: "user", content: text }]);
    return (await session.end()).proposed[0]?.id as string;
  },
  run,
});
const withExport = (soul: Soul, run: () => unknown): Task<unknown> => ({
  before: () => soul.export(file).then(() => soul.remember(newFact())),
  run,
});
const cli = (soul: Soul, ...args: string[]): string => node([CLI, "-C", soul.dir, ...args]);

const WORK: Record<string, (soul: Soul) => Task<never> | Task<string> | Task<unknown>> = {
  "openSoul() and prompt()": (soul) => async () => (await openSoul(soul.dir)).prompt(),
  "entries()": (soul) => withEntry(soul, () => soul.entries()),
  "remember()": (soul) => () => soul.remember(newFact()),
  "remove()": (soul) => withEntry(soul, async () => soul.remove((await soul.entries()).at(-1)?.id as string)),
  "saveIdentity()": (soul) => () => soul.saveIdentity({ callsign: "Nova", aura: newFact() }),
  "end(), three insights": (soul) => () => startSession(soul, [addition(), addition(), addition()])(),
  "revert()": (soul) => withEntry(soul, (text) => soul.revert(text)),
  "log()": (soul) => () => soul.log({ limit: 20 }),
  "why()": (soul) => withEntry(soul, (text) => soul.why(text)),
  "stale()": (soul) => () => soul.stale(),
  "status()": (soul) => () => soul.status(),
  "proposals()": (soul) => () => soul.proposals(),
  "accept()": (soul) => withProposal(soul, (id) => soul.accept(id)),
  "reject()": (soul) => withProposal(soul, (id) => soul.reject(id)),
  "export()": (soul) => () => soul.export(file),
  "import()": (soul) => withExport(soul, () => soul.import(file)),
  "forget()": (soul) => withEntry(soul, (text) => soul.forget(text)),
  ...Object.fromEntries(
    ["init", "prompt", "status", "log", "review", "prune"].map((command) => [
      `git soul ${command}`,
      (soul: Soul) => () => cli(soul, command),
    ]),
  ),
  "git soul remember": (soul) => () => cli(soul, "remember", newFact()),
  "git soul why": (soul) => withEntry(soul, (text) => cli(soul, "why", text)),
  "git soul revert": (soul) => withEntry(soul, (text) => cli(soul, "revert", text)),
  "git soul export": (soul) => () => cli(soul, "export", file),
  "git soul import": (soul) => withExport(soul, () => cli(soul, "import", file)),
  "git soul timeline": (soul) => () => cli(soul, "timeline", "-o", `${file}.html`),
  "git soul forget": (soul) => withEntry(soul, (text) => cli(soul, "forget", text, "--yes")),
};

const rows: string[][] = [];
for (const [name, task] of Object.entries(WORK)) {
  const times = await medians({ small: task(small), large: task(large) }, 3);
  rows.push([`\`${name}\``, time(times.small), time(times.large), ratio(times.large, times.small)]);
}
printTable(["Work", "2 KB", "200 KB", "Ratio"], rows);
await Promise.all([small.close(), large.close()]);
