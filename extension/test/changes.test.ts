import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { decide, keyOfKind, keyOfRead } from "../src/background/gate/decide";
import { newestOf } from "../src/requests/content";
import { readRequest } from "../src/requests/reading";
import { factsOf, lineOf } from "../src/requests/showing";
import { rulesOf, short } from "./rules";
import { TOKEN } from "./secrets/samples";
import { seeded } from "./seeded";

const SITE = "https://app.test";
const page = new URL(SITE);

/** "METHOD path body". A body that starts with a zero byte is binary. */
function message(text) {
  const [method, path, ...rest] = text.split(" ");
  const body = rest.join(" ");
  return { method, url: new URL(path, SITE), body, isBinary: body.startsWith("\0") };
}

// biome-ignore format: a table
const PATTERNS = {
  read: [
    "GET /items?page=2", "GET /wiki/how-to-delete-a-branch?x=1", "GET /docs/operators/delete", "GET /views/removeFolderDialog.html?v=2",
    "GET /authorize?client_id=a&nonce=4f9a81c2d7", "POST /logs/_search {}", "POST /pages/3/edit/preview/ title=x",
    'POST /api/rows {"filter":"a","pageSize":20}', 'POST /api/notes/getDeleted {"id":1}', "POST /admin-ajax.php action=query-attachments",
    'POST /graphql {"query":"query Notes { deleted { id } }"}', 'POST /graphql [{"query":"{ a }"},{"query":"query { b }"}]',
    'POST /graphql {"operationName":"GetNotes","extensions":{}}', 'POST /rpc {"method":"notes.list"}',
    'MESSAGE /comms {"subscribe":"status/#"}', 'MESSAGE /ws {"type":"subscribe","payload":{"query":"subscription { a }"}}',
    'MESSAGE /channels \0\0{"msg_type":"kernel_info_request"}{}', 'MESSAGE /channels {"header":{"msg_type":"history_request"}}',
  ],
  noise: [
    "POST /g/collect?v=2", "POST /editing-sessions/ping/app/page/3/5/ a=1", "POST /editing-sessions/release/5/", "PUT /me/layout {}",
    "POST /auth/refresh", "MESSAGE /socket.io 2", 'MESSAGE /worker.js {"type":"close"}', 'MESSAGE /socket [null,"3","phoenix","heartbeat",{}]',
  ],
  change: [
    "PUT /rest/config {}", "POST /rest/db/scan?folder=a", "POST /flows {}", "POST /pages/3/set_position/?position=1", "POST /pages/3/lock/",
    "POST /lists", "POST /messages/7/read", 'POST /search/save {"q":"a"}', 'POST /saved-searches {"q":"a"}', 'POST /tasks {"order":[2,1]}',
    "POST /settings/analytics on=1", "PUT /search {}", 'POST /rpc {"method":"getOrCreate"}', 'POST /rpc [{"method":"list"},{"x":1}]',
    'POST /graphql {"query":"query A { a } mutation B { pin }","operationName":"A"}', "GET /graphql?query=mutation{pin}",
    "GET /wp-admin/plugins.php?action=activate&_wpnonce=4f9a81c2d7", 'MESSAGE /socket.io 42["rename",{}]', 'MESSAGE /ws {"type":"close","issue":4}', "POST /pages/3/edit/ form-0-DELETE=",
  ],
  action: [
    "POST /rest/system/shutdown", "POST /issues/3/comments a=b", "POST /pages/3/edit/ action-publish=action-publish", 'MESSAGE /t ["stdin","l"]',
    'MESSAGE /channels \0\0{"msg_type":"execute_request"}{"code":"}"}', 'POST /api/query {"query":"DROP TABLE notes"}',
  ],
  deletion: [
    "DELETE /logs/3", "GET /items/3/delete", "GET /delete_user.php?id=3", "GET /post.php?action=trash&post=3", "POST /notes/3 _method=DELETE",
    'POST /graphql {"query":"mutation { deleteNote(id: 1) }"}', "POST /search/history/delete", 'POST /list {"action":"remove"}',
  ],
  payment: ["POST /v1/charges", "POST /cart/checkout", "POST /next recipient_iban=DE02&amount=5"],
  opaque: ["MESSAGE /sync \0\u0001\u0002"],
};

