import assert from "node:assert/strict";
import { test } from "node:test";
import { looksRandom } from "../../src/secrets/random";
import { BASE32, BASE62, HEX, JWT, random, TOKEN, UUID } from "./samples";

const ALPHABETS = { hex: HEX, base32: BASE32, base36: BASE62.slice(26), base62: BASE62, base64url: `${BASE62}-_` };

for (const [name, alphabet] of Object.entries(ALPHABETS)) {
  for (const [length, mostMisses] of [
    [16, 40],
    [32, 4],
  ] as const) {
    test(`misses at most ${mostMisses} in 2,000 ${name} strings of ${length} characters`, () => {
      const samples = Array.from({ length: 2000 }, (_, seed) => random(length, alphabet, seed));
      const misses = samples.filter((sample) => !looksRandom(sample));
      assert.ok(misses.length <= mostMisses, `${misses.length} misses`);
    });
  }
}

test("session cookies look random", () => {
  for (const value of [UUID, JWT, `s%3A${TOKEN}.abc`, `production_eu_west_${TOKEN}`])
    assert.ok(looksRandom(value), value);
});

test("words, identifiers, dates and numbers do not", () => {
  const values = `internationalization getElementsByTagNameNS XMLHttpRequestUpload MAX_CONNECTIONS_PER_HOST
    convertUtf8ToBase64String America/Los_Angeles 2024-03-15T10:20:30.000Z 1700000000000000 how-to-reset-a-password-2024
    Wiederherstellungsschluessel ada.lovelace@example.com en-US,en;q=0.9 OAuth2AuthorizationCodeGrant`;
  assert.deepEqual(values.split(/\s+/).filter(looksRandom), []);
});
