import fc from "fast-check";

export const SECTIONS = ["Project Goals", "Preferences", "Boundaries", "Hobbies"];

const item = fc.constantFrom("- ", "* ", "+ ", "1. ", "7) ", "-   ", " - ", "-\t");

/** Each takes a number, which keeps the texts in a document apart. */
const BLOCKS = [
  (n) => `Paragraph ${n}\nwith a second line  `,
  (n) => `\`\`\`md\n- fenced ${n}\n\n## Preferences\n\`\`\``,
  (n) => `<!--\n- commented ${n}\n-->`,
  (n) => `> - quoted ${n}`,
  (n) => `| a | b |\n| - | - |\n| ${n} | 👩‍💻 |`,
  (n) => `[link${n}]: https://example.invalid`,
  () => "***",
  (n) => `### Topic ${n}`,
  () => "## Preferences",
  () => "# BOUNDARIES",
  () => "Project goals\n-------------",
  () => "**Hobbies:**",
];

const list = fc
  .tuple(item, fc.constantFrom("\n", "\n\n"), fc.array(fc.boolean(), { minLength: 1, maxLength: 4 }))
  .map(
    ([marker, gap, long]) =>
      (n) =>
        long
          .map((isLong, i) => `${marker}item ${n}.${i}${isLong ? "\n    carried on\n    - nested" : ""}`)
          .join(gap),
  );

/** Profiles as people write them. */
export const profiles = fc
  .record({
    start: fc.constantFrom(
      "",
      "\uFEFF",
      "\n",
      "---\n\n",
      "---\nname: Nova\n---\n",
      "\uFEFF---\na: [bad\n---\n\n",
    ),
    blocks: fc.array(
      fc.tuple(fc.oneof(fc.constantFrom(...BLOCKS), list), fc.constantFrom("\n\n", "\n\n\n", "\n \n", "\n")),
      { maxLength: 10 },
    ),
    end: fc.constantFrom("", "\n", "\n\n"),
    eol: fc.constantFrom("\n", "\r\n"),
  })
  .map(({ start, blocks, end, eol }) => {
    const body = blocks.map(([block, gap], n) => (n ? gap : "") + block(n)).join("");
    return (start + body + end).replaceAll("\n", eol);
  });

/** One line of text, often one that looks like Markdown structure. */
export const lines = fc
  .array(
    fc.constantFrom(
      "#",
      "## ",
      "- ",
      "-",
      "*",
      "1.",
      "2) ",
      ">",
      "```",
      "~~~",
      "<!--",
      "<div>",
      "\\",
      "[a]: b",
      "_",
      "=",
      "+",
      "$&",
      "茶",
      "word",
      " ",
      "3",
    ),
    { minLength: 1, maxLength: 5 },
  )
  .map((parts) => parts.join("").replace(/ +/g, " ").trim())
  .filter(Boolean);

export const fragments = fc
  .array(
    fc.constantFrom(
      "\n",
      "\r\n",
      "\r",
      " ",
      "\t",
      "- ",
      "1. ",
      "#",
      "---",
      "```",
      ">",
      "<!--",
      "-->",
      "a",
      "a: b",
      "\uFEFF",
      "=",
      "**",
    ),
    { maxLength: 30 },
  )
  .map((parts) => parts.join(""));
