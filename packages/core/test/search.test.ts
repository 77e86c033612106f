import fc from "fast-check";
import { expect, test } from "vitest";
import { SearchIndex } from "../src/recall/search.ts";

const words = fc.array(
  fc.constantFrom("tea", "teas", "teapot", "green", "greenhouse", "never", "the", "猫", "Zürich"),
  { maxLength: 4 },
);
const items = fc.array(fc.record({ text: words.map((some) => some.join(" ")), cues: words }), {
  maxLength: 8,
});

test("an index that was updated finds what a new one would, in the same order", () => {
  fc.assert(
    fc.property(items, fc.array(fc.tuple(fc.nat(8), fc.nat(3), items)), words, (first, edits, query) => {
      const updated = new SearchIndex(first);
      let current = first;
      for (const [start, removed, added] of edits) {
        // Copies, as after the file was parsed again.
        current = current.toSpliced(start, removed, ...added).map((item) => ({ ...item }));
        updated.update(current);
      }
      const found = (index) =>
        index.search(query.join(" "), { limit: 5 }).map((item) => current.indexOf(item));
      expect(found(updated)).toEqual(found(new SearchIndex(current)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
