// Stops requests before they are sent. The debugger holds an agent tab's top-level requests for the gate. The
// browser's own filter covers what the debugger cannot see: WebSockets, service workers and a popup's first request.

import { ignore } from "../../../shared/failure";
import { withoutFramingBans } from "../../gate/framing";
import { patternOf } from "../../gate/sites";
import { Queue } from "../../signal";
import { type Enforcement, type Headers, type PlatformHost, POPUP_WINDOW_MS } from "../types";
import {
  attach,
  detached,
  isAttached,
  isTopFrame,
  lost,
  on,
  onSession,
  regained,
  type Session,
  send,
  sessionsOf,
} from "./debugger";

type Rule = Omit<chrome.declarativeNetRequest.Rule, "id">;

interface Paused {
  requestId: string;
  frameId: string;
  request: { url: string; method: string };
  responseStatusCode?: number;
  responseHeaders?: Headers;
}

/** A new tab's first request comes within this time. */
const FRESH_TAB_MS = 3000;
const TOP_LEVEL = ["main_frame"] as chrome.declarativeNetRequest.ResourceType[];
const BLOCK = { type: "block" } as chrome.declarativeNetRequest.RuleAction;

let enforcement: Enforcement = { tabIds: [], heldHosts: [], blocked: [], framing: false };
let popupsUntil = 0;
let ruleIds: number[] | undefined;
const updates = new Queue();
const freshTabs = new Set<number>();
/** In a tab without the debugger, the one site that the gate has let its next page come from. */
const permitted = new Map<number, string>();
const held = new Map<string, Session>();

function rulesFor(knownTabs: number[]): Rule[] {
  const { tabIds, heldHosts: initiatorDomains, blocked, framingTestTab } = enforcement;
  const resourceTypes = Object.values(chrome.declarativeNetRequest.ResourceType);
  const rules: Rule[] = [];
  // The debugger refuses a top-level request more gently: the page stays.
  const withoutDebugger = tabIds.filter((id) => !isAttached(id));
  const unknownTabs = { excludedTabIds: knownTabs.filter((id) => !withoutDebugger.includes(id)) };
  for (const regexFilter of tabIds.length > 0 ? blocked.map(patternOf) : []) {
    rules.push({ action: BLOCK, condition: { regexFilter, tabIds, excludedResourceTypes: TOP_LEVEL } });
    rules.push({
      action: BLOCK,
      condition: {
        regexFilter,
        resourceTypes: TOP_LEVEL,
        ...(popupsUntil ? unknownTabs : { tabIds: [...withoutDebugger, 2 ** 31 - 1] }),
      },
    });
    if (initiatorDomains.length > 0)
      rules.push({ action: BLOCK, condition: { regexFilter, resourceTypes, initiatorDomains, ...unknownTabs } });
  }
  if (popupsUntil && initiatorDomains.length > 0) {
    rules.push({
      action: BLOCK,
      condition: {
        resourceTypes: TOP_LEVEL,
        initiatorDomains,
        excludedTabIds: [...knownTabs.filter((id) => !(freshTabs.has(id) && withoutDebugger.includes(id))), -1],
      },
    });
  }
  for (const tabId of tabIds.filter((id) => lost.has(id))) {
    const condition = { tabIds: [tabId], resourceTypes: TOP_LEVEL };
    rules.push({ action: BLOCK, condition });
    const origin = permitted.get(tabId);
    if (origin)
      rules.push({
        action: { type: "allow" },
        priority: 2,
        condition: { ...condition, urlFilter: `|${origin}/` },
      } as Rule);
  }
  if (framingTestTab !== undefined) {
    const responseHeaders = [{ header: "x-frame-options", operation: "remove" }];
    rules.push({
      action: { type: "modifyHeaders", responseHeaders },
      condition: { tabIds: [framingTestTab], resourceTypes: ["sub_frame"] },
    } as Rule);
  }
  return rules;
}

function applyRules(): Promise<void> {
  return updates.run(async () => {
    ruleIds ??= (await chrome.declarativeNetRequest.getSessionRules()).map(({ id }) => id);
    const knownTabs = enforcement.tabIds.length > 0 ? (await chrome.tabs.query({})).map(({ id = -1 }) => id) : [];
    const addRules = rulesFor(knownTabs).map((rule, index) => ({ ...rule, id: index + 1 }));
    await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: ruleIds, addRules });
    ruleIds = addRules.map(({ id }) => id);
  });
}

