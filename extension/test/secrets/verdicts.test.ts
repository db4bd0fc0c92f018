import assert from "node:assert/strict";
import { test } from "node:test";
import { judgedOnce } from "../../src/content/sight/secret-verdicts";
import { findSecrets } from "../../src/secrets/detect";
import type { Near } from "../../src/secrets/surroundings";

let judged = 0;

function hides(text: string, ...before: string[]): boolean {
  const around = function* (): Generator<Near, undefined> {
    for (const line of before) yield { text: line, place: "before" };
  };
  const spans = judgedOnce(text, around, (surroundings) => {
    judged++;
    return findSecrets(text, surroundings);
  });
  return spans.length > 0;
}

test("a text is judged again only when the words around it have changed", () => {
  assert.equal(hides("482913"), false);
  assert.equal(hides("482913", "Your verification code"), true);
  assert.equal(hides("482913", "Your verification code"), true);
  assert.equal(judged, 2);
  assert.equal(hides("482913", "Order number"), false);
  assert.equal(hides("482913", "Your verification code"), true);
});
