import matter from "gray-matter";
import type { Start } from "./blocks.ts";
import { FENCED_START } from "./dates.ts";

const FIELD = /^([\w"'][^\s:]*):(?=\s)/gm;
const LONGEST_PARSED = 16_384;

/** Finds the front matter's fields, and the offset at which the body begins. */
export function findFrontMatter(profile: string): { starts: Start[]; end: number } {
  const [whole, open = "", fields = ""] = FENCED_START.exec(profile) ?? [];
  const bom = profile.startsWith("\uFEFF") ? 1 : 0;
  const namesLanguage = /\w/.test(open);
  if (!whole || !(namesLanguage || isMapping(fields))) return { starts: [], end: bom };

  const field = (name: string, offset: number): Start => ({
    offset,
    read: (source) => ({ kind: "field", key: `front matter:${name}`, text: source, section: "" }),
  });
  const named = [...fields.matchAll(FIELD)].map((match) => field(match[0], open.length + match.index));
  return { starts: [field("", bom), ...named, field("", open.length + fields.length)], end: whole.length };
}

/** Tells front matter from ordinary Markdown between two horizontal rules. */
function isMapping(fields: string): boolean {
  const opensWithField = fields.trimStart().search(FIELD) === 0;
  if (fields.length > LONGEST_PARSED) return opensWithField;
  try {
    // The opening line is ours, because gray-matter runs a block that opens `---js`. Options switch off its cache.
    const { data } = matter(`---\n${fields}---\n`, {});
    return data?.constructor === Object && Object.keys(data).length > 0;
  } catch {
    // Bad YAML is still front matter, and is kept as it stands.
    return opensWithField;
  }
}
