// Framing mode lets agent tabs embed pages that refuse to be framed. It ends by itself.

import { record } from "../journal";
import { Signal, stateChanged } from "../signal";

const LIFETIME_MS = 15 * 60_000;

export const framingChanged = new Signal();
/** Kept in memory only, so that any restart turns it off. */
export let framingUntil: number | undefined;
/** The dashboard's tab, during its self-test. */
export let framingTestTab: number | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function setFraming(on: boolean): void {
  clearTimeout(timer);
  framingUntil = on ? Date.now() + LIFETIME_MS : undefined;
  if (on) timer = setTimeout(() => setFraming(false), LIFETIME_MS);
  record({ kind: "policy", agent: "user", detail: `framing mode ${on ? "on" : "off"}`, outcome: "ok" });
  framingChanged.fire();
  stateChanged.fire();
}

export function setFramingTestTab(tabId: number | undefined): void {
  framingTestTab = tabId;
  framingChanged.fire();
}

/** Everything else in the page's content security policy stays in force. */
export function withoutFramingBans<Header extends { name: string; value?: string }>(headers: Header[]): Header[] {
  return headers
    .filter(({ name }) => name.toLowerCase() !== "x-frame-options")
    .map((header) => {
      if (header.name.toLowerCase() !== "content-security-policy") return header;
      return { ...header, value: header.value?.replace(/(?<=^|[;,])\s*frame-ancestors[^;,]*;?/gi, "") };
    });
}
