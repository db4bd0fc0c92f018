// The Chromium family: a service worker, with the debugger on agent tabs only.

import type { Dialog, NavigateArgs } from "../../../protocol.gen";
import { ignore } from "../../../shared/failure";
import { goByTabsApi, noHistory } from "../tabs-api";
import type { Platform, RequestGuard, TabEvents } from "../types";
import { wake } from "./background-tab";
import { capture, capturesExactly } from "./capture";
import { exchangeClipboard } from "./clipboard";
import { attach, detach, isAttached, on, onSession, requireAttached, send, startDebugger } from "./debugger";
import { inputOf } from "./input";
import { recordRequests } from "./network";
import { omitOwnOrigin } from "./own-origin";
import { enforce, guardRequests, holdsRequests, repeatsLoad } from "./requests";
import { runScript } from "./script";

let hooksSource = "";
let loaded: Promise<unknown> | undefined;

/** The tabs API would skip history entries that no user has touched. */
async function go(tabId: number, where: NavigateArgs, afresh = false): Promise<void> {
  if (!isAttached(tabId)) return goByTabsApi(tabId, where, afresh);
  const { url, move } = where;
  // These answer only once the server has, and the navigation's own events tell how it went.
  if (!move) return void send(tabId, "Page.navigate", { url }).catch(ignore);
  if (move === "reload") return void send(tabId, "Page.reload", { ignoreCache: afresh }).catch(ignore);
  const history = await send<{ currentIndex: number; entries: Array<{ id: number; url: string }> }>(
    tabId,
    "Page.getNavigationHistory",
  );
  const entry = history.entries[history.currentIndex + (move === "back" ? -1 : 1)];
  if (!entry || !/^(?:https?|file):/.test(entry.url)) throw noHistory(move);
  send(tabId, "Page.navigateToHistoryEntry", { entryId: entry.id }).catch(ignore);
}

function start(events: TabEvents, guard: RequestGuard): void {
  startDebugger();
  guardRequests(events, guard);
  recordRequests(events);
  onSession((session) => [
    // Before any dialog opens, or answering one hangs.
    send(session, "Page.enable"),
    send(session, "Page.addScriptToEvaluateOnNewDocument", { source: hooksSource }),
  ]);
  on<{ type: Dialog["kind"]; message: string; url: string; defaultPrompt?: string }>(
    "Page.javascriptDialogOpening",
    (session, { type, message, url, defaultPrompt }) => {
      const answer = (accept: boolean, text: string): Promise<void> =>
        send(session, "Page.handleJavaScriptDialog", { accept, promptText: text || defaultPrompt });
      events.onDialog(session.tabId, { kind: type, message, url, answer });
    },
  );
  on("Page.javascriptDialogClosed", ({ tabId }) => events.onDialogClosed(tabId));
  on("Inspector.targetCrashed", ({ tabId, sessionId }) => !sessionId && events.onCrash(tabId));
}

export const platform: Platform = {
  action: chrome.action,
  opensWindowsUnfocused: true,
  start,
  async attach(tabId) {
    loaded ??= fetch(chrome.runtime.getURL("hooks.js")).then(async (response) => {
      hooksSource = await response.text();
    });
    await loaded;
    return attach(tabId);
  },
  wake,
  release: detach,
  enforce,
  followLoads: (tab, told) => ({
    ...told,
    onError(url, error) {
      if (!repeatsLoad(tab.id, error)) told.onError(url, error);
    },
  }),
  holdsRequests,
  trustedInput: (tabId) => (isAttached(tabId) ? inputOf(tabId) : undefined),
  go,
  async resize(tabId, size) {
    requireAttached(tabId, "resizing");
    await send(tabId, "Emulation.setDeviceMetricsOverride", { ...size, deviceScaleFactor: 0, mobile: false });
  },
  holdDialog() {},
  handDialogToUser() {},
  async emulateMedia(tabId, { media = "", features }) {
    requireAttached(tabId, "emulating media");
    await send(tabId, "Emulation.setEmulatedMedia", {
      media,
      features: Object.entries(features).map(([name, value]) => ({ name, value })),
    });
  },
  readClipboard: () => exchangeClipboard(undefined),
  writeClipboard: async (text) => void (await exchangeClipboard(text)),
  isTemporary: async () => false,
  omitOwnOrigin,
  capture,
  capturesExactly,
  runScript,
};
