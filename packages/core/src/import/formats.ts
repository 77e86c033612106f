// What other tools keep, and where. Each reader turns one format into memories, and says what it passed over.

import { basename, dirname, extname, join, parse, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import * as v from "valibot";
import { decodeText, SIZE_LIMITS, tooLarge } from "../documents/files.ts";
import { ARCHIVE, DEFAULT_SECTION, standardSection } from "../documents/sections.ts";
import type { Spark } from "../documents/spark.ts";
import { messageOf, SoulError } from "../util/errors.ts";
import { type Fs, list, stat } from "../util/fs.ts";
import { redact } from "../util/secrets.ts";
import { oneLine } from "../util/text.ts";
import { type Note, readNotes, splitFrontMatter } from "./notes.ts";

export type Memory = {
  text: string;
  section: string;
  /** The project that the source itself names. `false` marks what holds everywhere, wherever it was kept. */
  project?: string | false;
  /** Goes straight to the Archive. */
  isOld?: boolean;
  month?: string;
  cues?: string[];
  /** Why it can't be imported, if it can't. */
  problem?: string;
};

export type Source = {
  format: string;
  memories: Memory[];
  spark?: Spark;
  /** The folder in which these memories applied. Null if there was one, but it can't be found. */
  folder?: string | null;
};

export const ACCEPTED = `These are accepted: a git-soul export, a spark.toml, CLAUDE.md or AGENTS.md, an OpenClaw or Hermes workspace, Claude Code's memory folder, mem0's JSON, and a .txt or .md list with one memory on each line.`;

const ABOUT = "About the User";
const INSTRUCTIONS =
  /^(?:claude|agents?|gemini)(?:\.local|\.override)?\.md$|^\.\w+rules$|^copilot-instructions\.md$/i;
const WORKSPACE = /^(?:identity|soul|user|memory)\.md$/i;
const DAILY_NOTE = /^(\d{4}-\d\d)-\d\d/;
const DATE_PREFIX = /^\[(\d{4}-\d\d)-\d\d\][.:]? (?:[-–—] )?/;
const PREFERENCE = /\b(?:prefers?|(?:dis)?likes?|wants?|always|never|avoids?)\b/i;
/** A longer memory file is a document, and is read a paragraph at a time. */
const LONGEST_FACT = 1000;

const MaybeText = v.fallback(v.optional(v.string()), undefined);
const Mem0Memory = v.object({
  memory: v.nullish(v.string()),
  ...v.entriesFromList(
    ["userId", "user_id", "createdAt", "created_at", "updatedAt", "updated_at"],
    MaybeText,
  ),
});
const Mem0Page = v.object({ results: v.array(Mem0Memory), next: MaybeText });

/** Reads a file's `bytes`, or else a folder. Undefined if it is in none of the formats. */
export function readSource(fs: Fs, given: string, bytes?: Buffer): Source | undefined {
  const path = resolve(given);
  const files = new Files(fs);
  if (!bytes) return readFolder(files, path);
  const name = basename(path);
  if (INSTRUCTIONS.test(name)) return readInstructions(files, [path]);
  const isJson = /\.json$/i.test(name) || /^\s*(?:```json\s*)?(?:\{\s*"|\[\s*[{"])/.test(bytes.toString());
  if (isJson) return readJson(decodeText(given, bytes), given);
  // `.env` has no extension either, and its lines are no memories.
  if (name.startsWith(".")) return undefined;
  if (!/^(?:\.md|\.markdown|\.txt|)$/i.test(extname(name))) return undefined;

  const text = files.read(path, bytes);
  if (claudeMemory(text)) return readClaudeMemory(files, dirname(path), [path]);
  // Claude Code's MEMORY.md is only an index of the files beside it.
  if (/^memory\.md$/i.test(name) && isClaudeMemory(files, dirname(path)))
    return readFolder(files, dirname(path));
  if (WORKSPACE.test(name)) return readWorkspace(files, [path]);
  const memories = isHermes(text) ? readHermes(text) : readNotes(text, { byLine: true });
  return { format: "a list", memories: memories.map((note) => toMemory(note)) };
}

/** Reads text files, up to a limit for all of them together. */
class Files {
  readonly fs: Fs;
  readonly #texts = new Map<string, string>();
  #size = 0;

  constructor(fs: Fs) {
    this.fs = fs;
  }

  markdownIn(folder: string): string[] {
    const names = stat(this.fs, folder)?.isDirectory() ? list(this.fs, folder) : [];
    const paths = names.filter((name) => /^[^.].*\.md$/i.test(name)).map((name) => join(folder, name));
    return paths.sort().filter((path) => stat(this.fs, path)?.isFile());
  }

  /** Secrets go first, because one that spans lines can't be recognised once the lines are apart. */
  read(path: string, bytes?: Buffer): string {
    const known = this.#texts.get(path);
    if (known !== undefined) return known;
    this.#size += stat(this.fs, path)?.size ?? 0;
    if (this.#size > SIZE_LIMITS["SOUL.md"]) throw tooLarge("The import", this.#size, SIZE_LIMITS["SOUL.md"]);
    const text = redact(plain(decodeText(path, bytes ?? this.fs.readFileSync(path))));
    this.#texts.set(path, text);
    return text;
  }
}

/** Without what an editor, a web page or a terminal added to the text. */
function plain(text: string): string {
  const visible = stripVTControlCharacters(text).replace(/[\uFEFF\u200B]/g, "");
  return visible.replace(/\r\n?/g, "\n").replaceAll("\u00A0", " ");
}

function readFolder(files: Files, folder: string): Source | undefined {
  const top = files.markdownIn(folder);
  const named = (pattern: RegExp, paths = top): string[] =>
    paths.filter((path) => pattern.test(basename(path)));
  const inner = join(folder, "memory");
  if (!named(/^(?:soul|identity)\.md$/i).length) {
    for (const candidate of [folder, inner]) {
      if (isClaudeMemory(files, candidate))
        return readClaudeMemory(files, candidate, files.markdownIn(candidate));
    }
  }

  const kept = named(WORKSPACE, [...top, ...files.markdownIn(join(folder, "memories"))]);
  if (!kept.length) {
    if (named(INSTRUCTIONS).length) return readInstructions(files, named(INSTRUCTIONS));
    return list(files.fs, folder).includes("workspace")
      ? readFolder(files, join(folder, "workspace"))
      : undefined;
  }
  // What comes first is the last to be archived, so who the two are goes ahead of the notes.
  const notes = named(/^memory\.md$/i, kept);
  const inOrder = [...kept.filter((path) => !notes.includes(path)), ...notes];
  const workspace = readWorkspace(files, [...inOrder, ...files.markdownIn(inner)]);
  // The rest tells the agent how to work that tool, or is about other people.
  const others = [...top.filter((path) => !kept.includes(path)), join(folder, "users")];
  for (const path of others.filter((other) => stat(files.fs, other)))
    workspace.memories.push({
      text: basename(path),
      section: "",
      problem: "not read, unless you import it by name",
    });
  return workspace;
}

function readInstructions(files: Files, paths: string[]): Source {
  const notes = paths.flatMap((path) => readNotes(files.read(path)));
  const memories = notes.map((note) => toMemory(note, "Workflow Patterns"));
  const format = paths.map((path) => basename(path)).join(" and ");
  return { format, memories, folder: dirname(paths[0] as string) };
}

/** OpenClaw and Hermes give their files the same names. */
function readWorkspace(files: Files, paths: string[]): Source {
  const source: Source = { format: "an OpenClaw or Hermes workspace", memories: [] };
  source.memories = paths.flatMap((path) => {
    const [name, text] = [parse(path).name.toLowerCase(), files.read(path)];
    const notes = isHermes(text) ? readHermes(text) : readNotes(text);
    if (name === "soul") return notes.map((note) => toMemory(note, DEFAULT_SECTION));
    if (name === "user") return readUser(notes);
    if (name === "memory") return notes.map((note) => toMemory(note, "Notes"));
    if (name === "identity") {
      const { spark, rest } = readIdentity(notes);
      source.spark = spark;
      return rest.map((note) => toMemory(note, "Identity"));
    }
    const [day, month] = DAILY_NOTE.exec(name) ?? [];
    const dated = notes.map((note) => ({ ...note, context: day ? [day, ...note.context] : note.context }));
    return dated.map((note) => ({ ...toMemory(note, "Notes"), isOld: true, month }));
  });
  return source;
}

function isHermes(text: string): boolean {
  return /^[ \t]*§[ \t]*$/m.test(text);
}

function readHermes(text: string): Note[] {
  return text.split(/^[ \t]*§[ \t]*$/m).flatMap(asOneNote);
}

function asOneNote(markdown: string): Note[] {
  const notes = readNotes(markdown);
  const sound = notes.filter(({ problem }) => !problem);
  if (!sound[0] || markdown.length > LONGEST_FACT) return notes;
  const whole = { ...sound[0], context: [], text: sound.map(fullText).join(" ") };
  return [whole, ...notes.filter(({ problem }) => problem)];
}

/** OpenClaw's USER.md opens with advice on how to fill it in, and then marks each directive with its status. */
function readUser(notes: Note[]): Memory[] {
  const first = notes.findIndex(({ fields, outline }) => fields.status && outline.section === "Directives");
  return notes.map((note, index) => {
    const isTemplate =
      (index < first && note.outline.headings.length < 2) || note.fields.observed === "YYYY-MM-DD";
    return toMemory(isTemplate ? { ...note, problem: "part of the template" } : note);
  });
}

function readIdentity(notes: Note[]): { spark?: Spark; rest: Note[] } {
  const labelled = (labels: string): [Note, string] | [] => {
    for (const note of notes.filter(({ problem }) => !problem)) {
      const text = fullText(note).replace(/\*\*|__/g, "");
      const value = new RegExp(`(?:^|: )(?:${labels}) ?[:：] ?(.{1,200})$`, "i").exec(text)?.[1];
      if (value) return [note, value];
    }
    return [];
  };
  const [name, role, vibe] = [labelled("name"), labelled("creature|role"), labelled("vibe")];
  if (!name[1]) return { rest: notes };
  const rest = notes.filter((note) => ![name, role, vibe].some(([used]) => used === note));
  return { spark: { callsign: name[1], class: role[1], aura: vibe[1] }, rest };
}

function claudeMemory(text: string): { type: string; name: string } | undefined {
  const { frontMatter } = splitFrontMatter(text);
  const type = /\btype: +["']?(user|feedback|project|reference)\b/.exec(frontMatter)?.[1];
  return type ? { type, name: /^name: +["']?([^"'\n]*)/m.exec(frontMatter)?.[1] ?? "" } : undefined;
}

function isClaudeMemory(files: Files, folder: string): boolean {
  const isInPlace = basename(folder) === "memory" && basename(dirname(dirname(folder))) === "projects";
  const paths = files.markdownIn(folder);
  const hasIndex = paths.some((path) => basename(path) === "MEMORY.md");
  if (isInPlace) return paths.length > 0;
  return (hasIndex || basename(folder) === "memory") && paths.some((path) => claudeMemory(files.read(path)));
}

function readClaudeMemory(files: Files, folder: string, paths: string[]): Source {
  const memories = paths.flatMap((path): Memory[] => {
    const text = files.read(path).replace(/\[\[([^[\]\n]+)\]\]/g, "$1");
    const { type, name = "" } = claudeMemory(text) ?? {};
    const notes = type ? asOneNote(splitFrontMatter(text).body) : readNotes(text);
    const section = type === "feedback" ? DEFAULT_SECTION : "Notes";
    return notes
      .filter((note) => type || !/^\[[^\]]*\]\([^)]*\.md\)/.test(note.text))
      .map((note) => ({
        ...toMemory(note, type === "user" ? ABOUT : section),
        ...(type === "user" && { project: false as const }),
        cues: name.split(/[-_ ]/),
      }));
  });
  const [, dashed] = /[\\/]projects[\\/]([^\\/]+)[\\/]memory$/.exec(folder) ?? [];
  const origin = dashed ? findDashed(files.fs, dashed, parse(folder).root) : undefined;
  return { format: "Claude Code's memory", memories, folder: origin ?? null };
}

/** Claude Code names a project by its path, with a dash for each sign. Only the disk can tell which were slashes. */
function findDashed(fs: Fs, dashed: string, folder: string): string | undefined {
  const own = folder.replace(/[^a-z0-9]/gi, "-");
  if (own === dashed) return folder;
  if (!dashed.startsWith(own) || !stat(fs, folder)?.isDirectory()) return undefined;
  for (const name of list(fs, folder)) {
    const found = findDashed(fs, dashed, join(folder, name));
    if (found) return found;
  }
  return undefined;
}

function readJson(text: string, path: string): Source | undefined {
  const json = parseJson(text, path);
  const fromText = (line: string): Memory => ({ text: plain(line), section: sectionFor(line) });
  if (v.is(v.array(v.string()), json)) return { format: "a list", memories: json.map(fromText) };
  const page = v.safeParse(Mem0Page, Array.isArray(json) ? { results: json } : json);
  if (!page.success || !page.output.results.some(({ memory }) => memory)) return undefined;

  const { results, next } = page.output;
  const people = new Set(results.flatMap((result) => (result.userId ?? result.user_id)?.normalize() ?? []));
  if (people.size > 1) {
    const fix = "A soul is one person's, so save one user's memories at a time.";
    throw new SoulError("INVALID", `${path} has the memories of ${people.size} users. ${fix}`);
  }
  const dateOf = (result: (typeof results)[number]): string =>
    result.updatedAt ?? result.updated_at ?? result.createdAt ?? result.created_at ?? "";
  // What comes first is the last to be archived.
  const newestFirst = results.toSorted((a, b) => dateOf(b).localeCompare(dateOf(a)));
  const memories = newestFirst.map(
    (result): Memory => ({ ...fromText(result.memory ?? ""), month: DAILY_NOTE.exec(dateOf(result))?.[1] }),
  );
  if (next) memories.push({ text: "The next page of results", section: "", problem: "not in this file" });
  return { format: "mem0's memories", memories };
}

function parseJson(text: string, path: string): unknown {
  try {
    // A chat assistant hands over JSON inside a fence.
    return JSON.parse(text.trim().replace(/^```\w*|```$/g, ""));
  } catch (error) {
    throw new SoulError(
      "BROKEN_FILE",
      `Can't import ${path}: it isn't valid JSON. ${oneLine(messageOf(error))}`,
    );
  }
}

/** `section` is for notes whose headings don't name one. Without it, their words decide. */
function toMemory(note: Note, section?: string): Memory {
  const { outline, fields } = note;
  const [, month = DAILY_NOTE.exec(fields.observed ?? "")?.[1]] = DATE_PREFIX.exec(note.text) ?? [];
  const text = fullText({ ...note, text: note.text.replace(DATE_PREFIX, "") });
  const isStyle = /^(?:vibe|tone|voice|personality)$/i.test(outline.section);
  const named = isStyle ? "Communication Style" : standardSection(outline.section);
  return {
    text,
    section: outline.isBoundary ? "Boundaries" : (named ?? section ?? sectionFor(text)),
    project: fields.project || outline.project,
    isOld: outline.section === ARCHIVE,
    month,
    cues: (fields.trigger ?? fields.cues)?.split(","),
    problem: /^superseded/i.test(fields.status ?? "") ? "superseded" : note.problem,
  };
}

function fullText({ context, text }: Note): string {
  return [...context, text].join(": ");
}

function sectionFor(text: string): string {
  return PREFERENCE.test(text) ? DEFAULT_SECTION : ABOUT;
}
