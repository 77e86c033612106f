import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Change, type Outcome, openSoul, type Soul } from "../dist/index.js";

export const CLI = join(import.meta.dirname, "../dist/cli.js");

const scratch = mkdtempSync(join(tmpdir(), "git-soul-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

export function newDir(): string {
  return mkdtempSync(join(scratch, "dir-"));
}

let facts = 0;

/** Never the same twice, and about 50 bytes. */
export function newFact(): string {
  return `Keeps the notes for project ${facts++} in folder ${Math.random().toString(36).slice(2, 8)}`;
}

export function profileOf(entries: string[]): string {
  return `## Preferences\n\n${entries.map((text) => `- ${text}\n`).join("")}`;
}

/** A named soul. Forty entries make 2 KB. */
export async function soulWith(entries: number): Promise<Soul> {
  const dir = newDir();
  writeFileSync(join(dir, "SOUL.md"), profileOf(Array.from({ length: entries }, newFact)));
  return openSoul(dir, { spark: { callsign: "Nova", class: "a pair programmer" } });
}

export function addition(text = newFact()): Change {
  return { op: "add", section: "Preferences", text, evidence: text };
}

/** Starts a session whose scripted extractor proposes `changes`, and returns what ends it. */
export function startSession(soul: Soul, changes: Change[]): () => Promise<Outcome> {
  const session = soul.session({ extract: async () => changes });
  const content = changes.map((change) => ("evidence" in change ? change.evidence : "")).join("\n");
  session.record([{ role: "user", content }]);
  return async () => {
    const outcome = await session.end();
    if (outcome.learned.length !== changes.length) throw new Error(JSON.stringify(outcome));
    return outcome;
  };
}

/** Runs Node as a whole process. */
export function node(args: string[], input = ""): string {
  // Extra certificates slow every start of Node, which would flatter each ratio to `node -e 0`.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  return execFileSync(process.execPath, args, { env, input, encoding: "utf8", cwd: import.meta.dirname });
}
