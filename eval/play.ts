import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import type { Arm, Setup } from "./arms/arm.ts";
import type { Case } from "./cases.ts";
import { type Call, type Endpoint, startMeter } from "./meter.ts";
import { type Errors, score } from "./score.ts";

export const ARMS = ["git-soul", "rewrite", "mem0"];

export type Result = {
  arm: string;
  case: string;
  errors: Errors;
  unparsable: number;
  proposals: unknown[];
  prompt: string | undefined;
  calls: Call[];
  /** The entries before the first session, then after each one. */
  snapshots: string[][];
};

/** Plays one case's sessions, in order, against a fresh instance of one arm. */
export async function play(
  name: string,
  testCase: Case,
  model: Endpoint,
  embedder: Endpoint,
): Promise<Result> {
  const { open }: { open(setup: Setup): Promise<Arm> } = await import(`./arms/${name}.ts`);
  const dir = await mkdtemp(join(tmpdir(), "git-soul-eval-"));
  const meter = await startMeter(model);
  try {
    const arm = await open({ testCase, meter, embedder, dir });
    const snapshots = [await arm.entries()];
    let unparsable = 0;
    for (const session of testCase.sessions) {
      if (session.date) setClock(session.date);
      if ((await arm.learn(session.messages)).unparsable) unparsable++;
      snapshots.push(await arm.entries());
      console.error(`${name} ${testCase.id} ${session.id}: ${snapshots.at(-1)?.length} entries`);
    }
    const prompt = await arm.prompt?.();
    const proposals = (await arm.proposals?.()) ?? [];
    await arm.close?.();
    const errors = score(testCase, snapshots, prompt);
    return {
      arm: name,
      case: testCase.id,
      errors,
      unparsable,
      proposals,
      prompt,
      calls: meter.calls,
      snapshots,
    };
  } finally {
    mock.timers.reset();
    meter.close();
    await rm(dir, { recursive: true, force: true });
  }
}

/** There is one clock in a process, so a case with dates can't be played beside another. */
function setClock(date: string): void {
  mock.timers.reset();
  mock.timers.enable({ apis: ["Date"], now: new Date(`${date}T12:00`) });
}
