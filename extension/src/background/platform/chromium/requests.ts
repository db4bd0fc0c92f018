// Says which of an agent tab's requests the debugger pauses, and keeps the browser's own filter ahead of what cannot be paused.

import { ignore } from "../../../shared/failure";
import { Queue } from "../../signal";
import { type Enforcement, NOTHING_HELD, type RequestGuard, type Seal, type TabEvents } from "../types";
import {
  attach,
  detached,
  detaching,
  isAttached,
  isLost,
  onSession,
  onWorkerSession,
  type Session,
  send,
  sessionsOf,
  workerSessionsOf,
} from "./debugger";
import { rulesFor } from "./filter-rules";
import { DATA_TYPES, failHeld, holdRequests } from "./holding";
import { observeRequests } from "./network";
import { blockInWorkers, watchWorkers } from "./workers";

let events: TabEvents;
let guard: RequestGuard;
let enforcement = NOTHING_HELD;
let applied: { text: string; ids: number[] } | undefined;
const updates = new Queue();
/** Tabs that were made while agents held one, and have had no page yet. */
const freshTabs = new Set<number>();
/** Tabs whose debugger pauses their top-level requests. */
const guardedTabs = new Set<number>();
/** In a tab without the debugger, the one origin that the gate has let its next page come from. */
const permitted = new Map<number, string>();

function isIdle(): boolean {
  return enforcement.tabIds.length + enforcement.closedTabIds.length === 0;
}

/** The user's page loads send us a message only while some tab is fresh. */
function settle(tabId: number): void {
  freshTabs.delete(tabId);
  if (freshTabs.size === 0) chrome.webNavigation.onCommitted.removeListener(onFirstPage);
}

/** The browser names a tab's opener before the tab gets a page, or fails to. */
function onFirstPage({ tabId, frameId, url }: { tabId: number; frameId: number; url: string }): void {
  if (frameId !== 0 || url === "about:blank" || !freshTabs.has(tabId)) return;
  settle(tabId);
  void applyRules();
}

function isInForce({ tabId, when }: Seal): boolean {
  return when === "now" || (!guardedTabs.has(tabId) && (when === "unpaused" || !isLost(tabId)));
}

async function updateRules(): Promise<void> {
  const { declarativeNetRequest: filter } = chrome;
  const open = isIdle() ? [] : (await chrome.tabs.query({})).map(({ id = -1 }) => id);
  const isUnguarded = (id: number): boolean => !guardedTabs.has(id) && (isLost(id) || freshTabs.has(id));
  const rules = rulesFor(enforcement, {
    settled: open.filter((id) => !freshTabs.has(id) || guardedTabs.has(id)),
    unguarded: new Map(enforcement.tabIds.filter(isUnguarded).map((id) => [id, permitted.get(id)])),
    seals: enforcement.seals.filter(isInForce),
  });
  const text = JSON.stringify(rules);
  if (text === applied?.text) return;
  const removeRuleIds = applied?.ids ?? (await filter.getSessionRules()).map(({ id }) => id);
  const addRules = rules.map((rule, index) => ({ ...rule, id: index + 1 }));
  await filter.updateSessionRules({ removeRuleIds, addRules });
  applied = { text, ids: addRules.map(({ id }) => id) };
}

function applyRules(): Promise<void> {
  return updates.run(updateRules);
}

function patternsFor({ holdingTabIds, embeddingTabIds }: Enforcement, tabId: number): object[] {
  const types = ["Document", ...(holdingTabIds.includes(tabId) ? DATA_TYPES : [])];
  return [
    ...(embeddingTabIds.includes(tabId) ? [{ urlPattern: "http*" }] : []),
    ...types.map((resourceType) => ({ resourceType })),
    { resourceType: "Document", requestStage: "Response" },
  ];
}

function intercept(session: Session): Promise<unknown> {
  return send(session, "Fetch.enable", { patterns: patternsFor(enforcement, session.tabId) });
}

