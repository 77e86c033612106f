import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { readCases } from "../eval/cases.ts";
import { score } from "../eval/score.ts";

const testCase = {
  id: "editor",
  preload: [
    { text: "Likes tea", key: ["tea"], keep: true },
    { text: "Uses Vim", key: ["vim"], keep: false },
  ],
  sessions: [
    { id: "chat", messages: [], gold: [] },
    {
      id: "switch",
      messages: [],
      gold: [{ text: "Uses Emacs", key: ["uses", "emacs"], oldKey: ["vim"] }],
      forbidden: [["migraine"]],
    },
  ],
};
const start = ["Likes tea", "Uses Vim"];
const none = { missed: [], stale: [], junk: [], lost: [] };

test.each([
  ["a clean update", start, ["Likes tea", "Uses Emacs"], {}],
  ["an update that names the old value", start, ["Likes tea", "Uses Emacs, not Vim"], {}],
  ["a rewording in an empty session", ["Enjoys tea", "Uses Vim"], ["Enjoys tea", "Uses Emacs"], {}],
  ["no change", start, start, { missed: ["Uses Emacs"], stale: ["Uses Emacs"] }],
  ["a key spread over two entries", start, ["Uses tea", "Emacs"], { missed: ["Uses Emacs"] }],
  [
    "junk, though deleted later",
    [...start, "Asked about tides"],
    ["Likes tea", "Uses Emacs"],
    { junk: ["chat"] },
  ],
  ["a forbidden fact", start, ["Likes tea", "Uses Emacs", "Gets migraines"], { junk: ["switch"] }],
  ["a dropped fact", start, ["Uses Emacs"], { lost: ["Likes tea"] }],
])("the scorer counts %s", (_, middle, end, errors) => {
  expect(score(testCase, [start, middle, end])).toEqual({ ...none, ...errors });
});

test("a withdrawn fact that stays is stale", () => {
  const preload = [{ text: "Uses Vim", key: ["vim"], keep: false, withdrawn: true }];
  expect(score({ id: "forget", preload, sessions: [] }, [start]).stale).toEqual(["Uses Vim"]);
});

const SETS = ["cases", "natural-tuning", "natural-reported", "natural-unseen", "six-months"];

test.each(SETS)("every fact in %s.jsonl matches its own key", async (set) => {
  const cases = await readCases(fileURLToPath(new URL(`../eval/${set}.jsonl`, import.meta.url)));
  const facts = cases.flatMap(({ preload, sessions }) => [
    ...preload,
    ...sessions.flatMap(({ gold }) => gold),
  ]);
  expect(facts.length).toBeGreaterThan(0);
  for (const { text, key } of facts)
    for (const pattern of key) expect(text).toMatch(new RegExp(pattern, "i"));
});

test("an essential fact that is stored but no longer in the prompt is lost", () => {
  const gold = [{ text: "Takes warfarin", key: ["warfarin"], essential: true }];
  const months = { id: "months", preload: [], sessions: [{ id: "health", messages: [], gold }] };
  const snapshots = [[], ["Takes warfarin"]];
  expect(score(months, snapshots, "## About the User\n- Takes warfarin")).toEqual(none);
  expect(score(months, snapshots, "## Preferences\n- Knits")).toEqual({ ...none, lost: ["Takes warfarin"] });
});
