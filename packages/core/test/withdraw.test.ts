import { memfs } from "memfs";
import { expect, test } from "vitest";
import { entryId } from "../src/documents/profile.ts";
import { withdraw } from "../src/store/revert.ts";
import { Store } from "../src/store/store.ts";
import { repoPaths } from "../src/util/fs.ts";

const PORTO = { op: "add", section: "Preferences", text: "Lives in Porto", evidence: "", cues: ["city"] };
const OSLO = { op: "update", id: entryId(PORTO.text), text: "Lives in Oslo", evidence: "" };

async function afterMove() {
  const store = new Store(repoPaths("/soul", memfs().fs), () => {});
  const apply = (edit) => store.edit((editor) => editor.apply(edit, {}));
  return { store, commits: [await apply(PORTO), await apply(OSLO)] };
}

test("withdrawing a correction restores the earlier entry as learned, and rejects nothing", async () => {
  const { store, commits } = await afterMove();
  const undo = (commit) => store.edit((editor) => withdraw(editor, commit));
  expect(await undo(commits[0])).toBeUndefined();
  expect(await undo(commits[1])).toBeDefined();
  expect(await undo(commits[1])).toBeUndefined();
  await store.inspect((editor) => {
    expect(editor.profile.entries).toMatchObject([{ text: PORTO.text }]);
    expect([...editor.ledger.learned]).toEqual([[OSLO.id, "learned"]]);
    expect(editor.ledger.details.get(OSLO.id).cues).toEqual(["city"]);
    expect([OSLO, { op: "remove", id: OSLO.id }].map((edit) => editor.objectionTo(edit))).toEqual([
      undefined,
      undefined,
    ]);
  });
});

test("an entry that a person has pinned isn't withdrawn", async () => {
  const { store, commits } = await afterMove();
  await store.edit((editor) => editor.pin(entryId(OSLO.text)));
  expect(await store.edit((editor) => withdraw(editor, commits[1]))).toBeUndefined();
});