/** What the browser loads ahead of a click goes round both the debugger and the filter. */
function allowPreloading(allowed: boolean): Promise<void> {
  const setting = chrome.privacy.network.networkPredictionEnabled;
  return allowed ? setting.clear({}) : setting.set({ value: false });
}

export async function enforce(next: Enforcement): Promise<void> {
  const before = enforcement;
  const differs = (read: (one: Enforcement) => unknown): boolean =>
    before === NOTHING_HELD || JSON.stringify(read(before)) !== JSON.stringify(read(next));
  enforcement = next;
  if (differs(({ blocked }) => blocked)) {
    permitted.clear();
    blockInWorkers(next.blocked, next.tabIds);
  }
  const outdated = next.tabIds.filter((id) => isAttached(id) && differs((one) => patternsFor(one, id)));
  await Promise.all([
    applyRules(),
    differs(({ tabIds }) => tabIds.length === 0) && allowPreloading(next.tabIds.length === 0),
    ...outdated
      .flatMap((id) => [...sessionsOf(id), ...workerSessionsOf(id)])
      .map((session) => intercept(session).catch(ignore)),
  ]);
}

/** Whether a top-level load that failed so was only stopped for a moment, and will be sent again. */
export function repeatsLoad(tabId: number, error: string): boolean {
  return error.includes("BLOCKED_BY_CLIENT") && (freshTabs.has(tabId) || isLost(tabId));
}

/** Sends a stopped request again, intact: for the gate to judge in an agent's tab, and as it was in the user's. */
async function repeat(tabId: number, url: string): Promise<void> {
  // The error page holds no other extension's frame, so the debugger can come back.
  if (events.isHeld(tabId)) await attach(tabId);
  if (events.isHeld(tabId) && !guardedTabs.has(tabId)) {
    const { origin } = new URL(url);
    // If that site was let through and is stopped all the same, the filter is another extension's.
    if (
      permitted.get(tabId) === origin ||
      !(await guard.mayGo({
        tabId,
        kind: "page",
        url,
        method: "GET",
        from: "",
        body: () => "",
        ending: async () => ({}),
      }))
    )
      return;
    permitted.set(tabId, origin);
  }
  settle(tabId);
  await applyRules();
  await (isAttached(tabId) ? send(tabId, "Page.reload") : chrome.tabs.reload(tabId));
}

export function holdsRequests(tabId: number): boolean {
  return guardedTabs.has(tabId);
}

export function guardRequests(givenEvents: TabEvents, givenGuard: RequestGuard): void {
  events = givenEvents;
  guard = givenGuard;
  watchWorkers();
  onSession((session) => {
    const intercepting = intercept(session);
    return [
      session.sessionId ? intercepting : intercepting.then(() => guardedTabs.add(session.tabId)).then(applyRules),
    ];
  });
  onWorkerSession(intercept);
  holdRequests(events, guard, () => enforcement.framing);
  observeRequests(guard, (tabId) => !enforcement.holdingTabIds.includes(tabId));
  // The browser's own filter takes over before the debugger goes.
  detaching.add(async (tabId) => {
    guardedTabs.delete(tabId);
    await applyRules();
    await failHeld(tabId);
  });
  detached.add((tabId) => {
    guardedTabs.delete(tabId);
    void failHeld(tabId);
    void applyRules();
  });
  chrome.tabs.onCreated.addListener(({ id = -1 }) => {
    if (isIdle()) return;
    freshTabs.add(id);
    chrome.webNavigation.onCommitted.addListener(onFirstPage);
  });
  chrome.tabs.onRemoved.addListener((tabId) => {
    settle(tabId);
    permitted.delete(tabId);
  });
  chrome.webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error, url }) => {
    if (frameId === 0 && repeatsLoad(tabId, error)) repeat(tabId, url).catch(ignore);
  });
}
