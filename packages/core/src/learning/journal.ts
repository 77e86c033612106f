import { randomUUID } from "node:crypto";
import { basename, join } from "node:path";
import { isRefusal, whyUnwritable } from "../gitdir/permissions.ts";
import {
  ifExists,
  list,
  type RepoPaths,
  read,
  readText,
  remove,
  rename,
  stat,
  within,
  writeAtomic,
} from "../util/fs.ts";
import { isAbandoned, type Lock, tryLock } from "../util/lock.ts";
import { isAlive, type Owner, thisProcess } from "../util/owner.ts";
import { digest, tail } from "../util/text.ts";
import {
  addUp,
  type Conversation,
  type Finding,
  formatLine,
  type Header,
  type Line,
  linesIn,
  without,
} from "./conversation.ts";
import { readFormat1, wasSeenByFormat1 } from "./format-1.ts";
import {
  contextBefore,
  LONGEST_REPLY,
  type Message,
  newestStart,
  stepOf,
  type Turn,
  turnsFrom,
} from "./turns.ts";

/** What this process holds of a session that is under way. */
type Open = {
  header: Header;
  /** The hash of the session's id. */
  chat: string;
  file?: { route: string; path: string };
  last: Turn[];
  reply: string;
  bytes: Map<string, number>;
  unwritten: [string, string][];
  /** Why this process can't write the soul at all, as on a read-only disk. Then nothing is kept. */
  refusal?: Error;
};

export type Failure = { date: string; message: string };

const PRIVATE = { file: 0o600, folder: 0o700 };
/** A journal this large is closed, and the session goes on in another. That bounds a reflection's calls and memory. */
const LARGEST_JOURNAL = 256 * 1024;
const LARGEST_MARKS = 1024 * 1024;
/** How long a live journal may go unwritten before another process takes it, by what is known of its owner. */
const SILENCE_MS = { unknown: 30 * 60_000, alive: 24 * 3_600_000 };

/**
 * The conversations that have yet to be learned from, as files under `.git`. A file is ".live" while its
 * session appends to it, ".waiting" until a reflection deletes it, and ".parked" if it keeps failing.
 */
export class Journal {
  readonly #paths: RepoPaths;
  readonly #folder: string;
  readonly #open = new Map<string, Open>();
  #lastTime = 0;

  constructor(paths: RepoPaths) {
    this.#paths = paths;
    this.#folder = join(paths.stateDir, "journal");
  }

