import { expect, test } from "vitest";
import { isStopWord, wordsOf } from "../src/util/words.ts";

test.each([
  ["Don’t use C++ or C#, use Node 20!", ["don't", "use", "c++", "or", "c#", "use", "node", "20"]],
  ["Zu\u0308rich, ＵＳＢ", ["zürich", "usb"]],
  ["我住在北京", ["我", "住在", "北京"]],
  ["東京でReactを使う", ["東京", "で", "react", "を", "使う"]],
  ["मुझे चाय पसंद है", ["मुझे", "चाय", "पसंद", "है"]],
  ["… 👍", []],
])("the words of %s", (text, words) => {
  expect(wordsOf(text)).toEqual(words);
});

test.each([
  "Yes please, thanks!",
  "Hallo, danke",
  "你好，谢谢",
  "こんにちは",
  "はい、ありがとう",
  "네, 감사합니다",
  "Привет",
])("%s has only stop words", (text) => {
  expect(wordsOf(text).filter((word) => !isStopWord(word))).toEqual([]);
});

test("another language's grammar doesn't hide an English word", () => {
  expect(wordsOf("die war hat son car pour come van MIT AI Go never always").filter(isStopWord)).toEqual([]);
});
