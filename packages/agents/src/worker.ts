// The detached process that learns and syncs, so that no client waits for a model or a network.

import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Message, Outcome, Route, Soul } from "@git-soul/core";
import { hasCode, messageOf, tryLock } from "@git-soul/core/internal";
import { throughClient, throughEndpoint } from "./ask.ts";
import { type Client, parseJson } from "./clients/client.ts";
import { CLIENTS } from "./clients/index.ts";
import { type Due, describe, Inbox } from "./inbox.ts";
import { openWithBase } from "./open.ts";
import { onPath } from "./programs.ts";
import { originOf } from "./project.ts";

const TIMEOUT_MS = 5 * 60_000;
const REVIEW = "Some changes wait for your approval. Run `git soul review`.";

/** What one client's conversations came to. */
type Report = { inbox: Inbox; route: Route; outcomes: Outcome[]; warnings: unknown[] };

/** One worker at a time, since a client may end a conversation more than once, and it must cost one reflection. */
export async function work(dir: string, starter: Client): Promise<void> {
  const inbox = new Inbox(dir, starter);
  const take = (): ReturnType<typeof tryLock> => tryLock(fs, join(dir, ".git/soul/worker.lock"));
  let lock = take();
  for (; !lock; lock = take()) await sleep(100);
  try {
    // Other machines' changes come first, so that a reflection sees them.
    await sync(dir, inbox);
    if (await learn(dir, starter)) await sync(dir, inbox);
  } catch (error) {
    inbox.set("failure", messageOf(error));
    inbox.notify([error]);
  } finally {
    lock.release();
  }
}

async function sync(dir: string, inbox: Inbox): Promise<void> {
  if (!originOf(join(dir, ".git"))) return;
  const before = inbox.get("synced");
  // Hooks go by this file's age, and needn't start another worker meanwhile.
  inbox.set("synced", before);
  const warnings: unknown[] = [];
  const soul = await openWithBase(dir, undefined, (warning) => warnings.push(warning));
  const synced = await soul.sync().catch(soul.warn);
  await soul.close();
  if (synced?.conflicts) warnings.push(REVIEW);
  inbox.set("synced", describe(warnings));
  // Someone who is offline needs telling only once.
  if (describe(warnings) !== before) inbox.notify(warnings);
}

/** It takes what is due in every client, since Codex reports an ending a minute after the person has left. */
async function learn(dir: string, starter: Client): Promise<boolean> {
  const endpoint = throughEndpoint(dir);
  const clients = CLIENTS.filter((client) => endpoint || client === starter || onPath(client.program).length);
  const reports = clients.map((client): Report => {
    return {
      inbox: new Inbox(dir, client),
      route: endpoint ?? throughClient(client),
      outcomes: [],
      warnings: [],
    };
  });
  // In the order that they were last spoken in, so that corrections come after what they correct.
  const due = reports
    .flatMap((report) => report.inbox.due().map((conversation) => ({ report, conversation })))
    .sort((a, b) => a.conversation.spokenAt - b.conversation.spokenAt);

  const attempt = async (report: Report, conversation?: Due): Promise<void> => {
    const base = conversation?.base && fs.existsSync(conversation.base) ? conversation.base : undefined;
    const soul = await openWithBase(dir, base, (warning) => report.warnings.push(warning));
    const ending = conversation
      ? handOver(soul, report, conversation)
      : soul.session(sessionOf(report)).end();
    // One unreadable transcript mustn't hold up the others.
    await ending.then((outcome) => report.outcomes.push(outcome), soul.warn);
    await soul.close();
  };
  for (const { report, conversation } of due) await attempt(report, conversation);
  // Each conversation also retries what failed before it. Without one, that takes a session of its own.
  for (const report of reports) {
    const mayHaveFailed = report.inbox.client === starter || report.inbox.get("failure");
    if (mayHaveFailed && !report.outcomes.length) await attempt(report);
  }

  for (const report of reports) file(report);
  return reports.some(({ outcomes }) => outcomes.some(hasChanged));
}

function sessionOf({ route }: Report): Route & { timeoutMs: number } {
  return { ...route, timeoutMs: TIMEOUT_MS };
}

async function handOver(soul: Soul, report: Report, conversation: Due): Promise<Outcome> {
  const { transcript: path, skipsScripted, session, project } = conversation;
  const transcript = await report.inbox.client.read(linesOf(path), { path, skipsScripted });
  const { model, provider, sawToolOutput } = transcript;
  const outcome = await soul
    .session({ ...sessionOf(report), session, project, settings: { model, provider } })
    .end({ messages: exchangesIn(transcript.messages), model, sawToolOutput });
  // After a failed reflection the journal has the turns. After any other failure, it may not.
  if (!outcome.error || hasCode(outcome.error, "REFLECTION_FAILED", "PARKED")) conversation.markJournalled();
  return outcome;
}

/** What the person typed, and the last thing that was said in answer. */
function exchangesIn(messages: Message[]): Message[] {
  return messages
    .filter(({ content }) => content)
    .filter(({ role }, index, all) => role === "user" || all[index + 1]?.role !== role);
}

/** Leaves what `status` and the next start will show. */
function file({ inbox, outcomes, warnings }: Report): void {
  if (outcomes.some(({ learned }) => learned.length)) inbox.set("learned", new Date().toISOString());
  const failure = warnings.findLast((warning) => !hasCode(warning, "NOTICE"));
  if (failure || inbox.get("failure")) inbox.set("failure", failure ? messageOf(failure) : "");
  inbox.notify(outcomes.some(({ proposed }) => proposed.length) ? [...warnings, REVIEW] : warnings);
}

function hasChanged({ learned, proposed, withdrawn }: Outcome): boolean {
  return learned.length + proposed.length + withdrawn.length > 0;
}

/** Streams a transcript. Newer versions of `node:readline` also break at U+2028, which a JSON string may hold. */
async function* linesOf(path: string): AsyncGenerator<object> {
  let partial = "";
  for await (const chunk of fs.createReadStream(path, "utf8")) {
    const lines: string[] = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) yield parseJson(line) ?? {};
  }
  yield parseJson(partial) ?? {};
}
