// Makes the permit for one call.

import { platform } from "#platform";
import type { Outcome } from "../../protocol.gen";
import { Failure } from "../../shared/failure";
import { siteOf } from "../../shared/sites";
import { downloadsOf } from "../tabs/downloads";
import { findFile } from "../tabs/files";
import type { HeldTab } from "../tabs/held-tab";
import { attach, closeAll, tabFor } from "../tabs/lifecycle";
import { makeCurrent, tabsOf } from "../tabs/registry";
import { DialogOpened, Turn } from "../tabs/turn";
import { askToAct } from "./authorize";
import type { Call } from "./call";
import { enforce } from "./enforcement";
import { borrowTab, handOver } from "./loans";
import type { Permit, TabListing } from "./permit";
import { readFile } from "./reader";
import { beginRun, renewRunKey } from "./runs";
import { CookieJar, UserRecords } from "./stored-data";
import { releaseSecrets } from "./vault-use";
import { Visit } from "./visit";

/** From here on the tab's requests are guarded. */
async function begin(call: Call, tab: HeldTab): Promise<Turn<Call>> {
  call.tab = tab;
  await call.takeTurn(tab.queue);
  tab.onUse();
  if (tab.gone) throw tab.gone;
  await call.wait(Promise.all([attach(tab), enforce()]));
  platform.wake(tab.id);
  return new Turn(call, tab);
}

function dialogOf({ call, tab }: Turn<Call>): NonNullable<Outcome["dialog"]> {
  const { kind = "alert", message = "", url } = tab.dialog ?? {};
  if (kind === "beforeunload") return { kind, message: "Leave this page? Changes may not be saved." };
  return { kind, message: call.reads(url) ? message : "(from a site that you may not read)" };
}

function requireNoDialog(turn: Turn<Call>): void {
  if (!turn.tab.dialog || turn.tab.handedOver) return;
  const { kind, message } = dialogOf(turn);
  const advice = `a dialog (${kind}) blocks the page, so nothing was done. Answer it with browser_handle_dialog.`;
  throw new Failure("dialog_open", advice, [{ parts: [{ text: message }] }]);
}

async function listTabs(call: Call): Promise<TabListing[]> {
  const { agent } = call;
  const open = await chrome.tabs.query({});
  return tabsOf(agent).map(({ id, number, lent, handedOver }) => {
    const { url = "", title = "", windowId = -1 } = open.find((tab) => tab.id === id) ?? {};
    const own = { number, lent, windowId, current: number === agent.currentTab };
    if (handedOver) return { ...own, placeholder: "(with the user)" };
    const placeholder = /^https?:/.test(url) ? siteOf(new URL(url)) : "(no page)";
    return { ...own, placeholder, page: call.reads(url) ? { url, title } : undefined };
  });
}

export function permitFor(call: Call): Permit {
  return {
    async visit(run, { tab: which = "current", answersDialog = false } = {}) {
      const turn = await begin(call, await tabFor(call, which));
      const { tab } = turn;
      if (!answersDialog) requireNoDialog(turn);
      try {
        return await run(new Visit(turn));
      } catch (error) {
        if (error instanceof DialogOpened) return { dialog: dialogOf(turn), notes: tab.takeNotes() };
        throw error;
      } finally {
        tab.onUse();
      }
    },
    async read(run) {
      const turn = await begin(call, call.requireTab());
      try {
        turn.check();
        return await run(new Visit(turn));
      } catch (error) {
        if (error instanceof DialogOpened) requireNoDialog(turn);
        throw error;
      }
    },
    async checkAddress(url, which) {
      // The question ends with the tab that it is for.
      if (which.startsWith("current")) call.tab = call.findTab();
      await call.requireAddress(url);
      if (url.protocol === "file:" && !(await chrome.extension.isAllowedFileSchemeAccess())) {
        throw new Failure(
          "switch_off",
          "the browser does not let the extension open files. The user would have to allow that in its extension settings.",
        );
      }
    },
    tabs: () => listTabs(call),
    downloads: () => downloadsOf(call.agent),
    file: async (name) => readFile(call, await findFile(call.agent, name)),
    selectTab: () => makeCurrent(call.agent, call.requireTab()),
    closeTabs: async (all) => closeAll(all ? tabsOf(call.agent) : [call.requireTab()], enforce),
    async borrowTab(reason) {
      call.tab = await borrowTab(call, reason);
    },
    handOverTab: async (reason) => handOver(await begin(call, call.requireTab()), reason),
    askToAct: ({ url }, reason) => askToAct(call, url, reason),
    async cookies(url, store) {
      await call.require("act", url);
      return new CookieJar(call, url, store);
    },
    records: () => UserRecords.open(call.agent),
    releaseSecrets: (args) => releaseSecrets(call, args),
    beginRun: (args) => beginRun(call, args),
    renewRunKey: () => renewRunKey(call),
  };
}
