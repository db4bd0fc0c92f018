import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { decide, isNamedExactly, keyOfPair } from "../src/background/gate/decide";
import { isOnPrivateNetwork } from "../src/background/privacy/domains";
import { mayHold, textOf, withText } from "../src/background/privacy/trail";
import { rulesOf, short } from "./rules";
import { seeded } from "./seeded";

const MAIL = { site: "https://mail.corp.test", domain: "corp.test" };
const HISTORY = { site: "your history", domain: "history" };
const LISTS = { allow: ["other.test", "*.corp.test"], read: ["read.test"], block: ["block.test"] };
const carry = (host, domain = host, sources = [MAIL], to = "read") => ({
  ...{ to: "carry", domain, sources },
  way: { to, url: new URL(`https://${host}/?d=1`) },
});
const granted = (kind, from = "corp.test", to = "other.test") => ({ scopes: [{ kind, key: keyOfPair(from, to) }] });
const run = { kind: "run", origins: ["https://other.test"], unattended: false, actionsLeft: 1 };

// biome-ignore format: a table
for (const [expected, operation, standing = {}, policy = {}] of [
  ["ask browser", carry("other.test")],
  ["ask token", carry("other.test"), {}, { approveIn: "token" }],
  ["ask browser", carry("new.test"), {}, { approveIn: "token" }],
  ["allow", carry("other.test", "other.test", [])],
  ["allow", carry("wiki.corp.test", "corp.test")],
  ["ask browser", carry("wiki.corp.test", "corp.test", [MAIL, HISTORY])],
  ["ask browser", carry("other.test", "other.test", [HISTORY]), {}, { public: ["*"] }],
  ["site_blocked", carry("block.test")],
  ["site_read_only", carry("read.test", "read.test", [MAIL], "act")],
  ["allow", carry("other.test"), granted("carry")],
  ["allow", carry("other.test"), granted("action")],
  ["ask browser", carry("other.test"), granted("carry", "other.test", "corp.test")],
  ["ask browser", carry("other.test"), { scopes: [run, ...granted("action").scopes] }],
  ["allow", carry("other.test"), {}, { public: ["mail.corp.test"], private: ["*.corp.test"] }],
  ["ask browser", carry("other.test"), {}, { public: ["mail.corp.test"], private: ["mail.corp.test"] }],
  ["allow", carry("other.test"), {}, { ask: "never" }],
  ["private_text", carry("other.test"), granted("action"), { ask: "never", private: ["*.corp.test"] }],
  ["allow", carry("wiki.corp.test", "corp.test"), {}, { ask: "never", private: ["*.corp.test"] }],
]) {
  test(`${expected}: a carry to ${operation.domain} with ${JSON.stringify([standing, policy, operation.sources])}`, () => {
    assert.equal(short(decide(rulesOf({ ...LISTS, ...policy }), { scopes: [], ...standing }, operation)), expected);
  });
}

test("only the bare address of a site that is named exactly carries nothing", () => {
  const isNamed = (address) => isNamedExactly(rulesOf(LISTS), { scopes: [] }, new URL(address));
  assert.ok(["https://other.test", "https://read.test/"].every(isNamed));
  const others = ["https://a.corp.test", "https://other.test/a", "https://other.test/?a", "https://other.test/#a"];
  assert.ok(![...others, "https://a@other.test", "https://other.test:4711", "https://new.test"].some(isNamed));
});

test("a private network is told by its address or its name", () => {
  const isPrivate = (host) => isOnPrivateNetwork(new URL(`http://${host}/`));
  const inside =
    "localhost 127.0.0.1 10.1.2.3 172.31.0.1 192.168.1.1 100.64.0.1 [fd12::1] [::1] nas printer.local a.home.arpa";
  for (const host of inside.split(" ")) assert.ok(isPrivate(host), host);
  for (const host of "172.32.0.1 8.8.8.8 [2001:db8::1] 10.example.com local.example".split(" "))
    assert.ok(!isPrivate(host), host);
});

test("a link that holds typed text, however it is spelled, is not the page's own", () => {
  const spellings = [encodeURIComponent, (text) => btoa(text), (text) => Buffer.from(text).toString("hex")];
  fc.assert(
    fc.property(fc.stringMatching(/^[A-Za-z][A-Za-z\d ]{11,40}\d$/), fc.constantFrom(...spellings), (text, spell) => {
      const written = withText(undefined, text, "typed", []);
      const links = [`https://other.test/?q=${spell(text)}`, `https://other.test/find/${spell(text)}`];
      assert.ok(links.every((link) => mayHold(written, { url: new URL(link), kind: "page" })));
      assert.ok(!mayHold(written, { url: new URL("https://other.test/manual?page=3"), kind: "page" }));
    }),
    seeded(),
  );
});

test("text from which a page can make a link taints every new one, also when it comes in pieces", () => {
  const link = { url: new URL("https://other.test/anything"), kind: "page" };
  for (const pieces of [["[a](x)"], ["<a href=x>"], [..."https://x"], ["https:/", "/x"], ["&#111;"]]) {
    const written = pieces.reduce((before, piece) => withText(before, piece, "typed", []), undefined);
    assert.ok(mayHold(written, link), pieces.join(""));
  }
  assert.ok(!mayHold(withText(undefined, textOf(new URL("https://a.test/issues/5?tab=files")), "address", []), link));
});
