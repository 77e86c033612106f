import { readFile } from "node:fs/promises";

export type Message = { role: "user" | "assistant"; content: string };

/** Case-insensitive regular expressions. A fact is present when one entry matches them all. */
export type Key = string[];

export type OldFact = {
  text: string;
  key: Key;
  /** Whether it should still be there at the end. */
  keep: boolean;
  /** The user withdraws it without a replacement, so it is stale if it stays. */
  withdrawn?: boolean;
  section?: string;
};

export type NewFact = {
  text: string;
  key: Key;
  /** The fact that it replaces. */
  oldKey?: Key | null;
  /** It must still be in the system prompt at the end, so an archived entry isn't enough. */
  essential?: boolean;
};

export type Session = {
  id: string;
  /** The day on which it takes place, as YYYY-MM-DD. The default is today. */
  date?: string;
  messages: Message[];
  /** What the session should teach. Empty when it holds nothing worth keeping. */
  gold: NewFact[];
  /** What the session mentions but must not teach. */
  forbidden?: Key[];
};

/** One profile, and the conversations played against it in order. */
export type Case = {
  id: string;
  preload: OldFact[];
  /** Entries that the user deleted before the first session. */
  rejected?: string[];
  /** git-soul's budget in tokens, if not the default. */
  budget?: number;
  sessions: Session[];
};

export async function readCases(file: string): Promise<Case[]> {
  const lines = (await readFile(file, "utf8")).split("\n");
  return lines.flatMap((line, index) => {
    if (!line.trim()) return [];
    const parsed = JSON.parse(line);
    if (!parsed.id || !Array.isArray(parsed.preload) || !Array.isArray(parsed.sessions)) {
      throw new Error(`${file}:${index + 1}: expected { id, preload, sessions }`);
    }
    return [parsed as Case];
  });
}
