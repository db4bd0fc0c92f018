// Opening, lending and cleaning up agent tabs.

import { platform } from "#platform";
import { Failure, ignore } from "../../shared/failure";
import { mayRead } from "../gate/access";
import { paused } from "../gate/pause";
import { isWeb, siteOf } from "../gate/sites";
import { record } from "../journal";
import type { Agent } from "./agent";
import { enforce } from "./enforcement";
import type { HeldTab } from "./held-tab";
import { allAgents, allTabs, dismiss, heldTab, hold, letGo, makeCurrent, saveAgents, tabsOf } from "./registry";

const MOST_TABS = 50;
const IDLE_MS = 30 * 60_000;
const ABANDONED_MS = 5 * 60_000;
const FORGOTTEN_AGENT_MS = 12 * 60 * 60_000;

/** Makes a tab safe to use: its requests are guarded from here on. */
export async function prepare(tab: HeldTab): Promise<void> {
  if (paused) return;
  const [note] = await Promise.all([platform.attach(tab.id), enforce()]);
  if (note) tab.note(note);
}

async function mark(tab: HeldTab): Promise<void> {
  const [own, ...others] = await Promise.all([tab, ...tabsOf(tab.agent)].map(({ id }) => chrome.tabs.get(id)));
  const grouped = others.find(
    (other) => other.windowId === own?.windowId && other.groupId > 0 && !heldTab(other.id)?.lent,
  );
  const groupId = await chrome.tabs.group({
    tabIds: tab.id,
    ...(grouped ? { groupId: grouped.groupId } : { createProperties: { windowId: own?.windowId } }),
  });
  if (!grouped) await chrome.tabGroups.update(groupId, { title: `Agent: ${tab.agent.name}`, color: "blue" });
}

/** For a tab that the agent made. A browser without tab groups leaves it unmarked. */
export function adopt(agent: Agent, browserTab: Pick<chrome.tabs.Tab, "id">): HeldTab {
  const tab = hold(agent, browserTab);
  agent.marking.run(() => mark(tab)).catch(ignore);
  return tab;
}

export async function openTab(agent: Agent, inWindow = false): Promise<HeldTab> {
  if (tabsOf(agent).length >= MOST_TABS)
    throw new Failure("busy", `an agent may have up to ${MOST_TABS} tabs. Close some.`);
  const windows = (await chrome.windows.getAll({ windowTypes: ["normal"] })).filter(({ incognito }) => !incognito);
  const front = windows.find(({ focused }) => focused);
  const windowId = inWindow ? undefined : (front ?? windows[0])?.id;
  const url = "about:blank";
  const created =
    windowId === undefined
      ? (await chrome.windows.create({ url, focused: false }))?.tabs?.[0]
      : await chrome.tabs.create({ url, windowId, active: false });
  if (!created) throw new Failure("failed", "the browser opened no tab.");
  // Firefox raises a new window whatever it is told.
  if (inWindow && front?.id !== undefined) await chrome.windows.update(front.id, { focused: true });
  const tab = adopt(agent, created);
  chrome.tabs.update(tab.id, { autoDiscardable: false }).catch(ignore);
  makeCurrent(tab);
  return tab;
}

/** Lending a tab is also the user's word on its site, unless a list says otherwise. */
export async function lend(tabId: number, agent: Agent): Promise<HeldTab> {
  const browserTab = await chrome.tabs.get(tabId);
  const url = URL.parse(browserTab.url ?? "");
  if (heldTab(tabId)) throw new Failure("busy", "An agent holds that tab already.");
  if (!url || !isWeb(url)) throw new Failure("unreachable", "Only a web page can be lent.");
  if (!mayRead(agent, url.href)) agent.sites[siteOf(url)] = "act";
  if (!mayRead(agent, url.href)) {
    delete agent.sites[siteOf(url)];
    throw new Failure("site_blocked", "That tab's site is blocked for agents.");
  }
  const tab = hold(agent, browserTab, true);
  tab.touched = true;
  makeCurrent(tab);
  record({ kind: "policy", agent: "user", site: siteOf(url), detail: `lent a tab to ${agent.name}`, outcome: "ok" });
  await prepare(tab);
  return tab;
}

export async function release(tab: HeldTab, why = "the user took that tab back."): Promise<void> {
  letGo(tab, new Failure("tab_closed", `${why} browser_tabs lists the others.`));
  await Promise.all([platform.release(tab.id), tab.lent ? undefined : chrome.tabs.ungroup(tab.id).catch(ignore)]);
}

/** Lent tabs go back to the user at once, and the agent's own wait to be cleaned up. */
export function seeOff(key: string): void {
  for (const tab of allTabs()) if (tab.lent && tab.agent.key === key) release(tab, "the agent has left.").catch(ignore);
  dismiss(key);
}

/** A lent tab goes back to the user instead. */
export async function close(tab: HeldTab): Promise<void> {
  if (tab.agent.currentTab === tab.number) {
    tab.agent.currentTab = tabsOf(tab.agent).findLast((other) => other !== tab)?.number;
    saveAgents();
  }
  if (tab.lent) return release(tab, "that tab went back to the user.");
  // The page may not ask again whether to leave, which would bring it to the front.
  const agreed = tab.frames.get(0)?.send("answerLeave", true).catch(ignore);
  await Promise.race([agreed, tab.changed.until(() => false, tab.dialog ? 0 : 300)]);
  const removed = chrome.tabs.remove(tab.id).catch(ignore);
  await Promise.race([removed, tab.changed.until(() => tab.gone, 2000)]);
  letGo(tab, new Failure("tab_closed", "that tab was closed. browser_tabs lists the others."));
}

export async function cleanUp(): Promise<void> {
  const now = Date.now();
  for (const tab of allTabs()) {
    if (tab.lent || tab.handedOver || now - tab.lastUsed < (tab.agent.hasLeft ? ABANDONED_MS : IDLE_MS)) continue;
    // One that the user has looked at or typed in may hold their work by now.
    const isWanted = tab.lastUserInput > 0 || (await chrome.tabs.get(tab.id)).active;
    await (isWanted ? release(tab, "that tab was idle and went to the user.") : close(tab));
  }
  for (const agent of allAgents()) {
    if (now - agent.lastSeen > FORGOTTEN_AGENT_MS && tabsOf(agent).length === 0) dismiss(agent.key);
  }
}
