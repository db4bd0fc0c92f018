// Stops requests before they are sent, and gets the hooks into a document ahead of its first script. These
// listeners exist only while an agent holds a tab.

import type { WebRequest } from "webextension-polyfill";
import { ignore } from "../../../shared/failure";
import { DIALOG_URL } from "../../../shared/frame-calls";
import { Signal } from "../../signal";
import { withoutFramingBans } from "../framing";
import { type Enforcement, NOTHING_HELD, type Outgoing, type RequestGuard, type TabEvents } from "../types";
import { firefox } from "./api";
import { awaitAnswer } from "./dialogs";
import { injectEarly } from "./early-scripts";
import { listen, stopAll } from "./listen";
import { bodyText, endings, recordRequests, watchEndings } from "./network";
import { copyPdfs } from "./pdfs";

type Request = WebRequest.OnBeforeRequestDetailsType;
type Response = WebRequest.OnHeadersReceivedDetailsType;
type Verdict = WebRequest.BlockingResponse;

/**
 * A popup's first request can come before the event that says whose popup it is. These only bound the wait for it.
 * A tab that gets no event in time is judged as an agent's, never let through.
 */
const OPENER_MS = { harmless: 250, other: 3000 };
const WITH_BODY = ["blocking", "requestBody"];
const KINDS: Partial<Record<WebRequest.ResourceType, Outgoing["kind"]>> = {
  main_frame: "page",
  sub_frame: "frame",
  xmlhttprequest: "data",
  beacon: "data",
  ping: "data",
};

let events: TabEvents;
let guard: RequestGuard;
let enforcement = NOTHING_HELD;
const ownerKnown = new Signal();
/** Tabs of which it is known whether an agent's page opened them. */
const settledTabs = new Set<number>();
const tabListeners = new Map<number, () => void>();
let stopShared: (() => void) | undefined;

function outgoing({ requestId, tabId, type, url, method, originUrl, documentUrl, requestBody }: Request): Outgoing {
  return {
    ...{ tabId, url, method, kind: KINDS[type] ?? "resource", from: originUrl ?? documentUrl ?? "" },
    body: () => (requestBody ? bodyText(requestBody) || undefined : ""),
    isBrowsersOwn: () => originUrl === undefined,
    ending: () => endings.of(requestId),
  };
}

function isFromHeldSite({ from }: Outgoing): boolean {
  return enforcement.heldHosts.includes(URL.parse(from)?.hostname ?? "");
}

/** What a sandboxed frame opens has no origin, like an address that the user typed. Its tab tells them apart. */
async function mayBePopup(request: Outgoing): Promise<boolean> {
  if (request.from) return isFromHeldSite(request);
  const { openerTabId = -1, windowId = -1 } = await firefox.tabs.get(request.tabId);
  return events.isHeld(openerTabId) || (await firefox.windows.get(windowId)).type === "popup";
}

async function judge(request: Outgoing): Promise<Verdict> {
  return { cancel: !(await guard.mayGo(request).catch(ignore)) };
}

async function judgeTopLevel(details: Request): Promise<Verdict> {
  const request = outgoing(details);
  const isSettled = (): boolean => events.isHeld(request.tabId) || settledTabs.has(request.tabId);
  if (isSettled() || !(await mayBePopup(request).catch(() => true))) return judge(request);
  const isKnown = await ownerKnown.until(isSettled, OPENER_MS[guard.isHarmless(request) ? "harmless" : "other"]);
  return judge({ ...request, isUnclaimed: !isKnown });
}

/** Workers, and pages that are being closed, have no tab. */
function judgeTabless(details: Request): Promise<Verdict> | undefined {
  const request = outgoing(details);
  return request.tabId === -1 && isFromHeldSite(request) ? judge({ ...request, isUnclaimed: true }) : undefined;
}

async function onDocument({ url, type, tabId, statusCode, responseHeaders = [] }: Response): Promise<Verdict> {
  if (events.isHeld(tabId) && (statusCode < 300 || statusCode >= 400 || statusCode === 304) && /^https?:/.test(url)) {
    const { protocol, hostname, pathname } = new URL(url);
    await injectEarly(`${protocol}//${hostname}${pathname}*`);
  }
  const lifted = (enforcement.framing && events.isHeld(tabId)) || tabId === enforcement.framingTestTab;
  return type === "sub_frame" && lifted ? { responseHeaders: withoutFramingBans(responseHeaders) } : {};
}

function listenToTab(tabId: number): () => void {
  const { onBeforeRequest } = firefox.webRequest;
  return stopAll([
    listen(onBeforeRequest, { tabId }, WITH_BODY, (details: Request) =>
      details.type === "main_frame" ? undefined : judge({ ...outgoing(details), isUnclaimed: true }),
    ),
    recordRequests(events, tabId),
    watchEndings(tabId),
    copyPdfs(events, tabId),
  ]);
}

function listenToAll(): () => void {
  const { onBeforeRequest, onHeadersReceived } = firefox.webRequest;
  const { onCreatedNavigationTarget, onCommitted } = firefox.webNavigation;
  // The listener that adopts an agent's popups is older, and so has run by then.
  const settle = ({ tabId }: { tabId: number }): void => {
    settledTabs.add(tabId);
    ownerKnown.fire();
  };
  const onArrival = (details: { tabId: number; url: string }): unknown =>
    details.url !== "about:blank" && settle(details);
  onCreatedNavigationTarget.addListener(settle);
  onCommitted.addListener(onArrival);
  void firefox.tabs.query({}).then((tabs) => {
    for (const { id = -1 } of tabs) settle({ tabId: id });
  });
  return stopAll([
    () => settledTabs.clear(),
    () => onCreatedNavigationTarget.removeListener(settle),
    () => onCommitted.removeListener(onArrival),
    listen(onBeforeRequest, { types: ["main_frame"] }, WITH_BODY, judgeTopLevel),
    listen(onBeforeRequest, { urls: [`${DIALOG_URL}*`] }, ["blocking"], awaitAnswer),
    listen(onBeforeRequest, { tabId: -1 }, WITH_BODY, judgeTabless),
    watchEndings(-1),
    listen(onHeadersReceived, { types: ["main_frame", "sub_frame"] }, ["blocking", "responseHeaders"], onDocument),
  ]);
}

export function guardRequests(givenEvents: TabEvents, givenGuard: RequestGuard): void {
  events = givenEvents;
  guard = givenGuard;
}

export async function enforce(next: Enforcement): Promise<void> {
  enforcement = next;
  ownerKnown.fire();
  const tabIds = [...next.tabIds, ...next.closedTabIds];
  for (const [tabId, stop] of tabListeners) if (!tabIds.includes(tabId) && tabListeners.delete(tabId)) stop();
  for (const tabId of tabIds) if (!tabListeners.has(tabId)) tabListeners.set(tabId, listenToTab(tabId));
  if (tabIds.length > 0 || next.framingTestTab !== undefined) stopShared ??= listenToAll();
  else {
    stopShared?.();
    stopShared = undefined;
  }
  // Listeners are added in another process, in order with this call.
  await firefox.runtime.getPlatformInfo();
}
