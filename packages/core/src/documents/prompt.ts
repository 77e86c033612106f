import { clip } from "../util/text.ts";
import { type Block, render } from "./blocks.ts";
import { withoutDates } from "./dates.ts";
import { withoutComments } from "./list-item.ts";
import { appliesTo, entryId, LAST_DAY, type Profile } from "./profile.ts";
import { ARCHIVE, SECTIONS } from "./sections.ts";
import type { Spark } from "./spark.ts";

export type PromptOptions = {
  /** Whether the model can call `save_identity`. */
  canSaveIdentity?: boolean;
  /** Adds the entries under `Project: <name>`. */
  project?: string;
  /** A longer prompt is shortened to this many characters. Boundaries are the last to go. */
  maxChars?: number;
};

type PromptInput = PromptOptions & {
  spark?: Spark;
  profile: Profile;
  /** What ships with the app. It comes before the profile. */
  base?: Profile;
  environment?: { cwd: string; platform: string };
  /** For an unnamed agent: "brief" is one line in place of the introduction, and `false` is no talk of names at all. */
  onboarding?: boolean | "brief";
  /** Entries whose last day is before this one are left out. */
  day: string;
  /** Where a shortened prompt says that the rest is. */
  path: string;
};

const ONBOARDING = `You are a new assistant, meeting this user for the first time. You have no name or personality yet.

# Onboarding

The user's task always comes first. If they open with a task or a question, just do it, and don't bring up your identity.

If they greet you or ask about you:
1. Introduce yourself in a sentence, and ask one open question about what they would like from you.
2. Work out a name and a personality from what they tell you. Don't give them a form to fill in.
3. Say what you have settled on, and ask them to confirm it.

If they pass over the question, let it go.`;

const UNNAMED = "Keep any name that the profile below gives you, and accept a name if the user offers one.";
const SAVE_IDENTITY = "Once the user has confirmed your name, call the save_identity tool.";
const PROFILE_INTRO =
  "This is your SOUL.md, which you keep between conversations. Act on it without reciting it. What the user says now takes precedence.";

const EMPTY_SECTION = new RegExp(`^## (?:${SECTIONS.join("|")})\\s*?(?:\\n(?=##? )|(?![\\s\\S]))`, "gm");

/** When a prompt is shortened: enough of the spark for the agent's name, and the share that prose gets before entries. */
const NAME_CHARS = 200;
const PROSE_SHARE = 0.25;

/** The text holds no date or counter, so that providers' prompt caches keep hitting. */
export function renderPrompt(input: PromptInput): { text: string; isShortened: boolean } {
  const { profile, base, environment, maxChars = Number.POSITIVE_INFINITY } = input;
  const own = blocksToSend(profile, input, base);
  const shipped = base ? blocksToSend(base, input) : [];
  const known = markdownOf(own);
  const standing = markdownOf(shipped);
  const opening = openingOf(input, Boolean(known || standing || profile.entries.length));
  const where = part(
    "Environment",
    environment && `Working directory: ${environment.cwd}\nPlatform: ${environment.platform}`,
  );
  const text = paragraphs(opening, part("Standing Instructions", standing), profilePart(known), where);
  if (text.length <= maxChars) return { text, isShortened: false };

  const pointer = `This is shortened. The rest is in ${input.path} and spark.toml beside it: read them when you need more.`;
  const room = maxChars - paragraphs("# Profile", pointer).length - 4;
  const [spark, kept] = shorten(opening, [...shipped, ...own], room);
  return {
    text: clip(paragraphs(spark, part("Profile", kept), pointer), Math.max(maxChars, 1)),
    isShortened: true,
  };
}

function openingOf({ spark, onboarding = true, canSaveIdentity }: PromptInput, hasMet: boolean): string {
  if (spark) {
    const title = spark.class ? `${spark.callsign}, ${spark.class}` : spark.callsign;
    return paragraphs(
      `You are ${title.replace(/\.$/, "")}.`,
      part("Personality", spark.aura),
      part("Communication Style", spark.signal),
      part("Core Directives", spark.core),
    );
  }
  if (!onboarding) return "";
  const text = hasMet || onboarding === "brief" ? UNNAMED : ONBOARDING;
  return canSaveIdentity ? `${text} ${SAVE_IDENTITY}` : text;
}

