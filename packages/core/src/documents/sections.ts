// What a heading means. It says when the entries under it are sent to a model, and how they are guarded.

import { oneLine } from "../util/text.ts";

export const SECTIONS = [
  "About the User",
  "Project Goals",
  "Preferences",
  "Communication Style",
  "Workflow Patterns",
  "Boundaries",
] as const;

export const DEFAULT_SECTION = "Preferences";
export const ARCHIVE = "Archive";

export type Heading = { depth: number; text: string };

/** What the headings above a block, outermost first, say about it. */
export type Outline = {
  headings: Heading[];
  section: string;
  project?: string;
  isBoundary: boolean;
};

export function outlineOf(headings: Heading[]): Outline {
  const titles = headings.map(({ text }) => text);
  const project = titles.map(projectOf).findLast(Boolean);
  const standard = titles.map(standardSection);
  const isBoundary = titles.some(namesBoundaries);
  let section = standard.findLast(Boolean) ?? titles.at(-1) ?? "";
  if (standard.includes("Boundaries")) section = "Boundaries";
  if (project) section = projectSection(project);
  if (titles.some(isArchive)) section = ARCHIVE;
  return { headings, section, project, isBoundary };
}

/** Generous, since a person may write "Hard boundaries" or use their own language, and a miss drops a guard. */
export function namesBoundaries(heading: string): boolean {
  const word =
    /boundar|hard limits|red lines|guardrails|边界|邊界|境界|경계|границ|grenzen|l[ií]mit[ei]|batasan/i;
  return word.test(heading) && !projectOf(heading);
}

export function isArchive(heading: string): boolean {
  return sectionKey(heading) === "archive";
}

export function projectOf(heading: string): string | undefined {
  return /^[^\p{L}]*project[*_]* ?[:：](?:\*\*|__)?\s*(\S.*)/iu.exec(heading)?.[1];
}

export function projectSection(project: string): string {
  return `Project: ${project}`;
}

export function isSameProject(a: string, b: string): boolean {
  const key = (name: string): string => oneLine(name).normalize().toLowerCase();
  return a === b || key(a) === key(b);
}

/** Equal for "## Workflow Patterns", "**workflow patterns:**" and "# 4. 🔧 Workflow-Patterns". */
export function sectionKey(heading: string): string {
  // In a project's name, punctuation counts: "C++" isn't "C#".
  const project = projectOf(heading);
  if (project) return projectSection(project.normalize().toLowerCase());
  const words = heading.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  return words.replace(/^\d+(?=\D)/, "") || heading;
}

const BY_KEY = new Map(SECTIONS.map((section) => [sectionKey(section), section]));

export function standardSection(heading: string): string | undefined {
  return BY_KEY.get(sectionKey(heading));
}

export function newProfile(date: string): string {
  const sections = SECTIONS.map((section) => `\n## ${section}\n`).join("");
  return `---\ncreated: ${date}\nmodified: ${date}\n---\n${sections}`;
}