for (const [expected, requests] of Object.entries(PATTERNS)) {
  for (const text of requests) {
    test(`${JSON.stringify(text)} is ${expected}`, () => {
      const { nature, gravity } = readRequest(message(text));
      assert.equal(gravity ?? nature, expected);
    });
  }
}

test("a shape ignores ids and values, and tells operations and structures apart", () => {
  const shape = (text) => readRequest(message(text)).shape;
  assert.equal(shape('PUT /notes/1 {"a":1,"b":{"c":1}}'), shape('PUT /notes/22 {"b":[],"a":2}'));
  assert.notEqual(shape('POST /api {"action":"a"}'), shape('POST /api {"action":"b"}'));
  assert.notEqual(shape('POST /api {"a":1}'), shape('POST /api {"a":1,"b":1}'));
});

test("the user sees fields or a difference, the agent no value, and nobody a secret", () => {
  const facts = (text, loaded?) =>
    factsOf(message(text), readRequest(message(text)), loaded).map(({ label, value }) => `${label}: ${value}`);
  assert.deepEqual(facts(`POST /a?to=Bob note=&password=tiger-4471&text=${TOKEN}`).slice(0, 3), [
    "to: Bob",
    "note: (empty)",
    "password: [redacted]",
  ]);
  assert.ok(!facts(`POST /a {"text":"the API key is ${TOKEN}"}`).join().includes(TOKEN));
  const loaded = {
    same: 1,
    text: `${"a ".repeat(500)}old${" z".repeat(500)}`,
    rows: [
      { id: "x", n: 1 },
      { id: "y", n: 2 },
    ],
  };
  const [, removed, text] = facts(
    `PUT /a ${JSON.stringify({ ...loaded, text: loaded.text.replace("old", "new"), rows: loaded.rows.slice(1) })}`,
    loaded,
  );
  assert.equal(removed, "rows[x]: (removed)");
  assert.match(text, /^text: ….{40}old.{40}… → ….{40}new.{40}…$/);
  const many = Object.fromEntries(Array.from({ length: 230 }, (_, index) => [`f${index}`, 1]));
  assert.equal(facts(`POST /a ${JSON.stringify(many)}`).at(-1), "Not shown: 30 more fields");
  const sent = message('POST https://api.test/rpc?q=private {"method":"save","text":"private"}');
  assert.equal(lineOf(sent, readRequest(sent), page), "POST https://api.test/rpc (save)");
});

test("any body is read and shown without an error", () => {
  const body = fc.oneof(
    fc.json(),
    fc.string({ unit: fc.constantFrom("{", '"', "}", "\\", "a", "=", "&", "--", "\r\n", "\0", "[") }),
  );
  fc.assert(
    fc.property(fc.constantFrom("POST", "MESSAGE"), body, fc.jsonValue(), (method, text, loaded) => {
      const sent = message(`${method} /a ${text}`);
      assert.ok(Array.isArray(factsOf(sent, readRequest(sent), loaded)));
    }),
    seeded(),
  );
});

test("a difference is shown against the whole thing, and only for what replaces it", () => {
  const loaded = newestOf([
    { text: "old", time: 1 },
    { text: null, time: 2 },
  ]);
  assert.deepEqual(loaded, { text: "old", time: 2 });
  const adding = message('POST /files {"path":"","type":"folder"}');
  const folder = { path: "", type: "folder", content: [{ name: "a" }, { name: "b" }, { name: "c" }] };
  assert.deepEqual(
    factsOf(adding, readRequest(adding), folder).map(({ label }) => label),
    ["path", "type"],
  );
});

const TASK = { kind: "task", site: SITE };
const remembered = (key) => ({ kind: "action", key });
const pressed = (gravity?) => ({ deed: { key: "control", gravity, isWatched: true } });

function verdict(change, standing = {}, policy = {}) {
  const whole = { shape: "s", nature: "change", method: "POST", cause: "agent", ...change };
  const result = decide(
    rulesOf({ allow: ["app.test"], ...policy }),
    { scopes: [], ...standing },
    { to: "change", page, change: whole },
  );
  return result.isChange ? "send" : short(result);
}

