// What the loads of a tab's top frame mean for it, once the platform has put them in order.

import { platform } from "#platform";
import type { Loads } from "../platform/types";
import { showPdf } from "./files";
import type { HeldTab } from "./held-tab";
import { isSuspended } from "./registry";

const followers = new WeakMap<HeldTab, Loads>();

/** For an error without a body, a browser shows an empty page or one of its own. */
function emptyErrorOf(tab: HeldTab, url: string, error = ""): string | undefined {
  const request = tab.requests.findLast(({ isTopLevel }) => isTopLevel);
  const { status = 0, responseHeaders = [] } = request?.url.split("#")[0] === url.split("#")[0] ? (request ?? {}) : {};
  const isEmpty =
    error.endsWith("RESPONSE_CODE_FAILURE") ||
    responseHeaders.some(({ name, value }) => /^content-length$/i.test(name) && value === "0");
  return status >= 400 && isEmpty ? `the server answered with status ${status} and no content` : undefined;
}

export function commit(tab: HeldTab, frameId: number, url: string): void {
  tab.onCommit(frameId, url);
  if (frameId === 0) showPdf(tab, url);
  if (!/^(?:https?|file|about|blob|data):/.test(url)) return;
  tab.frames.onNewDocument(frameId);
  if (!isSuspended()) tab.frames.injectEarly(frameId);
}

function follow(tab: HeldTab): Loads {
  const { navigation } = tab;
  return platform.followLoads(tab, {
    onAsk: (url) => navigation.onAsk(url),
    onBegin: (url) => navigation.onBegin(0, url),
    onError: (url, error) => navigation.onError(0, { url, error: emptyErrorOf(tab, url, error) ?? error }),
    onCommit(url) {
      const error = navigation.isLoading && emptyErrorOf(tab, url);
      if (error) navigation.onError(0, { url, error });
      else commit(tab, 0, url);
    },
  });
}

export function loadsOf(tab: HeldTab): Loads {
  const loads = followers.get(tab) ?? follow(tab);
  followers.set(tab, loads);
  return loads;
}
