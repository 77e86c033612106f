import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { mergeFile } from "../src/documents/merge.ts";
import { entryId } from "../src/documents/profile.ts";
import { parseSpark, SPARK_FIELDS } from "../src/documents/spark.ts";
import { writeSpark } from "../src/documents/toml.ts";
import { addEntry, listEntries, moveEntry, removeEntry, updateEntry } from "./edits.ts";
import { profiles, SECTIONS } from "./generate.ts";

const check = (...args) =>
  fc.assert(fc.property(...args), { seed: 2, numRuns: Number(process.env.RUNS ?? 300) });
const merge = (base, ours, theirs) => mergeFile("SOUL.md", { base, ours, theirs });
const placed = (profile) =>
  listEntries(profile)
    .map(({ section, text }) => `${section}: ${text}`)
    .sort();
const texts = (profile) =>
  listEntries(profile)
    .map(({ text }) => text)
    .sort();
const sections = fc.constantFrom(...SECTIONS);
const edits = fc.array(fc.tuple(fc.constantFrom("add", "update", "remove"), fc.nat(), sections), {
  maxLength: 5,
});

/** Edits only the entries at even or at odd places, so that two sides never touch the same one. */
function edit(profile, steps, side) {
  const mine = listEntries(profile).filter((_, index) => index % 2 === side);
  return steps.reduce((text, [op, choice, section], step) => {
    if (op === "add") return addEntry(text, section, `new ${side}.${step}`);
    const [entry] = mine.splice(choice % (mine.length || 1), 1);
    if (!entry) return text;
    return op === "remove"
      ? removeEntry(text, entry.id)
      : updateEntry(text, entry.id, `reworded ${side}.${step}`);
  }, profile);
}

test("reverting any additions, in any order, removes just those", () => {
  check(
    profiles,
    fc.array(fc.tuple(sections, fc.nat()), { minLength: 1, maxLength: 6 }),
    (start, additions) => {
      const history = [start];
      for (const [n, [section]] of additions.entries())
        history.push(addEntry(history[n], section, `insight ${n}`));
      let current = history.at(-1);
      for (const n of [...additions.keys()].sort((a, b) => additions[a][1] - additions[b][1])) {
        const { text, conflicts } = merge(history[n + 1], current, history[n]);
        expect(conflicts).toEqual([]);
        expect(placed(text)).toEqual(placed(current).filter((entry) => !entry.endsWith(`insight ${n}`)));
        current = text;
      }
    },
  );
});

test("edits to different entries all land, with no conflict", () => {
  check(profiles, edits, edits, (base, left, right) => {
    const [ours, theirs] = [edit(base, left, 0), edit(base, right, 1)];
    const survives = (text) =>
      !texts(base).includes(text) || (texts(ours).includes(text) && texts(theirs).includes(text));
    const { text, conflicts } = merge(base, ours, theirs);
    expect(conflicts).toEqual([]);
    expect(texts(text)).toEqual([...new Set([...texts(ours), ...texts(theirs)])].filter(survives).sort());
  });
});

const moves = fc.array(fc.tuple(fc.nat(), fc.constantFrom("Archive", "Archive", "Preferences")), {
  maxLength: 5,
});

function move(profile, steps) {
  return steps.reduce((text, [choice, section]) => {
    const entries = listEntries(text);
    return entries.length ? moveEntry(text, entries[choice % entries.length].id, section) : text;
  }, profile);
}

test("reverting an addition removes it wherever it was moved, and moves nothing else", () => {
  check(profiles, sections, moves, (start, section, steps) => {
    const learned = addEntry(start, section, "insight");
    const current = move(moveEntry(learned, entryId("insight"), "Archive"), steps);
    const { text, conflicts } = merge(learned, current, start);
    expect(conflicts).toEqual([]);
    expect(placed(text)).toEqual(placed(current).filter((entry) => !entry.endsWith("insight")));
  });
});

