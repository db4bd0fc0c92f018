// What the browser says about agent tabs. Events of all other tabs end at the first line of each listener.

import { redactText } from "../../secrets/redact";
import { Failure } from "../../shared/failure";
import { EMPTY_PAGE } from "../../shared/sites";
import { shorten, withoutUnseen } from "../../shared/text";
import type { TabEvents } from "../platform/types";
import { keepPdf } from "./files";
import type { HeldTab } from "./held-tab";
import { commit, loadsOf } from "./loads";
import { ASKS_FOR_PASSWORD, NO_PASSWORD } from "./navigation";
import { watchPopups } from "./popups";
import { allTabs, heldTab, isSuspended, letGo, replaceId, tabsChanged } from "./registry";

const RECENT_MS = 10_000;

interface NavigationDetails {
  tabId: number;
  frameId: number;
  parentFrameId?: number;
  url: string;
}

/** While agents hold no tab, the user's page loads do not even send us a message. */
function whileHolding<Details extends NavigationDetails>(
  event: Record<"addListener" | "removeListener", (listener: (details: Details) => void) => void>,
  handle: (tab: HeldTab, details: Details) => void,
): void {
  const listener = (details: Details): void => {
    const tab = heldTab(details.tabId);
    if (!tab) return;
    handle(tab, details);
    tab.changed.fire();
  };
  let isListening = false;
  tabsChanged.listen(() => {
    if (isListening === allTabs().length > 0) return;
    isListening = !isListening;
    if (isListening) event.addListener(listener);
    else event.removeListener(listener);
  });
}

function watchNavigation(): void {
  const events = chrome.webNavigation;
  // A new tab's empty page may commit after the navigation that follows it has begun, so it counts only when asked for.
  const isUnasked = (tab: HeldTab, url: string): boolean => url === EMPTY_PAGE && tab.navigation.askedUrl !== url;
  whileHolding(events.onBeforeNavigate, (tab, { frameId, url }: NavigationDetails) => {
    const isWeb = /^(?:https?|file):/.test(url);
    if (frameId === 0 && (isWeb || url === tab.navigation.askedUrl)) loadsOf(tab).onBegin(url);
    else if (isWeb) tab.navigation.onBegin(frameId, url);
  });
  whileHolding(events.onCommitted, (tab, { frameId, parentFrameId = 0, url }: NavigationDetails) => {
    if (frameId !== 0) tab.frames.onPlace({ frameId, parentFrameId });
    if (frameId !== 0) commit(tab, frameId, url);
    else if (!isUnasked(tab, url)) loadsOf(tab).onCommit(url);
  });
  whileHolding(events.onReferenceFragmentUpdated, (tab, { frameId }: NavigationDetails) => {
    tab.navigation.onArrival(frameId);
    tab.navigation.onHistoryMove(frameId);
  });
  whileHolding(events.onHistoryStateUpdated, (tab, { frameId }: NavigationDetails) =>
    tab.navigation.onHistoryMove(frameId),
  );
  whileHolding(events.onErrorOccurred, (tab, { frameId, url, error }: NavigationDetails & { error: string }) => {
    if (frameId !== 0) tab.navigation.onError(frameId, { url, error });
    else loadsOf(tab).onError(url, error);
  });
}

/** Browsers do not say which tab began a download, so that is told by its address. */
function began(tab: HeldTab, { url, finalUrl }: chrome.downloads.DownloadItem): boolean {
  if (tab.handedOver || tab.msIdle > RECENT_MS) return false;
  if (tab.lent && tab.msSinceUserInput < tab.msIdle) return false;
  const wasRequested = tab.requests.slice(-20).some((request) => [url, finalUrl].includes(request.url));
  return wasRequested || tab.downloads.isOfPopup(url) || tab.downloads.announcerOf(url) !== undefined;
}

function watchDownloads(): void {
  chrome.downloads.onCreated.addListener((item) => {
    const tab = allTabs().find((each) => began(each, item));
    tab?.agent.downloads.set(item.id, tab.downloads.announcerOf(item.url) ?? "");
    tab?.navigation.onDownload(item.url);
    tab?.downloads.onBegin(item.id);
    tab?.changed.fire();
  });
  chrome.downloads.onChanged.addListener(({ id, state }) => {
    for (const tab of state ? allTabs() : []) tab.downloads.onEnd(id);
  });
}

export function watchTabs(): void {
  watchNavigation();
  watchDownloads();
  watchPopups();
  chrome.tabs.onRemoved.addListener((tabId) => {
    const tab = heldTab(tabId);
    if (tab) letGo(tab, new Failure("tab_closed", `tab ${tab.number} was closed. browser_tabs lists the others.`));
  });
  chrome.tabs.onReplaced?.addListener(replaceId);
}

export const tabEvents: TabEvents = {
  isHeld: (tabId) => heldTab(tabId) !== undefined,
  onRequest: (tabId, request) => heldTab(tabId)?.onRequest(request),
  onRequestEnded: (tabId) => heldTab(tabId)?.changed.fire(),
  onPdf(tabId, pdf) {
    const tab = heldTab(tabId);
    if (tab) keepPdf(tab, pdf);
  },
  onDialog(tabId, dialog) {
    const tab = heldTab(tabId);
    if (!tab || isSuspended() || tab.handedOver) return false;
    const message = shorten(redactText(withoutUnseen(dialog.message)), 2000);
    tab.setDialog({ ...dialog, message, url: tab.frames.ownerOf(dialog.url) });
    return true;
  },
  onDialogClosed(tabId, answer) {
    const tab = heldTab(tabId);
    if (!answer || tab?.dialog?.answer === answer) tab?.setDialog(undefined);
  },
  onPasswordPrompt(tabId, pageUrl) {
    const tab = heldTab(tabId);
    if (!tab || isSuspended() || tab.handedOver || tab.msIdle > RECENT_MS) return false;
    if (pageUrl) tab.navigation.onError(0, { url: pageUrl, error: NO_PASSWORD });
    else tab.note(ASKS_FOR_PASSWORD);
    tab.changed.fire();
    return true;
  },
  onCrash: (tabId) => heldTab(tabId)?.frames.closeAll(),
};
