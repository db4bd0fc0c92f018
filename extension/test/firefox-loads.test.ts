import assert from "node:assert/strict";
import { test } from "node:test";
import { FirefoxLoads } from "../src/background/platform/firefox/loads";
import type { RequestRecord } from "../src/background/platform/types";
import { Signal } from "../src/background/signal";

const URL = "https://shop.example/";
const CODES = { abort: "Error code 2152398850", distrust: "Error code 2153398258" };
const DISTRUSTED = "net::ERR_CERT_OR_SSL";

/** Plays Firefox's reports of one address, and returns the ends of loads that were told. */
async function endsOf(reports: string): Promise<string[]> {
  const tab = { id: 1, requests: [] as RequestRecord[], changed: new Signal(), gone: undefined };
  const ends: string[] = [];
  const loads = new FirefoxLoads(tab, {
    onAsk() {},
    onBegin() {},
    onCommit: () => ends.push("arrived"),
    onError: (_, error) => ends.push(error),
  });
  const update = (facts: Partial<RequestRecord>): unknown => Object.assign(tab.requests.at(-1) ?? {}, facts);
  const steps: Record<string, () => unknown> = {
    ask: () => loads.onAsk(URL),
    begin: () => loads.onBegin(URL),
    abort: () => loads.onError(URL, CODES.abort),
    distrust: () => loads.onError(URL, CODES.distrust),
    commit: () => loads.onCommit(URL),
    request: () => tab.requests.push({ url: URL, isTopLevel: true } as RequestRecord),
    answered: () => update({ status: 200 }),
    failed: () => update({ error: "The certificate is not trusted.", durationMs: 1 }),
    cancelled: () => update({ error: "NS_BINDING_ABORTED", durationMs: 1 }),
  };
  for (const report of reports.split(" ")) {
    steps[report]?.();
    tab.changed.fire();
    await new Promise(setImmediate);
  }
  return ends;
}

const CASES: Array<[reports: string, ends: string[]]> = [
  ["ask begin request answered abort begin commit", ["arrived"]],
  ["ask begin request answered begin abort commit", ["arrived"]],
  ["ask begin request abort failed begin distrust commit", [DISTRUSTED]],
  ["ask begin request distrust abort commit failed", [DISTRUSTED]],
  ["ask begin request distrust begin failed commit", [DISTRUSTED]],
  ["ask begin request commit distrust failed", [DISTRUSTED]],
  ["ask begin request commit failed", [DISTRUSTED]],
  ["ask begin request failed distrust commit ask begin request answered commit", [DISTRUSTED, "arrived"]],
  ["ask begin request abort cancelled", ["net::ERR_ABORTED"]],
  ["ask commit", ["the browser refuses that address or port"]],
];

for (const [reports, ends] of CASES) {
  test(`each load ends once: ${reports}`, async () => assert.deepEqual(await endsOf(reports), ends));
}
