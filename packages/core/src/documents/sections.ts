export const SECTIONS = [
  "Project Goals",
  "Preferences",
  "Communication Style",
  "Workflow Patterns",
  "Boundaries",
] as const;

export const DEFAULT_SECTION = "Preferences";

/** Generous, since a person may write "Hard boundaries" or use their own language, and a miss drops a guard. */
export function holdsBoundaries(section: string): boolean {
  return /boundar|边界|邊界|境界|경계|границ|grenzen|l[ií]mit[ei]|batasan/i.test(section);
}

/** Equal for "## Workflow Patterns", "**workflow patterns:**" and "# 4. 🔧 Workflow-Patterns". */
export function sectionKey(heading: string): string {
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
