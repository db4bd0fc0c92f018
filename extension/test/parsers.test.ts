import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { redactBody, redactHeader } from "../src/secrets/redact";
import { Failure } from "../src/shared/failure";
import { parseChord } from "../src/shared/keys";
import { TOKEN } from "./secrets/samples";
import { seeded } from "./seeded";

function textOf(...fragments) {
  const piece = fc.oneof(fc.constantFrom(...fragments), fc.string({ unit: "binary", maxLength: 4 }));
  return fc.array(piece).map((pieces) => pieces.join(""));
}

test("any text is a key or a clear refusal", () => {
  fc.assert(
    fc.property(textOf("Control", "Shift", "+", "Enter", "Key", "A", " ", "constructor", "__proto__"), (text) => {
      try {
        assert.equal(typeof parseChord(text).key, "string");
      } catch (error) {
        assert.ok(error instanceof Failure, String(error));
      }
    }),
    seeded(),
  );
});

test("a broken body or header is still text", () => {
  const type = fc.constantFrom("application/json", "application/x-www-form-urlencoded", "multipart/form-data", "");
  const text = textOf("{", "}", "[", '"', "\\", "\\u", ":", ",", "%", "&", "=", "--", "\r\n", "password", TOKEN);
  fc.assert(
    fc.property(text, type, fc.constantFrom("cookie", "location", "authorization", "x"), (body, kind, header) => {
      assert.equal(typeof redactBody(body, kind), "string");
      assert.equal(typeof redactHeader(header, body), "string");
    }),
    seeded(),
  );
});

test("a password goes from JSON, whatever stands around it, and the rest is still JSON", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (before, after) => {
      const redacted = redactBody(JSON.stringify([before, { password: TOKEN }, after]), "application/json");
      assert.ok(!redacted.includes(TOKEN));
      assert.equal(JSON.parse(redacted).length, 3);
    }),
    seeded(),
  );
});
