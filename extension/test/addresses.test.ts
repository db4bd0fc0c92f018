import assert from "node:assert/strict";
import { test } from "node:test";
import { readableAddress } from "../src/shared/addresses";

test("an address shows its words, and keeps the escapes that would mislead", () => {
  assert.equal(readableAddress("/My%20r%C3%A9sum%C3%A9/%E6%97%A5%E6%9C%AC%5B1%5D"), "/My résumé/日本[1]");
  for (const kept of ["/a%2Fb", "/a%3Fb%23c", "/%2520", "/a%0Ab", "/%E2%80%AEgpj", "/%E3%85%A4", "/%FF%C3", "/100%"])
    assert.equal(readableAddress(kept), kept);
});
