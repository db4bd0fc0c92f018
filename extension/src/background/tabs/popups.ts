// A tab that an agent's page opens is the agent's too, and must not stay in front of the user.

import { ignore } from "../../shared/failure";
import { now } from "../signal";
import { adopt, attach } from "./lifecycle";
import { heldTab } from "./registry";

/** A popup that opens this soon after the user's own click is theirs. */
const USER_GESTURE_MS = 1500;

/** A window manager may raise a new window a moment after the browser has made it. */
const RAISING_MS = 1500;

/** The steps of one action follow each other faster than a user changes tabs. */
const FRONT_FRESH_MS = 200;

/** What the user had in front: the active tab of each window, and the focused window. */
const front = { tabs: new Map<number, number>(), window: -1 };
let notedAt = -Infinity;
let noted: Promise<unknown> = Promise.resolve();

async function noteFront(): Promise<void> {
  const [active, last] = await Promise.all([chrome.tabs.query({ active: true }), chrome.windows.getLastFocused()]);
  for (const { id = -1, windowId } of active.filter((tab) => heldTab(tab.id)?.lent !== false)) {
    front.tabs.set(windowId, id);
    if (windowId === last.id) front.window = windowId;
  }
}

/** Comes before any input, since any can open a popup. */
export function rememberFront(): void {
  if (now() - notedAt < FRONT_FRESH_MS) return;
  notedAt = now();
  noted = noteFront().catch(ignore);
}

async function giveFocusBack(popupId: number): Promise<void> {
  const [popup] = await Promise.all([chrome.tabs.get(popupId), noted]);
  const before = front.tabs.get(popup.windowId);
  if (before !== undefined) {
    if (popup.active) await chrome.tabs.update(before, { active: true });
    return;
  }
  const lower = (raised: number): unknown =>
    raised === popup.windowId && chrome.windows.update(front.window, { focused: true }).catch(ignore);
  chrome.windows.onFocusChanged.addListener(lower);
  setTimeout(() => chrome.windows.onFocusChanged.removeListener(lower), RAISING_MS);
  lower(popup.windowId);
}

export function watchPopups(): void {
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) => {
    const opener = heldTab(sourceTabId);
    const isUsers = !opener || opener.handedOver || (opener.lent && opener.msSinceUserInput < USER_GESTURE_MS);
    if (isUsers || heldTab(tabId)) return;
    const tab = adopt(opener.agent, { id: tabId, cookieStoreId: opener.cookieStore });
    opener.note(`The page opened tab ${tab.number}. Select it with browser_tabs, or pass it as tab.`);
    opener.onPopup(tab);
    opener.downloads.onPopup(url);
    giveFocusBack(tabId).catch(ignore);
    attach(tab).catch(ignore);
  });
}
