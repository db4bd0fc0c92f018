import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { KnownSecrets } from "../../src/secrets/known";
import { seeded } from "../seeded";
import { BASE62, random, TOKEN } from "./samples";

function knowing(...values: string[]): KnownSecrets {
  const known = new KnownSecrets();
  for (const value of values) known.add(value);
  return known;
}

const values = fc
  .string({ unit: fc.constantFrom(...BASE62, ..." %&+/\\\"'<>=?\néß鍵😀"), minLength: 8, maxLength: 40 })
  .filter((value) => value.trim() !== "");

const inJson = (value: string) => JSON.stringify(value).slice(1, -1);

const ENCODINGS: Record<string, (value: string) => string> = {
  "as it is": (value) => value,
  "URL-encoded": encodeURIComponent,
  "URL-encoded in lower case": (value) => encodeURIComponent(value).replace(/%../g, (hex) => hex.toLowerCase()),
  "URL-encoded twice": (value) => encodeURIComponent(encodeURIComponent(value)),
  "form-encoded": (value) => new URLSearchParams({ v: value }).toString().slice(2),
  "JSON-escaped": inJson,
  "JSON-escaped twice": (value) => inJson(inJson(value)),
  "JSON-escaped to ASCII": (value) =>
    value.replace(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  "HTML-escaped": (value) =>
    value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("'", "&#x27;").replaceAll('"', "&#34;"),
  "in base64": (value) => Buffer.from(value).toString("base64"),
  "in URL-encoded base64": (value) => encodeURIComponent(Buffer.from(value).toString("base64")),
};

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`masks a value ${name}, and only the value`, () => {
    fc.assert(
      fc.property(values, (value) => {
        assert.equal(knowing(value).mask(`%20&amp;\\n(${encode(value)})%41`), "%20&amp;\\n([redacted])%41");
      }),
      seeded(),
    );
  });
}

test("masks a value at any alignment in longer base64, keeping none of its bits", () => {
  const alphabets = fc.constantFrom("base64" as const, "base64url" as const);
  fc.assert(
    fc.property(values, fc.nat(8), fc.nat(8), alphabets, (value, before, after, alphabet) => {
      const encoded = Buffer.from("\x01".repeat(before) + value + "\x02".repeat(after)).toString(alphabet);
      const [head = "", tail = "", ...more] = knowing(value).mask(encoded).split("[redacted]");
      assert.deepEqual(more, []);
      assert.equal(head, encoded.slice(0, Math.floor((before * 8) / 6)));
      const end = Math.ceil(((before + Buffer.byteLength(value)) * 8) / 6);
      assert.equal(tail.replace(/=+$/, ""), encoded.slice(end).replace(/=+$/, ""));
    }),
    seeded(),
  );
});

test("leaves text without a known value alone", () => {
  const known = knowing(TOKEN, "correct horse");
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => known.mask(text, true) === text),
    seeded(),
  );
});

test("masks each line of a value, whatever stands between them", () => {
  const known = knowing("abandon ability able\nabout above absent\n}\n");
  for (const between of [" ", "\r\n", "<br>"]) {
    const text = `abandon ability able${between}about above absent {}`;
    assert.equal(known.mask(text), `[redacted]${between}[redacted] {}`);
  }
});

test("masks a short value only on request", () => {
  const known = knowing("4821", "");
  assert.equal(known.mask("order 4821 shipped"), "order 4821 shipped");
  assert.equal(known.mask("order 4821 shipped", true), "order [redacted] shipped");
});

test("overlapping values become one span", () => {
  assert.deepEqual(knowing("abcdefgh12", "efgh123456").spansIn("- abcdefgh123456 -"), [
    { start: 2, end: 16, kind: "secret" },
  ]);
});

test("keeps the values most recently added", () => {
  const known = knowing("forgotten value");
  for (let i = 0; i < 1000; i++) {
    known.add(random(20, BASE62, i));
    known.add("renewed value");
  }
  assert.equal(known.size, 500);
  assert.equal(
    known.mask(`forgotten value, renewed value, ${random(20, BASE62, 999)}`),
    "forgotten value, [redacted], [redacted]",
  );
});
