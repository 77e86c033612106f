import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkClean, git } from "./support/git.ts";
import { add, FILE_SYSTEMS, newPlace, teach, texts } from "./support/soul.ts";

/** Each is a file as someone might write it, and what it becomes with "New" added to Preferences. */
const STYLES = {
  "a BOM and CRLF": [
    "\uFEFF## Preferences\r\n\r\n- Old\r\n",
    "\uFEFF## Preferences\r\n\r\n- Old\r\n- New\r\n",
  ],
  "stars, and no final newline": ["## Preferences\n* Old", "## Preferences\n* Old\n* New"],
  "a loose numbered list": [
    "## Preferences\n\n1. A\n\n2. Old\n",
    "## Preferences\n\n1. A\n\n2. Old\n\n3. New\n",
  ],
  "a multi-line item": [
    "## Preferences\n- Old\n  goes on\n  - and on\n\nProse.\n",
    "## Preferences\n- Old\n  goes on\n  - and on\n- New\n\nProse.\n",
  ],
  "a heading in capitals, with an emoji": [
    "# 💡 PREFERENCES:\n- Old\n# Next\n",
    "# 💡 PREFERENCES:\n- Old\n- New\n# Next\n",
  ],
  "an underlined heading": ["Preferences\n===\n\nOther\n===\n", "Preferences\n===\n\n- New\n\nOther\n===\n"],
  "a bold line as a heading": ["**Preferences**\n- Old\n", "**Preferences**\n- Old\n- New\n"],
  "lists in a fence and a comment": [
    "## Preferences\n```\n- no\n```\n<!--\n- no\n-->\n",
    "## Preferences\n```\n- no\n```\n<!--\n- no\n-->\n\n- New\n",
  ],
  "a heading in a fence": [
    "```\n## Preferences\n```\n",
    "```\n## Preferences\n```\n\n## Preferences\n\n- New\n",
  ],
  "an unclosed fence": ["Hello.\n\n```\ncode\n", "Hello.\n\n## Preferences\n\n- New\n\n```\ncode\n"],
  "a leading rule": [
    "---\n## Preferences\n- Old\n---\nEnd.\n",
    "---\n## Preferences\n- Old\n- New\n---\nEnd.\n",
  ],
  "bad front matter": [
    "---\ntags: [a\n- no\n---\n## Preferences\n",
    "---\ntags: [a\n- no\n---\n## Preferences\n\n- New\n",
  ],
  "a joined emoji, and Persian": [
    "## Preferences\n- 👩‍👩‍👧 می\u200cخواهم\n",
    "## Preferences\n- 👩‍👩‍👧 می\u200cخواهم\n- New\n",
  ],
  "no-break spaces": ["##\u00A0Preferences\n-\u00A0Old\n", "##\u00A0Preferences\n-\u00A0Old\n- New\n"],
  nothing: ["", "## Preferences\n\n- New\n"],
};

/** Checks that `content` reaches the prompt, and that a revert takes a new entry out exactly. Returns it with the entry. */
async function withNewEntry(content, kind) {
  const place = newPlace(kind);
  place.write("SOUL.md", content);
  const soul = await place.open();
  const prompt = await soul.prompt();
  for (const line of content
    .replace(/<!--[\s\S]*?-->/g, "")
    .split("\n")
    .filter((line) => line !== "## Preferences")) {
    expect(prompt).toContain(line.trim());
  }

  const before = await texts(soul);
  const { commit } = await soul.remember("New");
  const edited = place.read("SOUL.md");
  expect((await texts(soul)).sort()).toEqual([...before, "New"].sort());
  expect(before).not.toContain("no");

  if (kind === "memfs") await soul.revert(commit);
  else git(place.dir, "revert", "--no-edit", commit);
  expect(place.read("SOUL.md")).toBe(content);
  expect(place.warnings).toEqual([]);
  checkClean(place.onDisk());
  return edited;
}

