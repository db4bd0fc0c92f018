import assert from "node:assert/strict";
import { test } from "node:test";
import { KnownSecrets } from "../../src/secrets/known";
import { findInRows } from "../../src/secrets/rows";
import { replace } from "../../src/secrets/spans";

const known = new KnownSecrets();
known.add("correct horse battery");

function screened(text: string, wraps: boolean): string {
  const rows = text.split("\n").map((line) => line.split("|"));
  return [...findInRows(rows, wraps, (cell) => known.spansIn(cell))]
    .map((spans, row) => spans.map((own, column) => replace(rows[row]?.[column] ?? "", own, () => "#")).join("|"))
    .join("\n");
}

test("a cell is judged by its column, its label and the lines before it", () => {
  const filler = "bob|-|7\n".repeat(40);
  for (const [text, want] of [
    [`Export\nUser|Password|Order\n${filler}ada|Tr0ub4dor-x9|HT4m8RN2e7Ab`, "ada|#|HT4m8RN2e7Ab"],
    ["Name|Ada\nAPI key|R7dA4nH2tE9bM3fG8aTN", "API key|#"],
    ["Town|Code|Count\nRye|AB12|4\nHost|Password|Port\ndb|Tr0ub4dor-x9|5432", "db|#|5432"],
    ["Your new password:\n\nTr0ub4dor-x9", "#"],
    ["Commit|Author\n9fceb02d0ae598e95dc970b74767f19372d61af8|Ada", "9fceb02d0ae598e95dc970b74767f19372d61af8|Ada"],
  ] as const) {
    assert.equal(screened(text, false).split("\n").at(-1), want);
  }
});

test("a secret that wraps goes from both lines, and its neighbours stay", () => {
  const key = ["ghp", "R7dA4nH2tE9bM3fG8aTNq5Wx1ZcV6yKp0LsU"].join("_");
  assert.equal(screened(`Use ${key.slice(0, 12)}\n${key.slice(12)} today`, true), "Use #\n# today");
  assert.equal(screened(`Use ${key}\nThanks, Ada`, true), "Use #\nThanks, Ada");
  assert.equal(screened("It is correct horse\nbattery, they say", true), "It is #\n#, they say");
  assert.equal(screened("Total 42424242\n42424242 units", true), "Total 42424242\n42424242 units");
});