test("entries that both sides move land once, with the other side's edits", () => {
  check(profiles, edits, moves, moves, fc.boolean(), (start, steps, left, right, isSwapped) => {
    const base = addEntry(start, "Preferences", "first");
    // Only entries that keep their wording move on the side that edits.
    const edited = edit(
      move(base, right),
      steps.filter(([op]) => op !== "update" || !right.length),
      0,
    );
    const sides = [move(base, left), edited];
    const { text, conflicts } = merge(base, ...(isSwapped ? sides.toReversed() : sides));
    expect(conflicts).toEqual([]);
    expect(texts(text)).toEqual(texts(edited));
  });
});

test("an entry that one side archives and the other rewords is archived in its new wording", () => {
  const base = "## Preferences\n\n- Uses npm\n- Likes tea\n";
  const sides = [moveEntry(base, entryId("Uses npm"), "Archive"), base.replace("npm", "pnpm")];
  const text =
    "## Preferences\n\n- Likes tea\n\n## Archive\n\n- Uses pnpm <!-- learned 2030-01; cues: cue -->\n";
  expect(merge(base, ...sides)).toEqual({ text, conflicts: [] });
  expect(merge(base, ...sides.toReversed())).toEqual({ text, conflicts: [] });
});

test("the same edits on both sides land once", () => {
  check(profiles, edits, (base, steps) => {
    const edited = edit(base, steps, 0);
    expect(merge(base, edited, edited)).toEqual({ text: edited, conflicts: [] });
  });
});

test("two rewordings of one entry are a conflict that shows both", () => {
  check(profiles, fc.nat(), (base, choice) => {
    const entries = listEntries(base);
    fc.pre(entries.length > 0);
    const { id } = entries[choice % entries.length];
    const versions = { base, ours: updateEntry(base, id, "Left"), theirs: updateEntry(base, id, "Right") };
    const { text, conflicts } = mergeFile("SOUL.md", versions, { markers: true });
    expect(conflicts).toHaveLength(1);
    expect(text).toMatch(/<<<<<<< ours\s+\S+\s+Left\s+=======\s+\S+\s+Right\s+>>>>>>> theirs/);
  });
});

test("front matter merges by field, and dates never conflict", () => {
  const profile = (modified, name, mood) => `---\nmodified: ${modified}\nname: ${name}\nmood: ${mood}\n---\n`;
  const merged = merge(
    profile("2030-01-02", "A", "calm"),
    profile("2030-01-09", "B", "calm"),
    profile("2030-01-01", "A", "glad"),
  );
  expect(merged).toEqual({ text: profile("2030-01-09", "B", "glad"), conflicts: [] });
});

test("one side's sorting, line endings or edits inside a paragraph survive the other's", () => {
  expect(merge("- b\n- a\n", "- b\n- a\n- c\n", "- a\n- b\n").text).toBe("- a\n- c\n- b\n");
  expect(merge("- a\n- b\n", "- a\r\n- b\r\n", "- a\n").text).toBe("- a\r\n");
  expect(merge("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n").text).toBe("A\nb\nC\n");
});

const SPARK = `\uFEFF# Who I am\r\n"callsign" = 'Nova' # my name\r\ncore = """\r\nclass = "not a key"\r\n"""\r\ntags = [\r\n  "a", # ]\r\n]\r\n\r\n[extra]\r\naura = "mine"\r\n`;
const values = fc
  .oneof(fc.string({ unit: "binary" }), fc.constantFrom('"""', "'''", "a\nb", "$1 \\", "# x"))
  .map((text) => `x${text}x`);

test("saving any spark field keeps comments and other keys, and merges with a change to another", () => {
  check(
    fc.shuffledSubarray([...SPARK_FIELDS], { minLength: 2, maxLength: 2 }),
    values,
    values,
    ([a, b], left, right) => {
      const save = (key, value) => writeSpark(SPARK, { callsign: "Nova", [key]: value });
      const { text, conflicts } = mergeFile("spark.toml", {
        base: SPARK,
        ours: save(a, left),
        theirs: save(b, right),
      });
      expect(conflicts).toEqual([]);
      expect(parseSpark(text).spark).toEqual({ ...parseSpark(SPARK).spark, [a]: left, [b]: right });
      expect(parse(text)).toMatchObject({ tags: ["a"], extra: { aura: "mine" } });
      expect(text).toMatch(/^\uFEFF# Who I am\r\n.* # my name\r\n/s);
    },
  );
});
