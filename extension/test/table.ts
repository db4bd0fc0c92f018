import assert from "node:assert/strict";
import { test } from "node:test";

/** One test for each of the texts, which are separated by `|`. */
export function table<T>(judge: (text: string) => T, expected: T, texts: string): void {
  for (const text of texts.split("|").map((text) => text.trim())) {
    test(`${judge.name}("${text}") is ${expected}`, () => assert.equal(judge(text), expected));
  }
}
