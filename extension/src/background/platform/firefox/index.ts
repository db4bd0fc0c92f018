// The Firefox family: a persistent background page, with no debugger and so no trusted input.

import { Failure, ignore } from "../../../shared/failure";
import { delay } from "../../signal";
import { goByTabsApi } from "../tabs-api";
import type { Platform, Shot, Size, TabEvents } from "../types";
import { firefox } from "./api";
import { handDialogToUser, holdDialog } from "./dialogs";
import { FirefoxLoads } from "./loads";
import { omitOwnOrigin } from "./own-origin";
import { enforce, guardRequests } from "./requests";

const RESIZE_ATTEMPTS = 25;
const RESIZE_POLL_MS = 40;

let events: TabEvents;

/** A viewport is its window's, so the tab gets a window of its own rather than resize the user's. */
async function resize(tabId: number, size: Size, measure: () => Promise<Size>): Promise<void> {
  let { windowId = -1 } = await firefox.tabs.get(tabId);
  if ((await firefox.windows.get(windowId)).type !== "popup") {
    const front = await firefox.windows.getLastFocused();
    windowId = (await firefox.windows.create({ tabId, type: "popup", ...size })).id ?? -1;
    if (front.focused && front.id !== undefined) await firefox.windows.update(front.id, { focused: true });
  }
  for (let attempt = 0, before = ""; attempt < RESIZE_ATTEMPTS; attempt++) {
    const [inner, { width = 0, height = 0 }] = await Promise.all([measure(), firefox.windows.get(windowId)]);
    if (inner.width === size.width && inner.height === size.height) return;
    // The page learns of a new size later than its window, so only two equal readings count.
    const now = [inner.width, inner.height, width, height].join();
    if (now === before)
      await firefox.windows.update(windowId, {
        width: width + size.width - inner.width,
        height: height + size.height - inner.height,
      });
    before = now === before ? "" : now;
    await delay(RESIZE_POLL_MS);
  }
}

async function capture(tabId: number, { region, viewport, scale, format }: Shot): Promise<string> {
  const rect = { ...region, x: region.x + viewport.x, y: region.y + viewport.y };
  const zoom = await firefox.tabs.getZoom(tabId);
  const address = await firefox.tabs.captureTab(tabId, {
    format: format === "jpeg" ? "jpeg" : "png",
    quality: 80,
    rect,
    scale: scale / zoom,
  });
  if (!address) throw new Failure("failed", "the browser took no picture.");
  return address.slice(address.indexOf(",") + 1);
}

export const platform: Platform = {
  action: firefox.browserAction as unknown as Platform["action"],
  opensWindowsUnfocused: false,
  start(given, guard) {
    events = given;
    guardRequests(events, guard);
  },
  holdDialog: (dialog) => void holdDialog(events, dialog),
  handDialogToUser,
  attach: async () => undefined,
  wake() {},
  animate: (tabId) => void firefox.tabs.warmup(tabId).catch(ignore),
  release: async (tabId) => handDialogToUser(tabId),
  enforce,
  followLoads: (tab, told) => new FirefoxLoads(tab, told),
  holdsRequests: () => true,
  trustedInput: () => undefined,
  go: goByTabsApi,
  resize,
  async emulateMedia() {
    throw new Failure(
      "unsupported",
      "Firefox can emulate media only for all tabs at once, the user's too. Use a Chromium browser for this.",
    );
  },
  readClipboard: () => navigator.clipboard.readText(),
  writeClipboard: (text) => navigator.clipboard.writeText(text),
  isTemporary: async () => (await firefox.management.getSelf()).installType === "development",
  omitOwnOrigin,
  capture,
  capturesExactly: ({ format }) => format !== "webp",
  runScript: (_tabId, _frame, _source, addScript) => addScript(),
};