// biome-ignore format: a table
for (const [expected, change, standing, policy] of [
  ["ask browser", {}],
  ["allow", { cause: "loading" }],
  ["allow", { habit: "alike" }],
  ["allow", { habit: "alike", method: "POST" }, { draft: true }],
  ["draft", { habit: "alike", method: "PUT" }, { draft: true }],
  ["allow", { cause: "user", gravity: "deletion" }],
  ["allow", { nature: "noise", ...pressed("deletion") }],
  ["allow", { habit: "same", ...pressed("deletion") }],
  ["ask browser", { habit: "alike", ...pressed("deletion") }],
  ["ask browser", { habit: "same", holdsTypedText: true }],
  ["ask browser", { cause: "loading", gravity: "action" }],
  ["ask browser", { nature: "read", soundsGrave: true, method: "GET", ...pressed("deletion") }],
  ["allow", { nature: "read", soundsGrave: true, method: "GET", ...pressed() }],
  ["denied", { cause: "loading", denied: "now" }],
  ["ask browser", { denied: "before", cover: "deletion" }, { scopes: [TASK] }],

  ["send", {}, { scopes: [TASK] }],
  ["ask browser", pressed("action"), { scopes: [TASK] }],
  ["ask browser", {}, { scopes: [{ ...TASK, site: "https://other.test" }] }],
  ["send", { cover: "ordinary" }],
  ["ask browser", { cover: "ordinary", gravity: "action" }],
  ["ask browser", { cover: "deletion", gravity: "payment" }],
  ["send", { isOwed: true, gravity: "deletion" }],
  ["send", { gravity: "action" }, { scopes: [remembered(keyOfKind(SITE, "s", "action"))] }],
  ["ask browser", pressed("action"), { scopes: [remembered(keyOfKind(SITE, "s", undefined))] }],
  ["send", pressed("action"), { scopes: [remembered("control")] }],
  ["ask browser", { gravity: "deletion", ...pressed("action") }, { scopes: [remembered("control")] }],
  ["allow", { holdsTypedText: true }, { scopes: [remembered(keyOfRead(SITE, "s"))] }],
  ["ask browser", pressed("deletion"), { scopes: [remembered(keyOfRead(SITE, "s"))] }],

  ["send", { gravity: "payment" }, {}, { ask: "never" }],
  ["ask token", {}, {}, { approveIn: "token" }],
  ["ask browser", {}, { isBetweenCalls: true }, { approveIn: "token" }],
  ["site_read_only", {}, {}, { read: ["app.test"], ask: "never" }],
  ["read_only", {}, { readOnly: true }, { ask: "never" }],
]) {
  test(`${expected}: ${JSON.stringify([change, standing, policy])}`, () => assert.equal(verdict(change, standing, policy), expected));
}

const risks = fc.constantFrom(undefined, "action", "deletion", "payment");
const changes = fc.record({
  nature: fc.constantFrom("change", "noise"),
  cause: fc.constantFrom("agent", "loading"),
  gravity: risks,
  habit: fc.constantFrom(undefined, "alike", "same"),
  holdsTypedText: fc.boolean(),
  deed: risks.map((gravity) => pressed(gravity).deed),
});
const grants = fc.subarray([
  TASK,
  remembered("control"),
  ...[undefined, "action", "deletion", "payment"].map((risk) => remembered(keyOfKind(SITE, "s", risk))),
]);

test("no grant and no habit sends a payment or a deletion, a denied change, or anything of a draft", () => {
  fc.assert(
    fc.property(changes, grants, fc.constantFrom("payment", "deletion"), (change, scopes, gravity) => {
      assert.equal(verdict({ ...change, gravity }, { scopes }), "ask browser");
      assert.equal(verdict({ ...change, denied: "now", cover: "deletion" }, { scopes }), "denied");
      assert.notEqual(verdict({ ...change, cover: "deletion" }, { scopes, draft: true }, { ask: "never" }), "send");
    }),
    seeded(),
  );
});
