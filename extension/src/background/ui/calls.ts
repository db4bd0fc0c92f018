// What the user can do from the extension's pages.

import type { UiCalls, WhenTaken } from "../../shared/ui";
import { enforce } from "../gate/enforcement";
import { setFraming, setFramingTestTab } from "../gate/framing";
import { revoke } from "../gate/grants";
import { lendUnasked } from "../gate/loans";
import { setPaused, updatePolicy } from "../gate/policy";
import { clearNote } from "../gate/private-notes";
import { answerFromUser } from "../gate/questions";
import { record } from "../journal";
import { linkState, query } from "../link";
import { pair, pairAgain, unpair } from "../pairing";
import { changedPolicy, parsePolicy } from "../policy-format";
import { withLevel, withPrivacy, withTypedSites } from "../site-levels";
import type { Agent } from "../tabs/agent";
import { show } from "../tabs/focus";
import { release } from "../tabs/lifecycle";
import { allAgents, heldTab } from "../tabs/registry";
import { bringBack, deleteAside, listAside, setAside } from "../vault/aside";
import { backUp, noteSaved, restore } from "../vault/backup";
import { connectProvider } from "../vault/oauth";
import * as vault from "../vault/vault";
import { showQuestions } from "./attention";

type Implementation = {
  [Name in keyof UiCalls]: (
    ...args: Parameters<UiCalls[Name]>
  ) => ReturnType<UiCalls[Name]> | Promise<ReturnType<UiCalls[Name]>>;
};

function agentWith(id: string): Agent {
  const agent = allAgents().find((other) => other.id === id);
  if (!agent || agent.hasLeft) throw new Error("That agent has left.");
  return agent;
}

async function logged<T>(what: string, label: string, use: Promise<T>): Promise<T> {
  const result = await use;
  record({ kind: "access", agent: "user", tool: "vault", detail: `${what} ${label}`, outcome: "ok" });
  return result;
}

async function stored(label: Promise<string>, whenTaken: WhenTaken, what: string): Promise<string> {
  return logged(whenTaken === "replace" ? "replaced" : what, await label, label);
}

export function callsFor(pageTab: number | undefined): Implementation {
  return {
    setPaused: (paused) => setPaused(paused),
    answer: answerFromUser,
    showQuestions: () => showQuestions(true),
    showTab: show,
    async addSites(typed, level) {
      let remarks: string[] = [];
      await updatePolicy((current) => {
        const [next, said] = withTypedSites(current, typed, level);
        remarks = said;
        return next;
      });
      return remarks.join(" ");
    },
    setSiteLevel: (entry, level) => updatePolicy((current) => withLevel(current, [entry], level ?? undefined)),
    setPrivacy: (entry, privacy) => updatePolicy((current) => withPrivacy(current, [entry], privacy ?? undefined)),
    clearReading: (agentId) => clearNote(agentWith(agentId), true),
    changePolicy: (changes) => updatePolicy((current) => changedPolicy(current, changes)),
    importPolicy: (fileText) => updatePolicy(() => parsePolicy(fileText)),
    revoke,
    lendTab: (shown, agentId) => lendUnasked(shown, agentWith(agentId)),
    async takeBackTab(tabId) {
      const tab = heldTab(tabId);
      if (!tab) return;
      tab.agent.news.set(tab.number, `The user took tab ${tab.number} back. Ask them before you go on with that page.`);
      await release(tab);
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
    exportAudit: (request) => query("exportAudit", request),
    pair,
    pairAgain,
    unpair,
    createVault: vault.create,
    unlockVault: vault.unlock,
    lockVault: vault.lock,
    changePassphrase: vault.changePassphrase,
    addSecret: (entry, value, whenTaken) => stored(vault.add(entry, { value }, whenTaken), whenTaken, "added"),
    revealSecret: async (label) => (await logged("revealed", label, vault.read(label))).value,
    renameSecret: (label, newLabel) => logged("renamed", label, vault.rename(label, newLabel)),
    deleteSecret: (label) => logged("deleted", label, vault.remove(label)),
    backUpVault: () => logged("backed up", "the vault", backUp()),
    backupSaved: noteSaved,
    restoreVault: (fileText, passphrase) => logged("restored", "a backup", restore(fileText, passphrase)),
    setVaultAside: () => logged("set aside", "the vault", setAside()),
    listVaultsAside: listAside,
    bringVaultBack: (time, passphrase) => logged("brought back", "a vault", bringBack(time, passphrase)),
    deleteVaultAside: (time) => logged("deleted", "a vault that was set aside", deleteAside(time)),
    connectProvider: (provider, whenTaken) => stored(connectProvider(provider, whenTaken), whenTaken, "connected"),
    listRuns: () => query("listRuns", {}),
    startRun: (request) => query("startRun", request),
    controlRun: (control) => query("controlRun", control),
  };
}