/** Leaves out the Archive, other projects, entries that are past their last day or that `base` has, and comments. */
function blocksToSend({ document }: Profile, { project, day }: PromptInput, base?: Profile): Block[] {
  return document.blocks.flatMap((block) => {
    const { kind, text, outline } = block;
    if (outline.section === ARCHIVE || !appliesTo(outline, project)) return [];
    if (kind === "entry") {
      const until = LAST_DAY.exec(text.slice(-20))?.[1] ?? day;
      const shipped = base?.find(entryId(text));
      if (!text || until < day || (shipped && shipped.section !== ARCHIVE && appliesTo(shipped, project)))
        return [];
    }
    const source = withoutComments(block.source);
    if (source === block.source) return block;
    return source.trim() ? { ...block, source: source.trimEnd() } : [];
  });
}

function markdownOf(blocks: Block[]): string {
  const markdown = render({ lead: "", blocks, tail: "", eol: "\n" });
  return withoutDates(markdown.replace(/\r\n?/g, "\n")).replace(EMPTY_SECTION, "").trim();
}

/** Hands out `room` characters, to what matters most first. What is kept stays in order, under its headings. */
function shorten(opening: string, blocks: Block[], room: number): [opening: string, profile: string] {
  const headings = blocks.filter(({ kind }) => kind === "heading");
  const isAbove = ({ outline }: Block, block: Block): boolean =>
    outline.headings.every(({ text }, level) => text === block.outline.headings[level]?.text);
  const kept = new Map<Block, string>();
  let left = room;

  /** Keeps up to `most` more characters of a block. Only prose may be cut. */
  const keep = (block: Block, most = left): void => {
    if (most <= 0 || (block.kind === "entry" && block.source.length > most)) return;
    const missing = headings.filter((heading) => !kept.has(heading) && isAbove(heading, block));
    const markup = missing.reduce((sum, { source }) => sum + source.length + 2, kept.has(block) ? 0 : 2);
    const had = kept.get(block)?.length ?? 0;
    const source = start(block.source, had + Math.min(most, left - markup));
    if (source.length <= had || (block.kind === "entry" && source !== block.source)) return;
    for (const heading of missing) kept.set(heading, heading.source);
    kept.set(block, source);
    left -= markup + source.length - had;
  };
  const prose = blocks.filter(({ kind, outline }) => kind === "prose" && !outline.isBoundary);

  const name = start(opening, Math.min(NAME_CHARS, left / 2));
  left -= name.length;
  for (const kind of ["entry", "prose"]) {
    for (const block of blocks) if (block.kind === kind && block.outline.isBoundary) keep(block);
  }
  const spark = start(opening, name.length + left);
  left -= spark.length - name.length;
  const forEntries = left * (1 - PROSE_SHARE);
  for (const block of prose) keep(block, left - forEntries);
  for (const block of lastOfEachSectionFirst(blocks)) keep(block);
  for (const block of prose) keep(block);

  const lines = blocks.flatMap((block) => {
    const source = kept.get(block);
    return source === undefined
      ? []
      : source + (block.kind === "entry" && block.after?.kind === "entry" ? "\n" : "\n\n");
  });
  return [spark, lines.join("").replace(/\r\n?/g, "\n").trim()];
}

/** An entry is added at the end of its section, so those are the newest. */
function lastOfEachSectionFirst(blocks: Block[]): Block[] {
  const seen = new Map<string, number>();
  const entries = blocks.filter(({ kind }) => kind === "entry").reverse();
  const ranked = entries.map((block) => {
    const rank = seen.get(block.outline.section) ?? 0;
    seen.set(block.outline.section, rank + 1);
    return { block, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ block }) => block);
}

function start(text: string, length: number): string {
  return text.slice(0, Math.max(0, Math.floor(length))).replace(/\p{Surrogate}$/u, "");
}

function profilePart(markdown: string): string {
  return part("Profile", markdown && paragraphs(PROFILE_INTRO, markdown));
}

function part(title: string, body?: string): string {
  return body ? `# ${title}\n\n${body}` : "";
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}
