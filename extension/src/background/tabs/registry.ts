// Which agent holds which tab. It survives a restart of the service worker, but not of the browser.

import type { Agent as Identity } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { type AgentMark, COLOURS } from "../../shared/ui";
import { agentsWords } from "../proposals";
import { Signal, stateChanged } from "../signal";
import { Agent } from "./agent";
import { HeldTab } from "./held-tab";

const KEY = "agents";
const MOST_AGENTS = 500;

/** A closed page can still send what it queued, so it stays known for this long. */
const AFTERLIFE_MS = 30_000;

type StoredAgent = Pick<Agent, "key" | "mark" | "task" | "id" | "nextTab" | "currentTab" | "hasLeft"> & {
  tabs: Array<Pick<HeldTab, "id" | "number" | "lent" | "cookieStore">>;
};

const agents = new Map<string, Agent>();
const tabs = new Map<number, HeldTab>();
const closed = new Set<HeldTab>();
let suspended = false;
export const tabsChanged = new Signal();
export const agentsChanged = new Signal();

export function isSuspended(): boolean {
  return suspended;
}

export function setSuspended(now: boolean): void {
  suspended = now;
}

/** The held tabs, and those that were closed a moment ago. */
export function sendingTabs(): HeldTab[] {
  return [...tabs.values(), ...closed];
}

export function allAgents(): Agent[] {
  return [...agents.values()];
}

export function allTabs(): HeldTab[] {
  return [...tabs.values()];
}

export function tabsOf(agent: Agent): HeldTab[] {
  return allTabs().filter((tab) => tab.agent === agent);
}

export function heldTab(id: number | undefined): HeldTab | undefined {
  return tabs.get(id ?? -1);
}

function saveAgents(): void {
  const stored = allAgents().map((agent): StoredAgent => {
    const { key, mark, task, id, nextTab, currentTab, hasLeft } = agent;
    const own = tabsOf(agent).map(({ id, number, lent, cookieStore }) => ({ id, number, lent, cookieStore }));
    return { key, mark, task, id, nextTab, currentTab, hasLeft, tabs: own };
  });
  void chrome.storage.session.set({ [KEY]: stored });
  agentsChanged.fire();
  stateChanged.fire();
}

export async function loadAgents(): Promise<void> {
  const [stored, open] = await Promise.all([chrome.storage.session.get(KEY), chrome.tabs.query({})]);
  for (const { tabs: own, ...fields } of (stored[KEY] ?? []) as StoredAgent[]) {
    const agent = Object.assign(new Agent(fields.key, fields.mark), fields);
    agents.set(agent.key, agent);
    for (const { id, number, lent, cookieStore } of own) {
      if (open.some((tab) => tab.id === id)) tabs.set(id, new HeldTab(id, agent, number, lent, cookieStore, true));
    }
  }
  tabsChanged.fire();
}

function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N} ._@/#-]/gu, "").slice(0, 72);
}

function leastUsedColour(): AgentMark["colour"] {
  const uses = (colour: string): number => allAgents().filter(({ mark }) => mark.colour === colour).length;
  return COLOURS.reduce((best, colour) => (uses(colour) < uses(best) ? colour : best));
}

export function agentFor({ key, name, folder, task }: Identity): Agent {
  let agent = agents.get(key);
  if (!agent) {
    if (!key || agents.size >= MOST_AGENTS)
      throw new Failure("busy", `the gate serves up to ${MOST_AGENTS} agents, each with a key.`);
    // The name is fixed now, so that an agent cannot borrow another's look for one request.
    const mark = {
      name: plainName(name) || "agent",
      folder: plainName(folder ?? "") || undefined,
      colour: leastUsedColour(),
    };
    agent = new Agent(key, mark);
    agents.set(key, agent);
    saveAgents();
  }
  if (task && agent.task !== agentsWords(task)) {
    agent.task = agentsWords(task);
    saveAgents();
  }
  agent.lastSeen = Date.now();
  agent.hasLeft = false;
  return agent;
}

export function dismiss(key: string): void {
  const agent = agents.get(key);
  if (!agent) return;
  agent.hasLeft = true;
  if (tabsOf(agent).length === 0) agents.delete(key);
  saveAgents();
}

export function hold(agent: Agent, browserTab: { id?: number; cookieStoreId?: string }, lent = false): HeldTab {
  const tab = new HeldTab(browserTab.id as number, agent, agent.nextTab++, lent, browserTab.cookieStoreId);
  tabs.set(tab.id, tab);
  tabsChanged.fire();
  saveAgents();
  return tab;
}

export function replaceId(id: number, before: number): void {
  const tab = tabs.get(before);
  if (!tab) return;
  tabs.delete(before);
  tabs.set(id, tab);
  tab.onReplaced(id);
  tabsChanged.fire();
  saveAgents();
}

export function noteHost(tab: HeldTab, host: string): void {
  if (tab.onHost(host)) tabsChanged.fire();
}

export function makeCurrent(agent: Agent, tab: HeldTab | undefined): void {
  if (agent.currentTab === tab?.number) return;
  agent.currentTab = tab?.number;
  if (tab) agent.news.delete(tab.number);
  saveAgents();
}

export function letGo(tab: HeldTab, why: Failure, how: "closed" | "released" = "closed"): void {
  if (!tabs.delete(tab.id)) return;
  if (how === "closed") {
    closed.add(tab);
    setTimeout(() => closed.delete(tab) && tabsChanged.fire(), AFTERLIFE_MS);
  }
  tab.onEnd(why, how === "released");
  if (tab.agent.hasLeft && tabsOf(tab.agent).length === 0) agents.delete(tab.agent.key);
  tabsChanged.fire();
  saveAgents();
}
