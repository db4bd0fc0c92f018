// Stops requests before they are sent, and gets the hooks into a document ahead of its first script. These
// listeners exist only while an agent holds a tab.

import type { Tabs, WebRequest } from "webextension-polyfill";
import { DIALOG_URL } from "../../../shared/frame-calls";
import { withoutFramingBans } from "../../gate/framing";
import { Signal } from "../../signal";
import { type Enforcement, type PlatformHost, POPUP_WINDOW_MS } from "../types";
import { firefox } from "./api";
import { awaitAnswer } from "./dialogs";
import { injectEarly } from "./early-scripts";
import { listen, stopAll } from "./listen";
import { recordRequests } from "./network";

type Request = WebRequest.OnBeforeRequestDetailsType;
type Response = WebRequest.OnHeadersReceivedDetailsType;
type Verdict = WebRequest.BlockingResponse;

/** A popup's first request can come before the event that says whose popup it is. */
const OPENER_MS = 250;
/** On a busy machine it can come long before. */
const FRESH_TAB_MS = 3000;

let host: PlatformHost;
let enforcement: Enforcement = { tabIds: [], heldHosts: [], blocked: [], framing: false };
const ownerKnown = new Signal();
let popupsUntil = 0;
let settledTabs = new Set<number>();
const tabListeners = new Map<number, () => void>();
let stopShared: (() => void) | undefined;

function isFromHeldSite({ originUrl, documentUrl }: Request): boolean {
  return enforcement.heldHosts.includes(URL.parse(originUrl ?? documentUrl ?? "")?.hostname ?? "");
}

/** The long wait is kept for likely or forbidden popups, as a new tab of the user may never get the event. */
function patienceFor(request: Request): number {
  const isBlocked = host.isBlocked(request.url);
  if (isFromHeldSite(request)) return isBlocked || Date.now() < popupsUntil ? FRESH_TAB_MS : OPENER_MS;
  return isBlocked && request.originUrl === undefined ? OPENER_MS : 0;
}

async function judgeTopLevel(request: Request): Promise<Verdict> {
  const { tabId, url, method } = request;
  const patience = patienceFor(request);
  if (patience > 0) await ownerKnown.until(() => host.isHeld(tabId) || settledTabs.has(tabId), patience);
  return { cancel: !(await host.mayLoad(tabId, url, method)) };
}

export async function expectPopups(): Promise<void> {
  popupsUntil = Date.now() + POPUP_WINDOW_MS;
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
    ownerKnown.fire();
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
  ownerKnown.fire();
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
