import type { NavigateArgs } from "../../protocol.gen";
import { Failure } from "../../shared/failure";

/** Navigation for a tab without a debugger. */
export async function goByTabsApi(tabId: number, { url, move }: NavigateArgs, afresh = false): Promise<void> {
  if (move === "reload") await chrome.tabs.reload(tabId, { bypassCache: afresh });
  else if (!move) await chrome.tabs.update(tabId, { url });
  else {
    await (move === "back" ? chrome.tabs.goBack(tabId) : chrome.tabs.goForward(tabId)).catch(() => {
      throw noHistory(move);
    });
  }
}

export function noHistory(move: string): Failure {
  return new Failure("no_history", `that tab has no page to go ${move} to.`);
}
