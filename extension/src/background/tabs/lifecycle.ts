// Opening, releasing and cleaning up agent tabs.

import { platform } from "#platform";
import type { NavigateArgs } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import { EMPTY_PAGE } from "../../shared/sites";
import { noHistory } from "../platform/tabs-api";
import { delay } from "../signal";
import type { Agent } from "./agent";
import type { Command } from "./command";
import { mayShowUncopiedPdf } from "./files";
import type { HeldTab } from "./held-tab";
import { loadsOf } from "./loads";
import { markTab, unmarkTab } from "./marks";
import {
  allAgents,
  allTabs,
  dismiss,
  hold,
  isSuspended,
  letGo,
  makeCurrent,
  setSuspended,
  tabsChanged,
  tabsOf,
} from "./registry";
import type { Turn } from "./turn";

const MOST_TABS = 50;
const IDLE_MS = 30 * 60_000;
const ABANDONED_MS = 5 * 60_000;
const FORGOTTEN_AGENT_MS = 12 * 60 * 60_000;
/** A page that does not answer this soon is frozen, and must not keep the agent from leaving it. */
const LEAVE_MS = 1000;
const START_MS = 2000;
const RELOAD_MS = 10_000;

export async function attach(tab: HeldTab): Promise<void> {
  const note = isSuspended() ? undefined : await platform.attach(tab.id);
  if (note) tab.note(note);
}

/** A page's sockets wait until its content script is back. */
export async function reconnect(tab: HeldTab): Promise<void> {
  await attach(tab);
  for (const { frameId } of isSuspended() ? [] : await tab.frames.tree()) tab.frames.injectEarly(frameId);
}

/** Takes the debugger and our scripts out of all agent tabs, or lets them in again. */
export function suspendTabs(suspended: boolean): void {
  if (suspended === isSuspended()) return;
  setSuspended(suspended);
  for (const tab of allTabs()) {
    if (!suspended) {
      reconnect(tab).catch(ignore);
      continue;
    }
    platform.release(tab.id).catch(ignore);
    tab.frames.closeAll();
  }
}

/** For a tab that the agent made. */
export function adopt(agent: Agent, browserTab: Parameters<typeof hold>[1]): HeldTab {
  const tab = hold(agent, browserTab);
  markTab(tab);
  return tab;
}

export async function openTab(agent: Agent, inWindow = false): Promise<HeldTab> {
  if (tabsOf(agent).length >= MOST_TABS)
    throw new Failure("busy", `an agent may have up to ${MOST_TABS} tabs. Close some.`);
  const windows = (await chrome.windows.getAll({ windowTypes: ["normal"] })).filter(({ incognito }) => !incognito);
  const front = windows.find(({ focused }) => focused);
  const windowId = inWindow ? undefined : (front ?? windows[0])?.id;
  const url = EMPTY_PAGE;
  const created =
    windowId === undefined
      ? (await chrome.windows.create({ url, focused: false }))?.tabs?.[0]
      : await chrome.tabs.create({ url, windowId, active: false });
  if (!created) throw new Failure("failed", "the browser opened no tab.");
  // Firefox raises a new window whatever it is told.
  if (inWindow && front?.id !== undefined) await chrome.windows.update(front.id, { focused: true });
  const tab = adopt(agent, created);
  chrome.tabs.update(tab.id, { autoDiscardable: false }).catch(ignore);
  makeCurrent(agent, tab);
  return tab;
}

/** Nothing would stop the page's next try once the tab is the user's. A lent tab may hold their work, and stays as it is. */
async function dropDenied({ id, frames, navigation, changed }: HeldTab): Promise<void> {
  const { commits } = navigation.progress;
  await Promise.race([frames.get(0)?.send("answerLeave", true).catch(ignore), delay(LEAVE_MS)]);
  await platform.go(id, navigation.method === "GET" ? { move: "reload" } : { url: navigation.url });
  if (!(await changed.until(() => navigation.progress.commits !== commits || navigation.failure, RELOAD_MS)))
    throw new Failure("timeout", "That tab holds a change that you denied, and has not reloaded yet. Try again.");
  // The old page's last requests have been judged by the time that the new one answers.
  const top = isSuspended() ? undefined : await frames.connected(0);
  await Promise.race([top?.send("ping").catch(ignore), delay(RELOAD_MS)]);
}

export async function release(tab: HeldTab, why = "the user took that tab back."): Promise<void> {
  if (tab.marks.holdsDenied && !tab.lent) await dropDenied(tab);
  letGo(tab, new Failure("tab_closed", `${why} browser_tabs lists the others.`), "released");
  tab.frames.free().catch(ignore);
  await Promise.all([platform.release(tab.id), unmarkTab(tab)]);
}

/** Lent tabs go back to the user at once, and the agent's own wait to be cleaned up. */
export function seeOff(key: string): void {
  for (const tab of allTabs()) if (tab.lent && tab.agent.key === key) release(tab, "the agent has left.").catch(ignore);
  dismiss(key);
}