describe.each(FILE_SYSTEMS)("on %s", (kind) => {
  test.each(Object.entries(STYLES))("a file with %s", async (_, [content, expected]) => {
    expect(await withNewEntry(content, kind)).toBe(expected);
  });

  test("an edit changes the modified date and no other front matter", async () => {
    const place = newPlace(kind);
    place.write(
      "SOUL.md",
      '---\n# mine\ncreated: 2020-01-01\nmodified: "2020-01-02" # day\n---\nmodified: 2020-01-03\n',
    );
    await (await place.open()).remember("New");
    expect(place.read("SOUL.md")).toMatch(
      /^---\n# mine\ncreated: 2020-01-01\nmodified: "(?!2020)[\d-]{10}" # day\n---\nmodified: 2020-01-03\n/,
    );
  });

  test.each(["js", "javascript", "coffee", ""])(
    "front matter that opens ---%s is never run",
    async (language) => {
      const place = newPlace(kind);
      const code = language
        ? "{ a: (globalThis.ran = true) }"
        : 'a: !!js/function "function () { globalThis.ran = true }"';
      place.write("SOUL.md", `---${language}\n${code}\n---\n- Old\n`);
      const soul = await place.open();
      await soul.remember("New");
      expect(await texts(soul)).toEqual(["Old", "New"]);
      expect(globalThis.ran).toBeUndefined();
    },
  );

  test("saving the spark keeps comments and unknown keys", async () => {
    const place = newPlace(kind);
    place.write("spark.toml", '# Mine\ncallsign = "Nova" # short\nvoice = "alto"\n\n[extra]\nkey = 1\n');
    await (await place.open()).saveIdentity({ callsign: "Vega", aura: "Calm" });
    expect(place.read("spark.toml")).toBe(
      '# Mine\ncallsign = "Vega" # short\nvoice = "alto"\naura = "Calm"\n\n[extra]\nkey = 1\n',
    );
    expect(place.warnings).toEqual([]);
  });

  test.each([
    ['# Mine\ncalsign = "Nova"\n', 'line 2: the key "calsign" is unknown. Did you mean "callsign"?'],
    ['callsign = "Nova"\nsingal = "Terse"\n', 'line 2: the key "singal" is unknown. Did you mean "signal"?'],
    ['callsign = "Nova"\nrole = "a tutor"\n', 'Did you mean "class"?'],
    ['callsign = "Nova"\ncore = ["a"]\n', 'line 2: "core" must be a string'],
    ['[spark]\ncallsign = "Nova"\n', '"callsign" is inside [spark]'],
    ["callsign = “Nova”\n", "spark.toml, line 1: curly quotes"],
    ['callsign =\u00A0"Nova"\n', "a no-break space"],
    [Buffer.from('\uFEFFcallsign = "Nova"\n', "utf16le"), "Save it as UTF-8"],
  ])("a faulty spark gets a message that names the cause: %#", async (content, message) => {
    const place = newPlace(kind);
    place.write("spark.toml", content);
    await (await place.open()).prompt();
    expect(place.warnings.map((warning) => warning.message)).toEqual([expect.stringContaining(message)]);
  });

  test("past the size limits, writes are refused and nothing is lost", async () => {
    const place = newPlace(kind);
    const soul = await place.open();
    await soul.remember("Likes tea");
    await expect(soul.remember("x".repeat(2001))).rejects.toMatchObject({ code: "TOO_LARGE" });
    await expect(soul.saveIdentity({ callsign: "x".repeat(70_000) })).rejects.toThrow("limit of 64 KiB");

    const huge = "- entry\n".repeat(530_000);
    place.write("SOUL.md", huge);
    expect(await soul.prompt()).toContain("Likes tea");
    await expect(soul.remember("New")).rejects.toThrow("limit of 4096 KiB");
    expect((await teach(soul, [add("Uses pnpm")])).error.code).toBe("TOO_LARGE");
    expect(place.read("SOUL.md") === huge).toBe(true);

    place.write("SOUL.md", "- Likes tea\n");
    await teach(soul, []);
    expect(await texts(soul)).toEqual(["Likes tea", "Uses pnpm"]);
  });
});

const PUBLIC_FILES = join(import.meta.dirname, "../../shared/soul-files");
const names = existsSync(PUBLIC_FILES)
  ? readdirSync(PUBLIC_FILES).filter((name) => name.endsWith(".md"))
  : [];

describe.skipIf(!names.length)("public SOUL.md files", () => {
  test.each(names.length ? names : ["none here"])("%s", async (name) => {
    const content = readFileSync(join(PUBLIC_FILES, name), "utf8");
    const edited = await withNewEntry(content, "node:fs");
    let shared = 0;
    while (shared < content.length && content[shared] === edited[shared]) shared++;
    expect(edited.endsWith(content.slice(shared))).toBe(true);
  });
});
