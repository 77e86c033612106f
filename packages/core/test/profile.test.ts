import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../src/documents/blocks.ts";
import { parseProfile } from "../src/documents/markdown.ts";
import { entryId, Profile } from "../src/documents/profile.ts";
import { addEntry, listEntries, removeEntry, updateEntry } from "./edits.ts";
import { fragments, lines, profiles, SECTIONS } from "./generate.ts";

const check = (...args) =>
  fc.assert(fc.property(...args), { seed: 1, numRuns: Number(process.env.RUNS ?? 400) });
const texts = (profile) => listEntries(profile).map(({ text }) => text);
const sections = fc.constantFrom(...SECTIONS);

function isInsertion(before, after) {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  return after.endsWith(before.slice(shared));
}

test("parsing and rendering any text gives the same bytes", () => {
  check(fc.oneof(profiles, fragments), (profile) => {
    expect(render(parseProfile(profile))).toBe(profile);
  });
});

test("adding an entry inserts it in its section, and keeps every other byte and entry", () => {
  check(profiles, sections, lines, (profile, section, text) => {
    const edited = addEntry(profile, section, text);
    expect(isInsertion(profile, edited)).toBe(true);
    expect(texts(edited).filter((other) => other !== text)).toEqual(texts(profile));
    expect(texts(edited)).toContain(text);
    if (section !== "Hobbies")
      expect(listEntries(edited).find((entry) => entry.text === text).section).toBe(section);
  });
});

test("any text at all takes an entry", () => {
  check(fragments, (profile) => {
    expect(texts(addEntry(profile, "Preferences", "Likes tea"))).toContain("Likes tea");
  });
});

test("updating and removing an entry touch no other", () => {
  check(profiles, fc.nat(), lines, (profile, choice, text) => {
    const entries = listEntries(profile);
    fc.pre(entries.length > 0);
    const index = choice % entries.length;
    const { id } = entries[index];
    expect(texts(updateEntry(profile, id, text))).toEqual(texts(profile).with(index, text));
    expect(texts(removeEntry(profile, id))).toEqual(texts(profile).toSpliced(index, 1));
  });
});

test("a profile after any edits is the one that parsing its text gives", () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom("add", "update", "remove", "move"), fc.nat(), sections, lines),
  );
  const view = ({ entries, document }) => ({
    entries,
    blocks: document.blocks.map(({ key, ...block }) => ({ ...block, after: undefined })),
    text: render(document),
  });
  check(profiles, steps, (start, edits) => {
    let profile = Profile.parse(start);
    for (const [op, choice, section, text] of edits) {
      const id = profile.entries[choice % profile.entries.length]?.id;
      if (op === "add" || !id) profile = profile.add(section, text);
      else
        profile =
          op === "move"
            ? profile.move(id, "Archive", { cues: ["cue"], from: section })
            : profile[op](id, ...(op === "update" ? [text] : []));
      expect(view(profile)).toEqual(view(Profile.parse(profile.text)));
    }
  });
});

test("ids ignore case, spacing, quotes and the full stop, and nothing else", () => {
  expect(entryId("Likes  “green” tea.")).toBe(entryId('likes "green" TEA'));
  const distinct = [
    "我喜欢跑步",
    "我喜欢绿茶",
    "Likes tea",
    "Doesn't like tea",
    "Uses C",
    "Uses C++",
    "Uses C#",
    "_x",
    "x_",
  ];
  expect(new Set(distinct.map(entryId)).size).toBe(distinct.length);
});
