import { expect, test } from "vitest";
import { newSoul } from "./support/soul.ts";

test.each([
  ["git-soul", ["SAVE_IDENTITY", "SoulError", "attach", "openSoul", "openSouls", "soulTools"]],
  ["git-soul/ai-sdk", ["soulMiddleware", "withSoul"]],
  ["git-soul/langchain", ["soulMiddleware"]],
])("%s exports what the manual says", async (name, expected) => {
  expect(Object.keys(await import(name)).sort()).toEqual(expected);
});

test("a soul has the methods that the manual says", async () => {
  const { soul } = await newSoul();
  expect(Object.getOwnPropertyNames(Object.getPrototypeOf(soul)).sort().join(" ")).toBe(
    "accept clear close constructor context entries export forget import log pin prompt proposals recall reject remember remove retry revert saveIdentity search session spark stale status sync update why",
  );
});
