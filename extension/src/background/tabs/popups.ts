// A tab that an agent's page opens is the agent's too, and must not stay in front of the user.

import { platform } from "#platform";
import { ignore } from "../../shared/failure";
import { adopt, prepare } from "./lifecycle";
import { heldTab } from "./registry";

/** A popup that opens this soon after the user's own click is theirs. */
const USER_GESTURE_MS = 1500;

let front: Promise<chrome.tabs.Tab | undefined> = Promise.resolve(undefined);

/** Called before input that could open a popup. */
export function expectPopups(): Promise<void> {
  front = chrome.tabs.query({ active: true, lastFocusedWindow: true }).then(([tab]) => tab);
  return platform.expectPopups();
}

async function giveFocusBack(popupId: number): Promise<void> {
  const [before, popup] = await Promise.all([front, chrome.tabs.get(popupId)]);
  if (before?.id === undefined || !popup.active) return;
  if (popup.windowId === before.windowId) await chrome.tabs.update(before.id, { active: true });
  else await chrome.windows.update(before.windowId, { focused: true });
}

export function watchPopups(): void {
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
    const opener = heldTab(sourceTabId);
    const isUsers =
      !opener || opener.handedOver || (opener.lent && Date.now() - opener.lastUserInput < USER_GESTURE_MS);
    if (isUsers || heldTab(tabId)) return;
    const tab = adopt(opener.agent, { id: tabId });
    tab.cookieStore = opener.cookieStore;
    opener.note(`The page opened tab ${tab.number}. Select it with browser_tabs, or pass it as tab.`);
    opener.update(() => opener.popups.push(tab));
    giveFocusBack(tabId).catch(ignore);
    prepare(tab).catch(ignore);
  });
}
