// How the extension gets the user's attention: the badge, a notification and the approval window.

import { platform } from "#platform";
import { ignore } from "../../shared/failure";
import { keysOf } from "../../shared/shortcuts";
import type { Question } from "../../shared/ui";
import { framing } from "../gate/framing";
import { rules } from "../gate/policy";
import { questionsForUser } from "../gate/questions";
import { Queue, stateChanged } from "../signal";
import { isUserIdle, show } from "../tabs/focus";

const NOTIFICATION = "question";
const IDLE_CHECK_MS = 1000;
const WINDOW = { url: "approval.html", type: "popup", width: 460, height: 720 } as const;

const windowChanges = new Queue();
let pageTab: number | undefined;
let raising: ReturnType<typeof setTimeout> | undefined;
let announced = new Set<string>();
let shownBadge = "";

function badge(): [text: string, color: string, title: string] {
  const waiting = questionsForUser().length;
  if (rules().paused) return ["II", "#5b6573", "Drawbridge: paused"];
  if (waiting > 0) return [String(waiting), "#c2410c", `Drawbridge: ${waiting} waiting for you`];
  return framing().until ? ["!", "#b91c1c", "Drawbridge: framing mode is on"] : ["", "#5b6573", "Drawbridge"];
}

/**
 * A window manager may put a window without the focus behind the one that has it, so it goes beside that one if it can.
 * Chromium refuses a place that is mostly off the screen.
 */
async function openWindow(focused: boolean): Promise<number | undefined> {
  const { left = 0, top = 0, width = 0 } = (await chrome.windows.getLastFocused().catch(ignore)) ?? {};
  const beside = focused ? [] : [left + width, left - WINDOW.width];
  const corner = Math.max(left + width - WINDOW.width - 16, 0);
  const places = [...beside, corner].map((x) => ({ left: x, top: Math.max(top + 72, 0) }));
  for (const place of [...places, {}]) {
    const opened = await chrome.windows.create({ ...WINDOW, focused, ...place }).catch(ignore);
    if (opened) return opened.tabs?.[0]?.id;
  }
  return undefined;
}

/** During a hand-over the user works in a tab, however long they take to look up a password. */
async function mayTakeFocus(): Promise<boolean> {
  return !questionsForUser().some(({ kind }) => kind === "handoff") && (await isUserIdle());
}

/** Brings the questions to the front once the user has left keys and pointer alone, unless they find them first. */
async function raiseOnceIdle(): Promise<void> {
  clearTimeout(raising);
  const tab = pageTab === undefined ? undefined : await chrome.tabs.get(pageTab).catch(ignore);
  if (!tab?.id || isElsewhere(tab.url) || (tab.active && (await chrome.windows.get(tab.windowId)).focused)) return;
  if (await mayTakeFocus()) await show(tab.id);
  else raising = setTimeout(() => raiseOnceIdle().catch(ignore), IDLE_CHECK_MS);
}

/** The user may have gone to a site in the questions' tab. */
function isElsewhere(url = ""): boolean {
  return /^(?:https?|file):/.test(url);
}

/** Where a new window would take the focus from someone who may be typing, a tab behind theirs stands in for it. */
async function open(focused: boolean): Promise<number | undefined> {
  if (focused || (await mayTakeFocus())) return openWindow(true);
  if (platform.opensWindowsUnfocused) return openWindow(false);
  const tab = await chrome.tabs.create({ url: WINDOW.url, active: false }).catch(ignore);
  return tab?.id ?? openWindow(focused);
}

/** They take the focus only when the user asks for them, or is idle. */
export function showQuestions(focused: boolean): Promise<void> {
  return windowChanges.run(async () => {
    if (questionsForUser().length === 0) return;
    const existing = pageTab !== undefined && (await chrome.tabs.get(pageTab).catch(ignore));
    if (!existing || isElsewhere(existing.url)) pageTab = await open(focused);
    else if (focused) await show(pageTab as number);
    if (focused || pageTab === undefined) return;
    await chrome.windows.update((await chrome.tabs.get(pageTab)).windowId, { drawAttention: true });
    await raiseOnceIdle();
  });
}

/** Goes back to where the user was. The browser would pick a neighbour, which is likely to be the agent's tab. */
async function leave({ active, windowId }: chrome.tabs.Tab): Promise<void> {
  const others = active ? await chrome.tabs.query({ windowId, active: false }) : [];
  const [last] = others.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  if (last?.id) await chrome.tabs.update(last.id, { active: true });
}

function hideQuestions(): Promise<void> {
  return windowChanges.run(async () => {
    if (pageTab === undefined || questionsForUser().length > 0) return;
    const tab = await chrome.tabs.get(pageTab).catch(ignore);
    if (tab && !isElsewhere(tab.pendingUrl ?? tab.url)) {
      await leave(tab).catch(ignore);
      await chrome.tabs.remove(pageTab).catch(ignore);
    }
    pageTab = undefined;
  });
}

async function notify({ agent, title }: Question): Promise<void> {
  const keys = await keysOf("review");
  if (questionsForUser().length === 0) return;
  await chrome.notifications.create(NOTIFICATION, {
    type: "basic",
    iconUrl: "icon-128.png",
    title: `${agent.name} is waiting for you`,
    message: keys ? `${title}\n${keys} takes you there.` : title,
  });
}

function refresh(): void {
  const [text, color, title] = badge();
  if (title !== shownBadge) {
    shownBadge = title;
    void Promise.all([
      platform.action.setBadgeText({ text }),
      platform.action.setBadgeBackgroundColor({ color }),
      platform.action.setTitle({ title }),
    ]);
  }
  const questions = questionsForUser();
  const fresh = questions.find(({ id }) => !announced.has(id));
  const wereAny = announced.size > 0;
  announced = new Set(questions.map(({ id }) => id));
  if (fresh) {
    notify(fresh).catch(ignore);
    showQuestions(false).catch(ignore);
  } else if (wereAny && questions.length === 0) {
    chrome.notifications.clear(NOTIFICATION).catch(ignore);
    void hideQuestions();
  }
}

export function drawAttention(): void {
  stateChanged.listen(refresh);
  chrome.notifications.onClicked.addListener(() => void showQuestions(true));
}
