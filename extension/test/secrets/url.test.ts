import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { scrubUrl } from "../../src/secrets/url";
import { seeded } from "../seeded";
import { GITHUB_TOKEN, HASH, JWT, TOKEN, UUID } from "./samples";

/** What goes stands between « and ». Everything else must stay. */
const URLS = [
  "https://ada:«p@ss»@example.com/a%2fb?x=1",
  `https://«${HASH}»@git.example/repo.git`,
  "/login?user=ada&password=«abc»&next=%2Fhome",
  `https://app.example/cb?code=«${TOKEN}»&state=«af0ifjsldkj»#top`,
  `https://app.example/#access_token=«${TOKEN}»&token_type=bearer`,
  `https://app.example/#/reset/«${TOKEN}»?lang=de`,
  `https://files.example/file/abc#«${TOKEN}»`,
  `https://bucket.example/a.png?X-Amz-Expires=60&X-Amz-Signature=«${HASH}»`,
  `?anything=«${TOKEN}»&q=«${GITHUB_TOKEN}»`,
  `/view/«${JWT}»/page`,
  `/cart;jsessionid=«${HASH}»?page=2`,
  `/users/password-reset/«${HASH}»`,
  `/verify/«${UUID}»`,
  `https://hooks.chat.example/services/T024/B048/«${TOKEN}»`,
  `/api/webhooks/123456789012345678/«${TOKEN}»`,
  "/go?to=https%3A%2F%2Fb.example%2F%3Fa%3D%C3%A9%26token%3D«abc%2Bd»%26b%3D2&c=3",
  "/go?to=%2Fgo%3Fto%3D%252Fx%253Ftoken%253D«abc»",
  "/go?to=https%253A%252F%252Fb.example%252F%253Ftoken%253D«abc»",
  "/go?to=/x?token=«abc»",
  "/x?a=1&amp;api_key=«abc»",
  "ssh://git@git.example/repo.git",
  `/ada/auth/commit/${HASH}#diff-${HASH}`,
  `/ada/repo/blob/${HASH}/token.go?ref=${HASH}#L10`,
  `/orders/${UUID}?view=${UUID}`,
  `/settings/tokens/${UUID}`,
  `https://docs.example/document/d/${TOKEN}/edit?docId=${TOKEN}`,
  "/blog/reset/how-to-reset-your-password-in-2024",
  "/issues?state=closed&code=US&key=PROJ-1234&token=&q=reset+my+token&sort=recentlyUpdatedFirst",
  "%zz%E0%A4%A?=&&#",
  "",
];

for (const marked of URLS) {
  test(`scrubs ${marked}`, () => {
    const expected = marked.replace(/«[^»]*»/g, "[redacted]");
    assert.equal(scrubUrl(marked.replace(/[«»]/g, "")), expected);
    assert.equal(scrubUrl(expected), expected);
  });
}

test("a token parameter goes whatever its value, and nothing else changes", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", minLength: 1 }), (value) => {
      const url = `https://example.com/a?token=x${encodeURIComponent(value)}&b=%7e`;
      assert.equal(scrubUrl(url), "https://example.com/a?token=[redacted]&b=%7e");
    }),
    seeded(),
  );
});

test("a malformed URL without secrets comes back as it is", () => {
  const urls = fc.string({ unit: fc.constantFrom(..."/?#&=%;.a2é\ud800"), maxLength: 12 });
  fc.assert(
    fc.property(urls, (url) => scrubUrl(url) === url),
    seeded(),
  );
});