/** Lets the page object to being left, and if it does, leaves the decision to handle_dialog. */
async function objectsToLeaving(tab: HeldTab, leave: () => Promise<unknown>): Promise<boolean> {
  const top = tab.frames.get(0);
  // Once the agent has not touched a page, the browser itself would not ask either.
  if (!top || !tab.marks.touched) return false;
  const agree = (): Promise<unknown> => Promise.race([top.send("answerLeave", true).catch(ignore), delay(LEAVE_MS)]);
  if ((await Promise.race([top.send("mayLeave").catch(ignore), delay(LEAVE_MS)])) !== false) {
    await agree();
    return false;
  }
  const answer = async (accept: boolean): Promise<void> => {
    if (accept) await agree().then(leave);
  };
  tab.setDialog({ kind: "beforeunload", message: "", url: top.url.href, answer });
  return true;
}

function asksToStay(tabs: number[]): Failure {
  return new Failure(
    "dialog_open",
    `tab ${tabs.join(", ")} asks whether to leave, as changes may not be saved (beforeunload). Answer with browser_handle_dialog.`,
  );
}

/** Resolves once the browser has begun the navigation, or has made it within the document. */
export async function go(turn: Turn, where: NavigateArgs): Promise<void> {
  const { tab } = turn;
  const { navigation } = tab;
  const start = async (waiter: Pick<Turn, "until">): Promise<void> => {
    loadsOf(tab).onAsk(where.url);
    const { arrivals, historyMoves } = navigation.progress;
    navigation.abandon();
    await platform.go(tab.id, where, mayShowUncopiedPdf(tab));
    const hasBegun = (): unknown =>
      navigation.isLoading ||
      navigation.progress.arrivals !== arrivals ||
      (where.move && navigation.progress.historyMoves !== historyMoves);
    if (!(await waiter.until(hasBegun, START_MS)) && where.move) throw noHistory(where.move);
  };
  // The answer comes with a later command, when this one's turn is over.
  if (await objectsToLeaving(tab, () => start(tab.changed))) throw asksToStay([tab.number]);
  await start(turn);
}

/** A lent tab goes back to the user instead. `beforehand` readies the guard for what a closing page sends. */
export async function close(tab: HeldTab, beforehand: () => Promise<void>): Promise<void> {
  const others = tabsOf(tab.agent).filter((other) => other !== tab && !other.lent);
  if (tab.agent.currentTab === tab.number) makeCurrent(tab.agent, others.at(-1));
  if (tab.lent) return release(tab, "that tab went back to the user.");
  tab.mark({ isClosing: true });
  tabsChanged.fire();
  await beforehand();
  // The page may not ask again whether to leave, which would bring it to the front.
  const agreed = tab.frames.get(0)?.send("answerLeave", true).catch(ignore);
  await Promise.race([agreed, delay(tab.dialog ? 0 : 300)]);
  const removed = chrome.tabs.remove(tab.id).catch(ignore);
  await Promise.race([removed, tab.changed.until(() => tab.gone, 2000)]);
  letGo(tab, new Failure("tab_closed", "that tab was closed. browser_tabs lists the others."));
}

export async function cleanUp(beforeClosing: () => Promise<void>): Promise<void> {
  for (const tab of allTabs()) {
    if (tab.lent || tab.handedOver || tab.msIdle < (tab.agent.hasLeft ? ABANDONED_MS : IDLE_MS)) continue;
    // One that the user has looked at or typed in may hold their work by now.
    const isWanted = Number.isFinite(tab.msSinceUserInput) || (await chrome.tabs.get(tab.id)).active;
    await (isWanted ? release(tab, "that tab was idle and went to the user.") : close(tab, beforeClosing)).catch(
      ignore,
    );
  }
  for (const agent of allAgents()) {
    if (Date.now() - agent.lastSeen > FORGOTTEN_AGENT_MS && tabsOf(agent).length === 0) dismiss(agent.key);
  }
}

/** One that asks whether to leave stays, for its agent to answer. */
export async function closeAll(tabs: HeldTab[], beforehand: () => Promise<void>): Promise<void> {
  const kept: number[] = [];
  const closing = tabs.map(async (tab) => {
    if (tab.handedOver)
      throw new Failure("handed_over", `the user has tab ${tab.number} until they say that they are done.`);
    if (!tab.lent && !tab.dialog && (await objectsToLeaving(tab, () => close(tab, beforehand)))) kept.push(tab.number);
    else await close(tab, beforehand);
  });
  await Promise.all(closing);
  if (kept.length > 0) throw asksToStay(kept);
}

/** The tab that the command named or the current one, a new one, or either. */
export type WhichTab = "current" | "new" | "new window" | "current or new";

export async function tabFor(call: Command, which: WhichTab): Promise<HeldTab> {
  const { agent } = call;
  if (which === "current") return call.tab ?? call.requireTab();
  if (which === "current or new") return agent.opening.run(async () => call.findTab() ?? openTab(agent));
  return openTab(agent, which === "new window");
}
