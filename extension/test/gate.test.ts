import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { conditionsFor } from "../src/background/platform/chromium/filter-rules";
import { changedPolicy, DEFAULT_POLICY, parsePolicy } from "../src/background/policy-format";
import { generalised } from "../src/background/senses";
import { validate } from "../src/background/validate";
import { ARGS_SHAPES } from "../src/protocol.gen";
import { Failure } from "../src/shared/failure";
import { fit, normalizeEntry, ruleOf } from "../src/shared/sites";
import { seeded } from "./seeded";

const covers = (entry, address) => fit(ruleOf(normalizeEntry(entry)), new URL(address)) > 0;

test("an entry covers its site however the address is spelt", () => {
  for (const [entry, address] of [
    ["example.com", "https://user:pw@EXAMPLE.com.:8443/x"],
    ["www.example.com", "http://example.com"],
    ["example.com", "https://www.example.com"],
    ["bücher.example", "https://xn--bcher-kva.example"],
    ["127.0.0.1", "http://0x7f.1"],
    ["2130706433", "http://[::ffff:127.0.0.1]:3000"],
    ["*.example.com", "https://a.b.example.com"],
    ["*.example.com", "https://example.com"],
    ["<https://Example.com/a?b>", "https://example.com:443/"],
    ["localhost:3000", "http://localhost:3000"],
    ["http://example.com", "https://example.com"],
    ["*", "https://anything.example"],
  ]) {
    assert.ok(covers(entry, address), `${entry} should cover ${address}`);
  }
});

test("an entry covers no other site", () => {
  for (const [entry, address] of [
    ["example.com", "https://example.com@evil.example"],
    ["example.com", "https://example.com.evil.example"],
    ["example.com", "https://app.example.com"],
    ["*.example.com", "https://notexample.com"],
    ["https://example.com", "http://example.com"],
    ["https://example.com", "https://example.com:8443"],
    ["localhost:3000", "http://localhost:3001"],
    ["example.com:80", "https://example.com"],
    ["www.com", "https://com"],
  ]) {
    assert.ok(!covers(entry, address), `${entry} should not cover ${address}`);
  }
});

test("the browser's filter stops whatever a blocked entry covers", () => {
  const host = fc
    .array(fc.constantFrom("www", "a", "bank", "test"), { minLength: 2, maxLength: 4 })
    .map((labels) => labels.join("."));
  const port = fc.constantFrom("", ":80", ":8080");
  const entry = fc.tuple(fc.constantFrom("", "*.", "https://"), host, port).map((parts) => parts.join(""));
  const address = fc
    .tuple(fc.constantFrom("http://", "wss://", "https://u@"), host, fc.constantFrom("", "."), port)
    .map((parts) => new URL(parts.join("")));
  fc.assert(
    fc.property(entry, address, (text, url) => {
      const rule = ruleOf(normalizeEntry(text), true);
      const [{ regexFilter, requestDomains }] = conditionsFor([rule]);
      const isBelow = `.${url.hostname.replace(/\.$/, "")}`.endsWith(`.${requestDomains[0]}`);
      const isStopped = isBelow && new RegExp(regexFilter).test(url.href);
      return fit(rule, url) > 0 ? isStopped : !isStopped || url.hostname.includes(rule.host);
    }),
    seeded(5000),
  );
});

test("a stored entry reads back as itself", () => {
  const text = fc.oneof(
    fc.webUrl({ authoritySettings: { withPort: true, withIPv6: true, withUserInfo: true } }),
    fc.domain(),
    fc.string(),
  );
  fc.assert(
    fc.property(text, (pasted) => {
      const entry = normalizeEntry(pasted);
      return entry === undefined || normalizeEntry(entry) === entry;
    }),
    seeded(),
  );
});

test("a policy file works as people save it", () => {
  const policy = parsePolicy(
    '\uFEFF{\r\n"Allow": [" A.example, b.example\\n", ""], "ASK": " Never ", "paceMs": "0"}\r\n\r\n',
  );
  assert.deepEqual(policy, { ...DEFAULT_POLICY, allow: ["a.example", "b.example"], ask: "never", paceMs: 0 });
});

test("a bad policy is refused with the key and the cause", () => {
  for (const [text, message] of [
    ['{"alow": []}', /unknown key "alow"/],
    ['{"block": ["ftp://x.example"]}', /"block" has "ftp:\/\/x.example", which is no site/],
    ['{"block": ["a*.example"]}', /"block" has/],
    ['{"block": ["a.example"], "block": []}', /"block" twice/],
    ['{"evaluate": "false"}', /"evaluate" is "false", but must be true or false/],
    ['{"paceMs": -1}', /"paceMs" is -1/],
    ['{"version": 2}', /update Drawbridge/],
    ['{"allow": [],}', /not valid JSON/],
    ["[]", /one JSON object/],
  ]) {
    assert.throws(() => parsePolicy(text), message);
  }
});

test("any JSON is a policy or a clear refusal, and a valid request or a clear refusal", () => {
  const keys = fc.constantFrom(...Object.keys(DEFAULT_POLICY), "steps", "__proto__");
  const isClear = (read) => {
    try {
      read();
      return true;
    } catch (error) {
      return error instanceof Failure;
    }
  };
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.jsonValue())), (value) => {
      const reads = Object.values(ARGS_SHAPES).map((shape) => () => validate(value, shape, "args"));
      return [() => changedPolicy(DEFAULT_POLICY, value), ...reads].every(isClear);
    }),
    seeded(),
  );
});

test("the gate refuses a request that is not exactly of its shape", () => {
  validate({ steps: [{ do: "click", target: { node: 1 } }] }, ARGS_SHAPES.act, "act");
  for (const args of [
    {},
    { steps: [{ do: "run" }] },
    { steps: [{ do: "click", approved: true }] },
    { steps: [{ do: "click", target: { node: 1.5 } }] },
  ]) {
    assert.throws(() => validate(args, ARGS_SHAPES.act, "act"), Failure);
  }
});

test("a remembered address keeps its words and loses its ids", () => {
  assert.equal(
    generalised("https://git.example/ada/moat/issues/12/comments?x=1"),
    "https://git.example/ada/moat/issues/*/comments",
  );
  assert.equal(generalised("https://app.example/o/3f2b8c1e-7a4d-4e9b-b6a2-9d8c7e6f5a43"), "https://app.example/o/*");
});
