// What the browser says about agent tabs. Events of all other tabs end at the first line of each listener.

import { platform } from "#platform";
import { redactText } from "../../secrets/redact";
import { Failure, ignore } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import { isBlocked } from "../gate/access";
import { mayLoad } from "../gate/guard";
import { pauseChanged, paused } from "../gate/pause";
import type { PlatformHost } from "../platform/types";
import { enforce } from "./enforcement";
import { onNewDocument } from "./frames";
import type { HeldTab } from "./held-tab";
import { watchPopups } from "./popups";
import { allTabs, heldTab, letGo, replaceId, tabsChanged } from "./registry";

interface NavigationDetails {
  tabId: number;
  frameId: number;
  url: string;
}

function onHeld<Details extends { tabId: number }>(
  handle: (tab: HeldTab, details: Details) => void,
): (details: Details) => void {
  return (details) => {
    const tab = heldTab(details.tabId);
    tab?.update(() => handle(tab, details));
  };
}

/** While agents hold no tab, the user's page loads do not even send us a message. */
function whileHolding<Listener>(
  event: { addListener(listener: Listener): void; removeListener(listener: Listener): void },
  listener: Listener,
): void {
  let isListening = false;
  tabsChanged.listen(() => {
    if (isListening === allTabs().length > 0) return;
    isListening = !isListening;
    if (isListening) event.addListener(listener);
    else event.removeListener(listener);
  });
}

function arrive(tab: HeldTab, { frameId }: NavigationDetails): void {
  tab.loading.delete(frameId);
  if (frameId === 0) tab.arrivals++;
}

function noteMethod(tab: HeldTab, url: string): void {
  const isRequested = tab.lastLoad?.url.split("#")[0] === url.split("#")[0];
  tab.loadedBy = url.startsWith("file:") ? "GET" : isRequested ? tab.lastLoad?.method : undefined;
}

function commit(tab: HeldTab, details: NavigationDetails): void {
  // A new tab's empty page may commit after the navigation that follows it has begun.
  if (details.frameId === 0 && details.url === "about:blank") return;
  arrive(tab, details);
  if (details.frameId === 0) {
    tab.commits++;
    tab.committedUrl = details.url;
    noteMethod(tab, details.url);
    tab.loading.clear();
    tab.touched = false;
    tab.loadError = tab.chooserFrame = undefined;
    const start = tab.requests.findLastIndex((request) => request.isTopLevel && !request.redirected);
    tab.requests = tab.requests.slice(Math.max(start, 0));
  }
  if (/^(?:https?|file|about|blob):/.test(details.url)) onNewDocument(tab, details.frameId);
}

export function watchTabs(): void {
  const { onBeforeNavigate, onCommitted, onErrorOccurred, onReferenceFragmentUpdated, onHistoryStateUpdated } =
    chrome.webNavigation;
  whileHolding(
    onBeforeNavigate,
    onHeld((tab, { frameId, url }: NavigationDetails) => {
      if (!/^(?:https?|file):/.test(url)) return;
      tab.loading.set(frameId, Date.now());
      if (frameId === 0) tab.requestedUrl = url;
    }),
  );
  whileHolding(onCommitted, onHeld(commit));
  whileHolding(onReferenceFragmentUpdated, onHeld(arrive));
  whileHolding(
    onHistoryStateUpdated,
    onHeld((tab, { frameId }: NavigationDetails) => {
      if (frameId === 0) tab.historyMoves++;
    }),
  );
  whileHolding(
    onErrorOccurred,
    onHeld((tab, details: NavigationDetails & { error: string }) => {
      if (details.frameId === 0 && platform.repeatsLoad(tab.id, details.error)) return;
      // A page that is left while it loads reports an error too, but not for the navigation that is under way.
      if (!tab.loading.has(details.frameId) || (details.frameId === 0 && tab.isLeftBehind(details.url))) return;
      arrive(tab, details);
      if (details.frameId !== 0) return;
      tab.loadError = details;
      if (tab.failedLoad) noteMethod(tab, details.url);
      tab.endNavigation();
    }),
  );
  chrome.tabs.onRemoved.addListener((tabId) => {
    const tab = heldTab(tabId);
    if (tab) letGo(tab, new Failure("tab_closed", `tab ${tab.number} was closed. browser_tabs lists the others.`));
  });
  chrome.tabs.onReplaced?.addListener(replaceId);
  watchPopups();
  pauseChanged.listen(() => {
    for (const tab of paused ? allTabs() : []) {
      platform.release(tab.id).catch(ignore);
      for (const frame of tab.frames.values()) frame.close();
    }
  });
}

export const host: PlatformHost = {
  isHeld: (tabId) => heldTab(tabId) !== undefined,
  isBlocked: (address) => isBlocked(new URL(address)),
  async mayLoad(tabId, address, method) {
    const tab = heldTab(tabId);
    if (!tab) return true;
    if (!(await mayLoad(tab, address, method))) return false;
    tab.destination = new URL(address).hostname;
    await enforce();
    return true;
  },
  onRequest(tabId, request) {
    const tab = heldTab(tabId);
    if (tab && request.isTopLevel) tab.lastLoad = request;
    tab?.log(tab.requests, request);
  },
  onRequestEnded: (tabId) => heldTab(tabId)?.changed.fire(),
  onDialog(tabId, dialog) {
    const tab = heldTab(tabId);
    if (!tab || paused || tab.handedOver) return false;
    tab.update(() => {
      tab.dialog = { ...dialog, message: shorten(redactText(withoutUnseen(dialog.message)), 2000) };
    });
    return true;
  },
  onDialogClosed(tabId, answer) {
    const tab = heldTab(tabId);
    if (answer && tab?.dialog?.answer !== answer) return;
    tab?.update(() => {
      tab.dialog = undefined;
    });
  },
  onCrash(tabId) {
    for (const frame of heldTab(tabId)?.frames.values() ?? []) frame.close();
  },
};
