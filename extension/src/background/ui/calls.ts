// What the user can do from the extension's pages.

import type { UiCalls } from "../../shared/ui";
import { setFraming, setFramingTestTab } from "../gate/framing";
import { setPaused } from "../gate/pause";
import { updatePolicy } from "../gate/policy";
import { changedPolicy, parsePolicy } from "../gate/policy-format";
import { answerFromUser } from "../gate/questions";
import { forget } from "../gate/remembered";
import { record } from "../journal";
import { linkState, query } from "../link";
import type { Agent } from "../tabs/agent";
import { enforce } from "../tabs/enforcement";
import { lend, release } from "../tabs/lifecycle";
import { allAgents, heldTab, saveAgents } from "../tabs/registry";
import { showQuestions } from "./attention";

type Implementation = {
  [Name in keyof UiCalls]?: (
    ...args: Parameters<UiCalls[Name]>
  ) => ReturnType<UiCalls[Name]> | Promise<ReturnType<UiCalls[Name]>>;
};

function agentWith(id: string): Agent {
  const agent = allAgents().find((other) => other.id === id);
  if (!agent) throw new Error("That agent has left.");
  return agent;
}

export function callsFor(pageTab: number | undefined): Implementation {
  return {
    setPaused: (paused) => setPaused(paused),
    answer: answerFromUser,
    showQuestions,
    changePolicy: (changes) => updatePolicy((current) => changedPolicy(current, changes)),
    importPolicy: (fileText) => updatePolicy(() => parsePolicy(fileText)),
    forgetApproval: forget,
    forgetSite(agentId, site) {
      const agent = agentWith(agentId);
      delete agent.sites[site];
      record({ kind: "policy", agent: "user", site, detail: `revoked from ${agent.name}`, outcome: "ok" });
      saveAgents();
    },
    async lendTab(tabId, agentId) {
      const tab = await lend(tabId, agentWith(agentId));
      tab.note(`The user lent you this tab. It is tab ${tab.number}.`);
    },
    async takeBackTab(tabId) {
      const tab = heldTab(tabId);
      if (tab) await release(tab);
    },
    async setFraming(on) {
      setFraming(on);
      await enforce();
    },
    async prepareFramingTest(lifted) {
      const { state, port } = linkState();
      if (lifted && state !== "connected")
        throw new Error("The test page comes from the daemon, which is not connected.");
      setFramingTestTab(lifted ? pageTab : undefined);
      await enforce();
      return `http://127.0.0.1:${port}/framing-test`;
    },
    searchAudit: (filter) => query("searchAudit", filter),
  };
}
