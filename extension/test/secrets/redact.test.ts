import assert from "node:assert/strict";
import { test } from "node:test";
import { redactBody, redactHeader, redactText } from "../../src/secrets/redact";
import { CARD, GITHUB_TOKEN, HASH, TOKEN } from "./samples";

/** What goes stands between « and ». Everything else must stay. */
function assertRedacts(marked: string, redact: (text: string) => string): void {
  const redacted = redact(marked.replace(/[«»]/g, ""));
  assert.equal(redacted.replace(/\[redacted \w+\]/g, "[redacted]"), marked.replace(/«[^»]*»/g, "[redacted]"));
}

test("text names the kind of each secret, and a second pass changes nothing", () => {
  const redacted = redactText(`Paid by ${CARD}, password: hunter2!x, see https://a.example/?token=abc`);
  assert.equal(
    redacted,
    "Paid by [redacted card], password: [redacted password], see https://a.example/?token=[redacted token]",
  );
  assert.equal(redactText(redacted), redacted);
  assert.equal(redactText(TOKEN, "API key"), "[redacted key]");
});

const HEADERS: [name: string, value: string][] = [
  ["Authorization", "Bearer «abc»"],
  ["proxy-authorization", "«abc def»"],
  ["Cookie", "theme=«dark»; sid=«a=b»; empty="],
  ["Set-Cookie", "a=«1»; Expires=Wed, 21 Oct 2026 07:28:00 GMT; Path=/\nb=«2»; HttpOnly, c=«3»"],
  ["X-Api-Key", "«abc»"],
  ["X-CSRF-Token", "«abc»"],
  ["Location", "/cb?token=«abc»&lang=de"],
  ["Referer", "https://ada:«abc»@example.com/"],
  ["Link", "<https://example.com/?page=2&access_token=«abc»>; rel=next"],
  ["X-Debug", `«${GITHUB_TOKEN}»`],
  ["ETag", `"${HASH}"`],
  ["X-Request-Id", TOKEN],
  ["Access-Control-Allow-Credentials", "true"],
  ["Content-Type", "text/html; charset=utf-8"],
];

for (const [name, value] of HEADERS) {
  test(`redacts the header ${name}`, () => assertRedacts(value, (text) => redactHeader(name, text)));
}

const part = (name: string, value: string) =>
  `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;

const BODIES: [what: string, type: string, body: string][] = [
  ["nested JSON", "application/json", '{ "a": [{"user": {"password": "«x\\"y»", "name": "Ada"}}], "token": null }'],
  ["truncated JSON", "application/json", '{"id": 7, "access_token": "«abc»'],
  ["a list under a secret name", "application/json", '{"recovery_codes": ["«a»", "«b»"], "tags": ["c"]}'],
  ["name and value members", "application/json", '[{"name":"password","value":"«x»"},{"name":"q","value":"y"}]'],
  [
    "secrets in JSON strings",
    "application/json",
    `{"note": "use «${GITHUB_TOKEN}»", "key": "«${TOKEN}»", "sha": "${HASH}"}`,
  ],
  ["JSON in JSON", "application/json", '{"body": "{\\"password\\":\\"«abc»\\"}"}'],
  ["JSON sent as text", "text/plain", '{"pin":"«12»","max_tokens":5}'],
  ["a form", "application/x-www-form-urlencoded", "user=ada&user%5Bpassword%5D=«a+b%26»&state=open"],
  ["a form's free text", "application/x-www-form-urlencoded", `note=my+card%3A+«${CARD}»&a=b`],
  ["multipart", "multipart/form-data; boundary=b", `${part("title", "Hi")}${part("_csrf", "«a\r\nb»")}--b--`],
  [
    "XML",
    "text/xml",
    '<a><w:Password t="1">«x y»</w:Password><token><![CDATA[«z»]]></token><b secret="«abc»">c</b></a>',
  ],
  ["XML settings", "application/xml", '<add key="ApiKey" value="«abc»"/><add key="Theme" value="dark"/>'],
  ["plain text", "text/plain", "user: ada\npassword: «hunter2!x»"],
];

for (const [what, type, body] of BODIES) {
  test(`redacts ${what}`, () => assertRedacts(body, (text) => redactBody(text, type)));
}

test("a redacted number leaves valid JSON", () => {
  assert.deepEqual(JSON.parse(redactBody('{"cvc":123,"n":4}', "application/json")), { cvc: "[redacted]", n: 4 });
});

test("JSON may be nested deeper than the call stack", () => {
  assertRedacts(`${'{"a":['.repeat(50_000)}{"secret":"«x»"}`, (text) => redactBody(text, "application/json"));
});

test("a code that is sent a character at a time is hidden, and other short values are not", () => {
  for (const body of [
    "d1=4&d2=8&d3=2&d4=9&next=home",
    "box%5B0%5D=4&box%5B1%5D=8&box%5B2%5D=2&box%5B3%5D=9&next=home",
    '{"d1": "4", "d2": "8", "d3": "2", "d4": "9", "next": "home"}',
    '{"boxes": ["4", "8", "2", "9"], "next": "home"}',
  ]) {
    const shown = redactBody(body, "");
    assert.ok(!/[="][89]/.test(shown) && shown.includes("home"), shown);
  }
  for (const body of ["page=1&size=5&sort=a&tab=2", '{"ids": [1, 2, 3, 4]}']) assert.equal(redactBody(body, ""), body);
});
