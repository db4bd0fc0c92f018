// Tabs that change hands: the user lends one of theirs, or takes an agent's for a while.

import { platform } from "#platform";
import { Failure, ignore } from "../../shared/failure";
import { isWeb, siteOf } from "../../shared/sites";
import type { TabSummary } from "../../shared/ui";
import { DENY } from "../choices";
import { record } from "../journal";
import { noteSignIn } from "../privacy/sessions";
import type { Agent } from "../tabs/agent";
import { isUserIdle, show } from "../tabs/focus";
import type { HeldTab } from "../tabs/held-tab";
import { attach } from "../tabs/lifecycle";
import { markTab } from "../tabs/marks";
import { heldTab, hold, makeCurrent } from "../tabs/registry";
import type { Turn } from "../tabs/turn";
import { denial } from "../wording/common";
import { borrowQuestion, handOverQuestion } from "../wording/tabs";
import { askUser, verdictOn } from "./authorize";
import type { Call } from "./call";
import { grant } from "./grants";
import { ask } from "./questions";

/**
 * A loan is also the user's word on the tab's site, unless a list says otherwise, and only while it lasts.
 * `shown` is the tab as the user saw it.
 */
async function lend(shown: TabSummary, agent: Agent): Promise<HeldTab> {
  const browserTab = await chrome.tabs.get(shown.id);
  const url = URL.parse(browserTab.url ?? "");
  if (heldTab(shown.id)) throw new Failure("busy", "An agent holds that tab already.");
  if (!url || !isWeb(url)) throw new Failure("unreachable", "Only a web page can be lent.");
  if (url.origin !== URL.parse(shown.url)?.origin)
    throw new Failure("page_changed", "That tab has gone to another site, so it was not lent.");
  const verdict = verdictOn({ agent, flags: {} }, { to: "read", url });
  if (verdict.is === "refuse" && verdict.failure.code !== "site_not_allowed")
    throw new Failure("site_blocked", "That tab's site is blocked for agents.");
  const site = siteOf(url);
  const tab = hold(agent, browserTab, true);
  const scope = { kind: "loan", site, tab: tab.number } as const;
  void grant({ holder: agent.key, scope, site, what: "Use a tab that you lent" });
  markTab(tab);
  record({ kind: "policy", agent: "user", site, detail: `lent a tab to ${agent.name}`, outcome: "ok" });
  return tab;
}

/** The agent may be at work in a tab of its own, so it is only told. */
export async function lendUnasked(shown: TabSummary, agent: Agent): Promise<void> {
  const tab = await lend(shown, agent);
  const { number } = tab;
  agent.news.set(number, `The user lent you a tab. It is tab ${number}: select it with browser_tabs to use it.`);
  await attach(tab);
}

export async function borrowTab(call: Call, reason: string): Promise<HeldTab> {
  const answer = await askUser(call, borrowQuestion(reason));
  if (!answer?.tab) throw denial(answer);
  const tab = await lend(answer.tab, call.agent);
  makeCurrent(call.agent, tab);
  tab.note(`The user lent you this tab. It is tab ${tab.number}.`);
  await attach(tab);
  return tab;
}

/** The tab stays the user's until they give it back, even if the call ends, since they may be typing a password. */
export async function handOver({ call, tab }: Turn<Call>, reason: string): Promise<void> {
  const { url = "" } = await chrome.tabs.get(tab.id);
  const draft = handOverQuestion(tab.id, url, reason);
  const pending = ask(draft, { agent: call.agent, signal: tab.ended, topic: `hand-over of ${tab.number}` });
  const over = pending.answer.finally(async () => {
    const { url: signedInAt = "" } = await chrome.tabs.get(tab.id).catch(() => ({ url }));
    tab.setHandedOver(false);
    if (/^https?:/.test(signedInAt)) await noteSignIn(new URL(signedInAt));
  });
  over.catch(ignore);
  if (!tab.handedOver) {
    tab.setHandedOver(true);
    platform.handDialogToUser(tab.id);
    if (await isUserIdle()) show(tab.id).catch(ignore);
  }
  const answer = await call.awaitAnswer({ ...pending, answer: over });
  if (answer?.choice === DENY.id) throw denial(answer);
  tab.note("The user is done.");
}
