import { openSoul, openSouls } from "git-soul";
import { memfs } from "memfs";
import { expect, onTestFinished, test, vi } from "vitest";
import { saying } from "./support/chats.ts";
import { git } from "./support/git.ts";
import { gitServer } from "./support/git-server.ts";
import { add, idOf, newSoul, teach, tempDir, texts } from "./support/soul.ts";

async function listening(options = {}) {
  const changes = [];
  const place = await newSoul({ onChange: (change) => changes.push(change), ...options });
  return { ...place, changes, subjects: () => changes.map(({ subject }) => subject) };
}

test("each change is reported once, before its call resolves, as the log has it", async () => {
  const { soul, changes, subjects } = await listening({ spark: { callsign: "Ada" } });
  await soul.remember("Likes tea");
  await soul.remember("Likes tea");
  await teach(soul, [add("Plays chess")]);
  await saying(soul, "Remember that I'm vegan").runTool("save_memory", {
    text: "Is vegan",
    evidence: "I'm vegan",
  });
  await soul.update(await idOf(soul, "Likes tea"), "Likes green tea");
  await soul.remove(await idOf(soul, "Plays chess"));

  expect(subjects().map((subject) => subject.split(":")[0])).toEqual([
    "remember",
    "learn",
    "learn",
    "reword",
    "drop",
  ]);
  expect(changes).toEqual((await soul.log({ limit: 5 })).reverse());
  expect(changes[2]).toMatchObject({ added: ["Is vegan"], evidence: "I'm vegan" });
});

test("an idle session's change is reported, and its commit undoes it", async () => {
  const { soul, changes } = await listening();
  saying(soul, "note: Plays chess", { idleMs: 1, session: "chat-1" });
  await vi.waitFor(
    () => expect(changes).toMatchObject([{ added: ["Plays chess"], session: "chat-1" }]),
    60_000,
  );
  await soul.revert(changes[0].commit);
  expect(await texts(soul)).toEqual([]);
  expect(changes[1]).toMatchObject({ kind: "revert", removed: ["Plays chess"] });
});

test("erasing is reported without the erased words", async () => {
  const { soul, changes, dir } = await listening();
  await soul.remember("Lives in Zurich");
  await soul.forget("Zurich");
  await soul.remember("Likes tea");
  await soul.clear();
  expect(changes.map(({ kind }) => kind)).toEqual(["remember", "forget", "remember", "forget"]);
  expect(JSON.stringify(changes.slice(1))).not.toContain("Zurich");
  expect(changes.at(-1).commit).toBe(git(dir, "rev-parse", "HEAD"));
});

test("a listener may change the soul, and one that throws fails nothing", async () => {
  let undone = null;
  const { soul, warnings } = await newSoul({
    onChange({ kind, commit }) {
      if (kind === "revert") throw new Error("The socket is closed.");
      undone = soul.revert(commit);
      return undone;
    },
  });
  await soul.remember("Likes tea");
  await undone;
  expect(await texts(soul)).toEqual([]);
  expect(warnings.map(({ message }) => message)).toEqual(["The socket is closed."]);
});

test("a pull is reported, a first clone isn't, and a replayed commit has the id that was pushed", async () => {
  const { url } = (await gitServer()).repository();
  const { soul: other } = await newSoul({ remote: { url } });
  await other.remember("Likes tea");
  await other.sync();

  const changes = [];
  const onChange = (change) => changes.push(change);
  const soul = await openSoul("/soul", { fs: memfs().fs, remote: { url }, onChange });
  onTestFinished(() => soul.close());
  await other.remember("Plays chess");
  await other.sync();
  const { commit } = await soul.remember("Is vegan");
  expect(changes.flatMap(({ added }) => added)).toEqual(["Plays chess", "Is vegan"]);
  expect(changes[1].commit).toBe(commit);

  await other.remember("Runs daily");
  await other.sync();
  await soul.sync();
  expect(changes.at(-1).added).toEqual(["Runs daily"]);
});

test("openSouls says whose change it was", async () => {
  const heard = [];
  await using souls = await openSouls(tempDir(), {
    onChange: ({ added }, user) => heard.push([user, ...added]),
  });
  await (await souls.get("ann")).remember("Likes tea");
  await (await souls.get("bob")).remember("Likes coffee");
  expect(heard).toEqual([
    ["ann", "Likes tea"],
    ["bob", "Likes coffee"],
  ]);
});
