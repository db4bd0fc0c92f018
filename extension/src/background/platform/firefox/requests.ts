// Stops requests before they are sent, and gets the hooks into a document ahead of its first script. These
// listeners exist only while an agent holds a tab.

import type { Tabs, WebRequest } from "webextension-polyfill";
import { DIALOG_URL } from "../../../shared/frame-calls";
import { withoutFramingBans } from "../../gate/framing";
import { Signal } from "../../signal";
import type { Enforcement, PlatformHost } from "../types";
import { firefox } from "./api";
import { awaitAnswer } from "./dialogs";
import { injectEarly } from "./early-scripts";
import { listen, stopAll } from "./listen";
import { recordRequests } from "./network";

type Request = WebRequest.OnBeforeRequestDetailsType;
type Response = WebRequest.OnHeadersReceivedDetailsType;
type Verdict = WebRequest.BlockingResponse;

/** A popup's first request can come before the event that says whose popup it is, on a busy machine long before. */
const FRESH_TAB_MS = 3000;
/** For a request that names no origin, which the user has most likely typed. */
const TYPED_MS = 250;

let host: PlatformHost;
let enforcement: Enforcement = { tabIds: [], heldHosts: [], blocked: [], framing: false };
const adopted = new Signal();
let settledTabs = new Set<number>();
const tabListeners = new Map<number, () => void>();
let stopShared: (() => void) | undefined;

function isFromHeldSite({ originUrl, documentUrl }: Request): boolean {
  return enforcement.heldHosts.includes(URL.parse(originUrl ?? documentUrl ?? "")?.hostname ?? "");
}

async function judgeTopLevel(request: Request): Promise<Verdict> {
  const { tabId, url, method } = request;
  const isKnown = (): boolean => host.isHeld(tabId) || settledTabs.has(tabId);
  if (isFromHeldSite(request)) await adopted.until(isKnown, FRESH_TAB_MS);
  else if (request.originUrl === undefined && host.isBlocked(url)) await adopted.until(isKnown, TYPED_MS);
  settledTabs.add(tabId);
  return { cancel: !(await host.mayLoad(tabId, url, method)) };
}

async function onDocument({ url, type, tabId, statusCode, responseHeaders = [] }: Response): Promise<Verdict> {
  if (host.isHeld(tabId) && (statusCode < 300 || statusCode >= 400 || statusCode === 304) && /^https?:/.test(url)) {
    const { protocol, hostname, pathname } = new URL(url);
    await injectEarly(`${protocol}//${hostname}${pathname}*`);
  }
  const lifted = (enforcement.framing && host.isHeld(tabId)) || tabId === enforcement.framingTestTab;
  return type === "sub_frame" && lifted ? { responseHeaders: withoutFramingBans(responseHeaders) } : {};
}

function listenToTab(tabId: number): () => void {
  const { onBeforeRequest } = firefox.webRequest;
  return stopAll([
    listen(onBeforeRequest, { tabId }, ["blocking"], ({ url, type }: Request) => ({
      cancel: type !== "main_frame" && host.isBlocked(url),
    })),
    recordRequests(host, tabId),
  ]);
}

function listenToAll(): () => void {
  const { onBeforeRequest, onHeadersReceived } = firefox.webRequest;
  const onCreated = ({ id = -1 }: Tabs.Tab): unknown => setTimeout(() => settledTabs.add(id), FRESH_TAB_MS);
  firefox.tabs.onCreated.addListener(onCreated);
  // The listener that adopts an agent's popups is older, and so has run by then.
  const onOpened = ({ tabId }: { tabId: number }): void => {
    settledTabs.add(tabId);
    adopted.fire();
  };
  firefox.webNavigation.onCreatedNavigationTarget.addListener(onOpened);
  void firefox.tabs.query({}).then((tabs) => {
    settledTabs = new Set(tabs.map(({ id = -1 }) => id));
  });
  return stopAll([
    () => firefox.tabs.onCreated.removeListener(onCreated),
    () => firefox.webNavigation.onCreatedNavigationTarget.removeListener(onOpened),
    listen(onBeforeRequest, { types: ["main_frame"] }, ["blocking"], judgeTopLevel),
    listen(onBeforeRequest, { urls: [`${DIALOG_URL}*`] }, ["blocking"], awaitAnswer),
    // Service workers have no tab.
    listen(onBeforeRequest, { tabId: -1 }, ["blocking"], (request: Request) => ({
      cancel: request.tabId === -1 && isFromHeldSite(request) && host.isBlocked(request.url),
    })),
    listen(onHeadersReceived, { types: ["main_frame", "sub_frame"] }, ["blocking", "responseHeaders"], onDocument),
  ]);
}

export function guardRequests(given: PlatformHost): void {
  host = given;
}

export async function enforce(next: Enforcement): Promise<void> {
  enforcement = next;
  adopted.fire();
  for (const [tabId, stop] of tabListeners) {
    if (!next.tabIds.includes(tabId) && tabListeners.delete(tabId)) stop();
  }
  for (const tabId of next.tabIds) if (!tabListeners.has(tabId)) tabListeners.set(tabId, listenToTab(tabId));
  if (next.tabIds.length > 0 || next.framingTestTab !== undefined) stopShared ??= listenToAll();
  else {
    stopShared?.();
    stopShared = undefined;
  }
  // Listeners are added in another process, in order with this call.
  await firefox.runtime.getPlatformInfo();
}
