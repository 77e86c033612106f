import { readFileSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { journalFiles, timesIn } from "./stress/judge.ts";
import { CHANGES_PER_LESSON, catchUp, extract, say } from "./stress/lessons.js";
import { everythingIn, subjects } from "./support/git.ts";
import { newSoul, texts } from "./support/soul.ts";

const outage = () => vi.fn(() => Promise.reject(new Error("503 from the provider")));
const modeOf = (path) => statSync(path).mode & 0o777;

afterEach(() => vi.useRealTimers());

test("a journal is for its owner only, and is gone once reflected on, even if nothing was learned", async () => {
  const { soul, dir } = await newSoul();
  const session = say(soul, "A private remark", { extract: outage() });
  const modes = () => journalFiles(dir).flatMap((path) => [modeOf(path), modeOf(dirname(path))]);
  expect(modes()).toEqual([0o600, 0o700]);
  await session.end();
  expect(modes()).toEqual([0o600, 0o700]);

  const nothing = vi.fn(async () => []);
  await catchUp(soul, { extract: nothing });
  await catchUp(soul, { extract: nothing });
  expect(nothing).toHaveBeenCalledTimes(1);
  expect(everythingIn(dir)).not.toContain("private remark");
  expect(subjects(dir)).toHaveLength(1);
});

test("a conversation outlasts an outage, and of several souls that then catch up, one learns it", async () => {
  const { soul, dir, open } = await newSoul();
  expect((await say(soul, "Lesson", { extract: outage() }).end()).error.code).toBe("REFLECTION_FAILED");
  const counted = vi.fn(extract);
  const souls = [soul, await open(), await open()];
  await Promise.all(souls.map((each) => catchUp(each, { extract: counted })));
  expect(counted).toHaveBeenCalledTimes(1);
  expect(timesIn(await texts(soul), "Lesson")).toBe(CHANGES_PER_LESSON);
  expect(journalFiles(dir)).toEqual([]);
});

test("a failed reflection is retried with no call from anyone", async () => {
  const { soul } = await newSoul();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  const recovering = vi.fn(extract).mockRejectedValueOnce(new Error("503 from the provider"));
  await say(soul, "Lesson", { extract: recovering }).end();
  await vi.advanceTimersByTimeAsync(30_000);
  await soul.close();
  expect(timesIn(await texts(soul), "Lesson")).toBe(CHANGES_PER_LESSON);
});

test("after five failures a conversation is parked and reported, and renaming it tries again", async () => {
  const { soul, dir, warnings } = await newSoul();
  const failing = outage();
  const session = say(soul, "Lesson", { extract: failing });
  for (let tries = 0; tries < 7; tries++) await session.end();
  expect(failing).toHaveBeenCalledTimes(5);
  expect(warnings.map(({ code }) => code)).toEqual([...Array(4).fill("REFLECTION_FAILED"), "PARKED"]);

  const [parked] = (await soul.status()).parked;
  expect(warnings.at(-1).message).toContain(parked);
  expect(modeOf(parked)).toBe(0o600);
  renameSync(parked, parked.replace(/parked$/, "waiting"));
  expect((await catchUp(soul)).learned).toHaveLength(CHANGES_PER_LESSON);
  expect(journalFiles(dir)).toEqual([]);
});

test("a live conversation is left to its owner, and one in another container until it falls silent", async () => {
  const { soul, dir, open } = await newSoul();
  say(soul, "Lesson");
  const other = await open();
  expect((await catchUp(other)).learned).toEqual([]);

  const [journal] = journalFiles(dir);
  writeFileSync(journal, readFileSync(journal, "utf8").replace('"realm":"', '"realm":"elsewhere'));
  expect((await catchUp(other)).learned).toEqual([]);
  const anHourAgo = new Date(Date.now() - 3_600_000);
  utimesSync(journal, anHourAgo, anHourAgo);
  expect((await catchUp(other)).learned).toHaveLength(CHANGES_PER_LESSON);
  await soul.close();
  expect(timesIn(await texts(soul), "Lesson")).toBe(CHANGES_PER_LESSON);
});
