import type { AgentSummary, UiState } from "../../shared/ui";
import { hasHistoryAccess } from "../commands/history";
import { framingUntil } from "../gate/framing";
import { paused } from "../gate/pause";
import { policy } from "../gate/policy";
import { questionsForUser } from "../gate/questions";
import { allRemembered } from "../gate/remembered";
import { install } from "../install";
import { activity } from "../journal";
import { linkState } from "../link";
import type { Agent } from "../tabs/agent";
import { allAgents, tabsOf } from "../tabs/registry";
import { redirectAddress } from "../vault/oauth";
import { vaultSummary } from "../vault/vault";

function summarize(agent: Agent, open: chrome.tabs.Tab[]): AgentSummary {
  return {
    id: agent.id,
    name: agent.name,
    tabs: tabsOf(agent).map(({ id, lent }) => {
      const { title = "", url = "" } = open.find((tab) => tab.id === id) ?? {};
      return { id, title, url, lent };
    }),
    sites: Object.entries(agent.sites).flatMap(([site, access]) => (access === "pass" ? [] : { site, access })),
  };
}

export async function currentState(): Promise<UiState> {
  const [open, fileAccess, historyAccess] = await Promise.all([
    chrome.tabs.query({}),
    chrome.extension.isAllowedFileSchemeAccess(),
    hasHistoryAccess(),
  ]);
  return {
    link: linkState(),
    paused,
    throwaway: install()?.throwaway ?? false,
    policy,
    framingUntil,
    fileAccess,
    historyAccess,
    agents: allAgents().map((agent) => summarize(agent, open)),
    activity,
    remembered: allRemembered().map(({ id, site, what, agent }) => ({ id, site, what, agent })),
    questions: questionsForUser(),
    vault: vaultSummary(),
    oauthRedirect: redirectAddress(),
  };
}
