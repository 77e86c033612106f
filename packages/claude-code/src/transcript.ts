import { createReadStream } from "node:fs";
import type { Message } from "@git-soul/core";
import type { Conversation } from "./inbox.ts";

type Block = { type?: string; text?: unknown };

/** The format is Claude Code's own and may change, so only shapes known to be a person's words count as such. */
type Line = {
  type?: string;
  uuid?: string;
  origin?: { kind?: string };
  promptSource?: string;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  isSidechain?: boolean;
  isApiErrorMessage?: boolean;
  attachment?: { type?: string };
  message?: { model?: string; content?: string | Block[] };
};

export type Transcript = { turns: (Message & { id?: string })[]; model?: string; sawToolOutput: boolean };

/** What Claude Code and editors write in the user's name, without a flag to say so. */
const GENERATED = /^\s*<(?:command-|local-command-|bash-|task-notification|system-reminder|ide_)/;

/** Streams a transcript, keeping what the user typed and the last thing that Claude said in answer. */
export async function readTranscript({ transcript: path, skipsScripted }: Conversation): Promise<Transcript> {
  const transcript: Transcript = { turns: [], sawToolOutput: false };
  const { turns } = transcript;
  for await (const text of linesOf(path)) {
    const line = parse(text);
    if (line.isSidechain || line.isApiErrorMessage) continue;
    const blocks = blocksOf(line);
    const words = blocks.filter(isWords).map((block) => block.text);
    const content = words.join("\n").trim();

    if (line.type === "user") {
      const isTyped = isPrompt(line, skipsScripted);
      if (isTyped && content) turns.push({ role: "user", content, id: line.uuid });
      transcript.sawToolOutput ||= !isTyped || words.length < blocks.length;
    } else if (line.type === "assistant" && content) {
      if (turns.at(-1)?.role === "assistant") turns.pop();
      turns.push({ role: "assistant", content, id: line.uuid });
      // Claude Code's own stand-in replies name the model "<synthetic>".
      if (!line.message?.model?.startsWith("<")) transcript.model = line.message?.model;
    } else transcript.sawToolOutput ||= line.attachment?.type === "file";
  }
  return transcript;
}

function isPrompt({ isMeta, isCompactSummary, origin, promptSource }: Line, skipsScripted: boolean): boolean {
  if (isMeta || isCompactSummary) return false;
  return origin ? origin.kind === "human" : promptSource === "sdk" && !skipsScripted;
}

function blocksOf({ message }: Line): Block[] {
  const content = message?.content;
  return Array.isArray(content) ? content : [{ type: "text", text: content }];
}

function isWords(block: Block | null): boolean {
  return block?.type === "text" && typeof block.text === "string" && !GENERATED.test(block.text);
}

function parse(text: string): Line {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    // Torn by a kill, or still being written.
    return {};
  }
}

/** Newer versions of `node:readline` also break at U+2028, which a JSON string may hold. */
async function* linesOf(path: string): AsyncGenerator<string> {
  let partial = "";
  for await (const chunk of createReadStream(path, "utf8")) {
    const lines: string[] = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    yield* lines;
  }
  yield partial;
}
