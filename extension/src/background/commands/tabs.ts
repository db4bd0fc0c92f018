import { platform } from "#platform";
import type { Commands, Outcome, Tabs } from "../../protocol.gen";
import { redactText } from "../../secrets/redact";
import { scrubUrl } from "../../secrets/url";
import { Failure, ignore } from "../../shared/failure";
import { shorten, withoutUnseen } from "../../shared/text";
import { isBlocked, mayRead } from "../gate/access";
import type { Call } from "../gate/call";
import { DENY, denial } from "../gate/questions";
import { siteOf } from "../gate/sites";
import type { HeldTab } from "../tabs/held-tab";
import { close, lend, openTab as open } from "../tabs/lifecycle";
import { heldTab, makeCurrent, tabsOf } from "../tabs/registry";
import { allowedAddress, asksToStay, go, objectsToLeaving } from "./navigate";
import { readPage } from "./observe";
import { begin, requireTab, visiting } from "./visit";

const LONGEST_REASON = 600;

export async function listTabs({ agent }: Call): Promise<Tabs> {
  const open = await chrome.tabs.query({});
  const windows: number[] = [];
  const tabs = tabsOf(agent).map(({ id, number, lent, handedOver }) => {
    const { url = "", title = "", windowId = -1 } = open.find((tab) => tab.id === id) ?? {};
    if (!windows.includes(windowId)) windows.push(windowId);
    const own = { number, lent, current: number === agent.currentTab, window: windows.indexOf(windowId) };
    if (handedOver) return { ...own, url: "(with the user)", title: "" };
    // Without a title, a browser shows the address in its place.
    const shownTitle =
      title.includes("/") && !title.includes(" ") ? "" : shorten(redactText(withoutUnseen(title)), 200);
    if (mayRead(agent, url)) return { ...own, url: shorten(scrubUrl(url), 500), title: shownTitle };
    return { ...own, url: /^https?:/.test(url) ? siteOf(new URL(url)) : "(no page)", title: "" };
  });
  return { tabs };
}

export async function openTab(call: Call, { url, inWindow }: Commands["openTab"]["args"]): Promise<Outcome> {
  const address = url && url.trim() !== "about:blank" ? await allowedAddress(call, url) : undefined;
  const tab = await open(call.agent, inWindow);
  tab.note(`This is tab ${tab.number}.`);
  return address ? go(call, tab, { url: address }) : { notes: tab.takeNotes() };
}

function show(call: Call, tab: HeldTab): Promise<Outcome> {
  return visiting(call, tab, async (visit) => {
    const { url } = await chrome.tabs.get(tab.id);
    if (url === "about:blank" && !tab.frames.get(0)?.url.hostname)
      return { notes: [...tab.takeNotes(), `Tab ${tab.number} is empty.`] };
    return { page: await readPage(visit), notes: tab.takeNotes() };
  });
}

export function selectTab(call: Call): Promise<Outcome> {
  const tab = requireTab(call);
  makeCurrent(tab);
  return show(call, tab);
}

export async function closeTabs(call: Call, { all }: Commands["closeTabs"]["args"]): Promise<Tabs> {
  const kept: number[] = [];
  const closing = (all ? tabsOf(call.agent) : [requireTab(call)]).map(async (tab) => {
    if (tab.handedOver)
      throw new Failure("handed_over", `the user has tab ${tab.number} until they say that they are done.`);
    if (!tab.lent && !tab.dialog && (await objectsToLeaving(tab, () => close(tab)))) kept.push(tab.number);
    else await close(tab);
  });
  await Promise.all(closing);
  if (kept.length > 0) throw asksToStay(kept);
  return listTabs(call);
}

export async function borrowTab(call: Call, { reason }: Commands["borrowTab"]["args"]): Promise<Outcome> {
  const open = await chrome.tabs.query({ url: ["http://*/*", "https://*/*"] });
  const tabs = open
    .filter(({ id, url = "" }) => !heldTab(id) && !isBlocked(new URL(url)))
    .sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
    .map(({ id = 0, title = "", url = "" }) => ({ id, title, url }));
  const answer = await call.ask({
    kind: "borrow",
    site: "",
    title: "Lend one of your tabs?",
    facts: [],
    warning: "The agent can read that tab and act on its site until you take it back.",
    agentWords: shorten(withoutUnseen(reason), LONGEST_REASON),
    tabs,
    choices: [{ id: "lend", label: "Lend this tab", tone: "primary" }, DENY],
  });
  if (!tabs.some(({ id }) => id === answer.tabId)) throw denial(answer);
  const tab = await lend(answer.tabId as number, call.agent);
  tab.note(`The user lent you this tab. It is tab ${tab.number}.`);
  return show(call, tab);
}

export async function askUser(call: Call, { reason }: Commands["askUser"]["args"]): Promise<Outcome> {
  const tab = requireTab(call);
  if (tab.handedOver) throw new Failure("handed_over", "the user has that tab already. Wait with browser_resume.");
  await begin(call, tab);
  const { url = "", windowId } = await chrome.tabs.get(tab.id);
  const [front] = await chrome.tabs.query({ active: true, windowId });
  tab.handedOver = true;
  platform.handDialogToUser(tab.id);
  try {
    await chrome.tabs.update(tab.id, { active: true });
    await chrome.windows.update(windowId, { focused: true });
    await call.ask({
      kind: "handoff",
      site: /^https?:/.test(url) ? siteOf(new URL(url)) : "",
      title: "Your turn in the agent's tab",
      facts: [
        { label: "Meanwhile", value: "The agent sees nothing of this tab, and you may pass through other sites." },
      ],
      agentWords: shorten(withoutUnseen(reason), LONGEST_REASON),
      choices: [
        { id: "done", label: "I am done", tone: "primary" },
        { ...DENY, label: "I cannot do this" },
      ],
    });
  } finally {
    tab.handedOver = false;
    tab.lastUserInput = 0;
    if (front?.id !== undefined) chrome.tabs.update(front.id, { active: true }).catch(ignore);
  }
  tab.note("The user is done.");
  return show(call, tab);
}