function intercept(session: Session): Promise<unknown> {
  const stages = [...(session.sessionId ? [] : ["Request"]), ...(enforcement.framing ? ["Response"] : [])];
  if (stages.length === 0) return send(session, "Fetch.disable");
  return send(session, "Fetch.enable", {
    patterns: stages.map((requestStage) => ({ resourceType: "Document", requestStage })),
  });
}

export async function enforce(next: Enforcement): Promise<void> {
  const framingChanged = next.framing !== enforcement.framing;
  if (JSON.stringify(next.blocked) !== JSON.stringify(enforcement.blocked)) permitted.clear();
  enforcement = next;
  const sessions = framingChanged ? next.tabIds.filter(isAttached).flatMap(sessionsOf) : [];
  await Promise.all([applyRules(), ...sessions.map((session) => intercept(session).catch(ignore))]);
}

/** For a while, the first request of any new tab from a held site is stopped, until we know whose tab it is. */
export async function expectPopups(): Promise<void> {
  const wasExpecting = popupsUntil > 0;
  popupsUntil = Date.now() + POPUP_WINDOW_MS;
  if (wasExpecting) return;
  const expire = (): void => {
    if (Date.now() < popupsUntil) return void setTimeout(expire, popupsUntil - Date.now());
    popupsUntil = 0;
    void applyRules();
  };
  setTimeout(expire, POPUP_WINDOW_MS);
  await applyRules();
}

export function repeatsLoad(tabId: number, error: string): boolean {
  return error.includes("BLOCKED_BY_CLIENT") && (freshTabs.has(tabId) || lost.has(tabId));
}

/** Sends a stopped request again, intact: for the gate to judge in an agent's tab, and as it was in the user's. */
async function repeat(host: PlatformHost, tabId: number, url: string): Promise<void> {
  // The error page holds no other extension's frame, so the debugger can come back.
  if (host.isHeld(tabId)) await attach(tabId);
  freshTabs.delete(tabId);
  if (host.isHeld(tabId) && !isAttached(tabId)) {
    const { origin } = new URL(url);
    // If that site was let through and is stopped all the same, the filter is another extension's.
    if (permitted.get(tabId) === origin || !(await host.mayLoad(tabId, url, "GET"))) return;
    permitted.set(tabId, origin);
  }
  await applyRules();
  await (isAttached(tabId) ? send(tabId, "Page.reload") : chrome.tabs.reload(tabId));
}

async function decide(host: PlatformHost, session: Session, paused: Paused): Promise<unknown> {
  const { requestId, request, responseStatusCode: responseCode, responseHeaders } = paused;
  const isTop = isTopFrame(session.tabId, paused.frameId);
  if (responseCode && responseHeaders && !isTop) {
    const kept = withoutFramingBans(responseHeaders);
    if (JSON.stringify(kept) !== JSON.stringify(responseHeaders)) {
      // Only a whole new response makes the browser parse the headers again.
      const { body } = await send<{ body: string }>(session, "Fetch.getResponseBody", { requestId }).catch(() => ({
        body: "",
      }));
      return send(session, "Fetch.fulfillRequest", { requestId, responseCode, responseHeaders: kept, body });
    }
  }
  held.set(requestId, session);
  const mayGo =
    !isTop || responseCode !== undefined || (await host.mayLoad(session.tabId, request.url, request.method));
  if (!held.delete(requestId)) return undefined;
  return mayGo
    ? send(session, "Fetch.continueRequest", { requestId })
    : send(session, "Fetch.failRequest", { requestId, errorReason: "Aborted" });
}

export function guardRequests(host: PlatformHost): void {
  onSession((session) => {
    if (session.sessionId) return enforcement.framing ? [intercept(session)] : [];
    return [intercept(session).then(applyRules)];
  });
  on<Paused>("Fetch.requestPaused", (session, paused) => void decide(host, session, paused).catch(ignore));
  regained.add(() => void applyRules());
  detached.add((tabId) => {
    // Letting go of the debugger would let a request that waits for the user go on.
    for (const [requestId, session] of held) {
      if (session.tabId === tabId && held.delete(requestId))
        send(session, "Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(ignore);
    }
    void applyRules();
  });
  chrome.tabs.onCreated.addListener(({ id = -1 }) => {
    if (enforcement.tabIds.length === 0) return;
    freshTabs.add(id);
    setTimeout(() => freshTabs.delete(id), FRESH_TAB_MS);
    // By then it is known whether an agent's page opened it.
    setTimeout(applyRules, 30);
  });
  chrome.webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error, url }) => {
    if (frameId === 0 && repeatsLoad(tabId, error)) repeat(host, tabId, url).catch(ignore);
  });
}
