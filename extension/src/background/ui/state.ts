import { isWeb, parseAddress } from "../../shared/sites";
import type { AgentSummary, GrantSummary, TabSummary, UiState } from "../../shared/ui";
import { hasHistoryAccess } from "../data/records";
import { decide, privacyOf } from "../gate/decide";
import { framing } from "../gate/framing";
import { allGrants, type Grant, isRevocable } from "../gate/grants";
import { rules } from "../gate/policy";
import { sourcesOf } from "../gate/private-notes";
import { questionsForUser } from "../gate/questions";
import { install } from "../install";
import { activity, changes } from "../journal";
import { linkState } from "../link";
import { isOnPrivateNetwork } from "../privacy/domains";
import { sitesSignedIn } from "../privacy/sessions";
import type { Agent } from "../tabs/agent";
import { allAgents, heldTab, tabsOf } from "../tabs/registry";
import { redirectAddress } from "../vault/oauth";
import { vaultSummary } from "../vault/vault";
import { namesOf } from "../wording/carries";

function summarize(agent: Agent, open: chrome.tabs.Tab[]): AgentSummary {
  return {
    id: agent.id,
    mark: agent.mark,
    task: agent.task,
    hasLeft: agent.hasLeft,
    hasRead: sourcesOf(agent)
      .filter(({ site }) => privacyOf(rules(), site) !== "public")
      .map((source) => namesOf([source])),
    changes: changes.filter(({ agentId }) => agentId === agent.id),
    tabs: tabsOf(agent).map(({ id, lent }) => {
      const { title = "", url = "" } = open.find((tab) => tab.id === id) ?? {};
      return { id, title, url, lent };
    }),
    grants: allGrants()
      .filter(({ holder }) => holder === agent.key)
      .map(summarizeGrant),
  };
}

function endOf({ holder, scope }: Grant): string {
  if (scope.kind === "loan") return "until you take the tab back";
  if (scope.kind === "task") return "until the agent leaves or closes its tabs";
  if (scope.kind === "run") return "for as long as the run has its tab";
  return holder === undefined ? "until you revoke it" : "until the agent leaves";
}

function summarizeGrant(grant: Grant): GrantSummary {
  const { id, site, what, holder } = grant;
  const agent = allAgents().find(({ key }) => key === holder)?.name;
  return { id, site, what, agent, end: endOf(grant), revocable: isRevocable(grant) };
}

/** As they are now, and in an order that does not change under the pointer. */
function lendable(open: chrome.tabs.Tab[]): TabSummary[] {
  const isKnown = (url: URL | null): boolean =>
    url !== null && isWeb(url) && decide(rules(), { scopes: [] }, { to: "know of", url }).is === "allow";
  return open
    .filter(({ id, url = "" }) => !heldTab(id) && isKnown(URL.parse(url)))
    .map(({ id = 0, title = "", url = "" }) => ({ id, title, url }));
}

function seemPrivate(): string[] {
  const { allow, read } = rules().policy;
  const signedIn = sitesSignedIn();
  const isFound = (entry: string): boolean => {
    const url = parseAddress(entry.replace("*.", ""));
    return entry !== "*" && url !== undefined && isOnPrivateNetwork(url);
  };
  return [...[...allow, ...read].filter(isFound), ...signedIn];
}

export async function currentState(): Promise<UiState> {
  const [open, fileAccess, historyAccess] = await Promise.all([
    chrome.tabs.query({}),
    chrome.extension.isAllowedFileSchemeAccess(),
    hasHistoryAccess(),
  ]);
  return {
    link: linkState(),
    paused: rules().paused,
    throwaway: install()?.throwaway ?? false,
    policy: rules().policy,
    seemPrivate: seemPrivate(),
    framingUntil: framing().until,
    fileAccess,
    historyAccess,
    agents: allAgents().map((agent) => summarize(agent, open)),
    activity,
    grants: allGrants().map(summarizeGrant),
    questions: questionsForUser().map((one) => (one.kind === "borrow" ? { ...one, tabs: lendable(open) } : one)),
    vault: vaultSummary(),
    oauthRedirect: redirectAddress(),
  };
}
