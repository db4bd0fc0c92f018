// Whose request it is, where the browser does not say: which agent's, or the user's own.

import { ignore } from "../../shared/failure";
import type { Outgoing } from "../platform/types";
import { delay } from "../signal";
import { conductIn } from "./conduct";
import type { HeldTab } from "./held-tab";
import { heldTab, sendingTabs } from "./registry";

/** Where the user has the same site open, a worker's request is an agent's only this soon after its move. */
const RECENT_MS = 30_000;
const PING_MS = 1000;

/** For a request that the browser ties to no tab of an agent, the tabs whose site sent it. */
export function suspectsOf({ from, tabId }: Outgoing): HeldTab[] {
  const host = URL.parse(from)?.hostname;
  return sendingTabs().filter((tab) => tab.id === tabId || host === undefined || tab.hosts.includes(host));
}

/** A worker serves the user's tabs of its site too, and what it sends for those is not ours to hold. */
export async function likelySender(request: Outgoing): Promise<HeldTab | undefined> {
  const { origin } = URL.parse(request.from) ?? {};
  const isThere = (tab: HeldTab): boolean =>
    tab.id === request.tabId ||
    URL.parse(tab.navigation.url)?.origin === origin ||
    tab.frames.all.some(({ url }) => url.origin === origin);
  const suspects = suspectsOf(request).filter(isThere);
  const passedOn = suspects.find((tab) => tab.isAwaiting(request));
  const [latest] = suspects.toSorted((a, b) => conductIn(a).msSinceAgentMoved - conductIn(b).msSinceAgentMoved);
  if (passedOn || !latest) return passedOn;
  const open = await chrome.tabs.query({});
  const users = open.filter(({ id, url = "" }) => !heldTab(id) && URL.parse(url)?.origin === origin);
  if (users.length === 0) return latest;
  const { focused, id: front } = await chrome.windows.getLastFocused();
  const isUserThere = focused && users.some(({ active, windowId }) => active && windowId === front);
  const conduct = conductIn(latest);
  return conduct.attendant || (!isUserThere && conduct.msSinceAgentMoved < RECENT_MS) ? latest : undefined;
}

/** In their own tab the user goes where they like. */
export async function isUsersOwn(tab: HeldTab, request: Outgoing): Promise<boolean> {
  const conduct = conductIn(tab);
  if (!tab.lent || request.kind !== "page") return tab.handedOver;
  if (!request.isRedirect) {
    // The page has told the browser of a navigation of its own by the time that it answers.
    if (!conduct.attendant) await Promise.race([tab.frames.get(0)?.send("ping").catch(ignore), delay(PING_MS)]);
    conduct.isUserNavigating = !conduct.attendant && (conduct.isByHand || Boolean(request.isBrowsersOwn?.()));
  }
  if (conduct.isUserNavigating) tab.onUserInput();
  return tab.handedOver || conduct.isUserNavigating;
}