  /**
   * Appends a call's newest turn, and returns it. With `isOneChat`, a lone message answers the last reply.
   * With `wholeHistory`, it replaces the chat's first.
   */
  record(
    header: Header,
    messages: Message[],
    { isOneChat, wholeHistory }: { isOneChat: boolean; wholeHistory?: boolean },
  ): Turn[] {
    const start = newestStart(messages);
    const open = this.#opened(header);
    const [previous, reply] = [open.last.at(-1), open.reply];
    const turns =
      start < 0 ? [] : turnsFrom(messages, start, { chat: open.chat, clock: this.#clock, previous });
    const [first, last] = [turns[0], turns.at(-1)];
    if (!first || !last) return [];
    // A retry, or the next step of a tool loop. Repeats that lie further apart are found when reflecting.
    const isRepeat = previous && stepOf(previous) === stepOf(last);
    if (last.via === "call") open.reply = "";
    if (isRepeat) return open.last;

    if (wholeHistory) for (const turn of turns) turn.replaces = true;
    else if (isOneChat && start === 0) first.follows = reply;
    open.last = turns;
    this.#append(open, { turns, context: previous ? undefined : contextBefore(messages, start), reply: "" });
    return turns;
  }

  /** Appends a whole chat. */
  recordHistory(header: Header, messages: Message[]): void {
    const known = this.#open.get(header.session)?.header;
    // A handover makes no call, so it has the settings of the calls before it.
    const open = this.#opened({ ...(known?.provider === header.provider && known), ...definedIn(header) });
    const history = turnsFrom(messages, 0, { chat: open.chat, clock: this.#clock }).map((turn) => ({
      ...turn,
      via: "history" as const,
    }));
    const last = messages.at(-1);
    open.reply = last?.role === "assistant" ? tail(last.content, LONGEST_REPLY) : "";
    const isSeen = wasSeenByFormat1(this.#paths, header.session);
    this.#append(open, { history: history.filter((turn) => !isSeen(turn)) });
  }

  /** Held until the session ends, so that a call costs one write and not two. */
  recordReply(session: string, text: string, sawToolOutput?: boolean): void {
    const open = this.#open.get(session);
    if (!open) return;
    if (text) open.reply = tail(open.reply ? `${open.reply}\n${text}` : text, LONGEST_REPLY);
    if (sawToolOutput) open.header = { ...open.header, sawToolOutput };
  }

  recordSaved(session: string, saved: Finding[]): void {
    const open = this.#open.get(session);
    if (open) this.#append(open, { saved });
  }

  /** What a session has journalled so far. */
  live(session: string): Conversation[] {
    return this.#list("live", digest(session)).map((path) => this.read(path));
  }

  /** Ends a session's live journals, whichever process wrote them. */
  seal(session: string): void {
    this.#flush(session);
    for (const path of this.#list("live", digest(session))) this.#sealFile(path);
    const refusal = this.#open.get(session)?.refusal;
    this.#open.delete(session);
    if (refusal) throw refusal;
  }

  /** Oldest first. Journals whose process has died count too. */
  waiting(): string[] {
    const { fs } = this.#paths;
    const ours = new Set([...this.#open.values()].flatMap(({ bytes }) => [...bytes.keys()]));
    for (const path of this.#list("live")) if (!ours.has(path) && this.#isOrphan(path)) this.#sealFile(path);
    // What a killed process leaves beside a journal that has since gone.
    const names = new Set(list(fs, this.#folder));
    for (const name of names) {
      const [stray, journal] = [join(this.#folder, name), /^.*\.waiting(?=\.)/.exec(name)?.[0]];
      if (!journal || names.has(journal)) continue;
      if (name.endsWith(".next") || isAbandoned(fs, stray)) remove(fs, stray);
    }
    return this.#list("waiting");
  }

  waitingOf(session: string | undefined): string[] {
    const name = session && `-${digest(session)}-`;
    return name ? this.#list("waiting").filter((path) => basename(path).includes(name)) : [];
  }

  has(path: string): boolean {
    return stat(this.#paths.fs, path) !== undefined;
  }

  /** Keeps other processes from reflecting on it too. */
  claim(path: string): Lock | undefined {
    return tryLock(this.#paths.fs, `${path}.lock`);
  }

  read(path: string): Conversation {
    const bytes = read(this.#paths.fs, path);
    return addUp(linesIn(bytes)) ?? readFormat1(this.#paths, path, linesIn(bytes));
  }

  /** Changes when the file does: `forget` erases text from a journal even while a model is reading it. */
  version(path: string): string {
    return digest(readText(this.#paths.fs, path));
  }

  write(path: string, conversation: Conversation): void {
    const line = formatLine({ ...conversation, format: 2, owner: thisProcess() });
    writeAtomic(this.#paths.fs, path, line, { mode: PRIVATE.file });
  }

  delete(path: string): void {
    remove(this.#paths.fs, path);
  }

  /** Counts a failure. At `most` it parks the journal, and returns its new path. */
  strike(path: string, most: number): string | undefined {
    if (!this.has(path)) return undefined;
    const conversation = this.read(path);
    const strikes = (conversation.strikes ?? 0) + 1;
    this.write(path, { ...conversation, strikes: strikes % most });
    if (strikes < most) return undefined;
    const parked = path.replace(/waiting$/, "parked");
    rename(this.#paths.fs, path, parked);
    return parked;
  }

  /** Puts the parked conversations back in line, and returns how many more can now be learned from. */
  retry({ anyProvider }: { anyProvider?: boolean }): number {
    const paths = [...(anyProvider ? this.#list("waiting") : []), ...this.#list("parked")];
    for (const path of paths) {
      if (anyProvider) this.write(path, { ...this.read(path), provider: "any" });
      rename(this.#paths.fs, path, path.replace(/parked$/, "waiting"));
    }
    return paths.length;
  }

  /** The lines that say which turns this machine has learned from. */
  marks(): string[] {
    return readText(this.#paths.fs, join(this.#paths.stateDir, "marks")).split("\n");
  }

  addMarks(lines: string[]): void {
    const { fs, stateDir } = this.#paths;
    const path = join(stateDir, "marks");
    if (!lines.length) return;
    if ((stat(fs, path)?.size ?? 0) > LARGEST_MARKS) {
      const old = this.marks();
      writeAtomic(fs, path, old.slice(old.length / 2).join("\n"), { mode: PRIVATE.file });
    }
    fs.appendFileSync(path, `\n${lines.join("\n")}`, { mode: PRIVATE.file });
  }

  /** When each entry, by id, was last said again without changing anything. That makes no commit. */
  repeats(): Map<string, number> {
    const repeats = this.marks()
      .filter((line) => line.startsWith("said "))
      .map((line) => line.split(" "));
    return new Map(repeats.map(([, id = "", at]) => [id, Number(at)]));
  }

  addRepeats(repeats: Map<string, number>): void {
    const known = this.repeats();
    this.addMarks([...repeats].flatMap(([id, at]) => (at > (known.get(id) ?? 0) ? `said ${id} ${at}` : [])));
  }

  /** Notes a chat in which an unnamed agent met its user, and learned nothing. */
  countGreeting(): void {
    if (this.greetings() < 10) this.#paths.fs.appendFileSync(join(this.#paths.stateDir, "greetings"), "\n");
  }

  greetings(): number {
    return stat(this.#paths.fs, join(this.#paths.stateDir, "greetings"))?.size ?? 0;
  }

  status(): { waiting: number; waitingFor: string[]; parked: string[]; lastFailure?: Failure } {
    const waiting = this.#list("waiting");
    const [date, message] = readText(this.#paths.fs, this.#failurePath).split("\n");
    return {
      waiting: this.#list("live").length + waiting.length,
      waitingFor: [...new Set(waiting.flatMap((path) => this.read(path).provider ?? []))],
      parked: this.#list("parked"),
      lastFailure: date && message ? { date, message } : undefined,
    };
  }

  noteFailure(message: string | undefined): void {
    const { fs } = this.#paths;
    if (message)
      fs.writeFileSync(this.#failurePath, `${new Date().toISOString()}\n${message}\n`, {
        mode: PRIVATE.file,
      });
    else if (stat(fs, this.#failurePath)) remove(fs, this.#failurePath);
  }

  /** All the words that the journals hold, for `forget` to search. */
  texts(): string[] {
    const texts = [this.status().lastFailure?.message ?? ""];
    const note = (text: string): boolean => texts.push(text) < 0;
    for (const path of this.#everyFile()) without(this.read(path), note);
    return texts.filter(Boolean);
  }

  erase(reveals: (text: string) => boolean): void {
    for (const path of this.#everyFile()) {
      const conversation = this.read(path);
      const rest = without(conversation, reveals);
      // Reading leaves out torn lines and replaced turns, so the raw file is searched too.
      const isChanged = JSON.stringify(rest) !== JSON.stringify(conversation);
      if (isChanged || reveals(readText(this.#paths.fs, path).replaceAll("\\n", " "))) this.write(path, rest);
    }
    for (const open of this.#open.values()) if (reveals(open.reply)) open.reply = "";
    for (const path of this.#list("next")) remove(this.#paths.fs, path);
    if (reveals(this.status().lastFailure?.message ?? "")) this.noteFailure(undefined);
  }

  get #failurePath(): string {
    return join(this.#paths.stateDir, "last-failure");
  }

  #everyFile(): string[] {
    for (const session of this.#open.keys()) this.#flush(session);
    return ["live", "waiting", "parked"].flatMap((state) => this.#list(state));
  }

  #list(state: string, prefix = ""): string[] {
    return list(this.#paths.fs, this.#folder)
      .filter((name) => name.startsWith(prefix) && name.endsWith(`.${state}`))
      .sort()
      .map((name) => join(this.#folder, name));
  }

  #opened(header: Header): Open {
    const open: Open = this.#open.get(header.session) ?? {
      header,
      chat: digest(header.session),
      last: [],
      reply: "",
      bytes: new Map(),
      unwritten: [],
    };
    this.#open.set(header.session, open);
    open.header = open.header.sawToolOutput ? { ...header, sawToolOutput: true } : header;
    return open;
  }

  /** Never gives the same time twice, so that turns have an order, unless the system's clock was set back. */
  readonly #clock = (): number => {
    const now = Date.now();
    this.#lastTime = now > this.#lastTime || this.#lastTime - now > 60_000 ? now : this.#lastTime + 1;
    return this.#lastTime;
  };

  #flush(session: string): void {
    const open = this.#open.get(session);
    if (open?.bytes.size && (open.reply || open.header.sawToolOutput))
      this.#append(open, { reply: open.reply });
    else if (open) this.#writeOut(open);
  }

  /** Turns that are bound for different providers, or under different settings, never share a file. */
  #append(open: Open, part: Omit<Line, "format">): void {
    const { provider, settings } = open.header;
    const route = JSON.stringify([provider, settings]);
    if (open.file?.route !== route)
      open.file = { route, path: `${this.#folder}/${open.chat}-${digest(route)}.live` };
    open.unwritten.push([
      open.file.path,
      formatLine({ format: 2, owner: thisProcess(), ...open.header, ...part }),
    ]);
    this.#writeOut(open, Boolean(part.turns));
  }

  /** A line that can't be written stays in memory for the next try. */
  #writeOut(open: Open, mayRotate = false): void {
    const { fs } = this.#paths;
    const { unwritten, bytes } = open;
    if (open.refusal) unwritten.length = 0;
    for (let next = unwritten[0]; next; next = unwritten[0]) {
      const [path, line] = next;
      if (mayRotate && (bytes.get(path) ?? 0) > LARGEST_JOURNAL) {
        this.#sealFile(path);
        bytes.delete(path);
      }
      try {
        within(fs, this.#folder, () => fs.appendFileSync(path, line, { mode: PRIVATE.file }), PRIVATE.folder);
      } catch (error) {
        if (isRefusal(error)) open.refusal = whyUnwritable(this.#paths);
        throw open.refusal ?? error;
      }
      bytes.set(path, (bytes.get(path) ?? 0) + line.length);
      unwritten.shift();
    }
  }

  #sealFile(path: string): void {
    const { fs } = this.#paths;
    const written = Math.round(stat(fs, path)?.mtimeMs ?? 0);
    const order = this.#clock().toString(36) + randomUUID().slice(0, 4);
    const name = `${written}-${order}-${basename(path, ".live")}.waiting`;
    ifExists(() => rename(fs, path, join(this.#folder, name)));
  }

  #isOrphan(path: string): boolean {
    const { fs } = this.#paths;
    let owner: Owner | undefined;
    for (const line of linesIn(read(fs, path))) owner = line.owner;
    const alive = isAlive(owner);
    const silence = Date.now() - (stat(fs, path)?.mtimeMs ?? Date.now());
    return alive === false || silence > (alive ? SILENCE_MS.alive : SILENCE_MS.unknown);
  }
}

function definedIn(header: Header): Header {
  return Object.fromEntries(Object.entries(header).filter(([, value]) => value !== undefined)) as Header;
}
