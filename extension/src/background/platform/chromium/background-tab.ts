// Makes a tab behind the user's behave like one in front, while an agent uses it.

import { ignore } from "../../../shared/failure";
import { detached, isAttached, send } from "./debugger";

const DRAWING_MS = 20_000;

const drawing = new Map<number, ReturnType<typeof setTimeout>>();

/**
 * Without emulated focus, input reports success and never arrives. That is no part of attaching, because a popup
 * that gets it while its first page moves to another process crashes its opener (Chromium 156).
 *
 * A tab that nobody watches also gets one frame a second, which stalls mouse moves, scrolling and screenshots.
 * A screencast of one pixel counts as watching, and ends when the agent has left the tab alone.
 */
export function wake(tabId: number): void {
  if (!isAttached(tabId)) return;
  if (!drawing.has(tabId)) {
    const screencast = { format: "jpeg", quality: 1, maxWidth: 1, maxHeight: 1, everyNthFrame: 1_000_000 };
    send(tabId, "Emulation.setFocusEmulationEnabled", { enabled: true }).catch(ignore);
    send(tabId, "Page.startScreencast", screencast).catch(ignore);
  }
  clearTimeout(drawing.get(tabId));
  const stop = (): unknown => drawing.delete(tabId) && send(tabId, "Page.stopScreencast").catch(ignore);
  drawing.set(tabId, setTimeout(stop, DRAWING_MS));
}

detached.add((tabId) => {
  clearTimeout(drawing.get(tabId));
  drawing.delete(tabId);
});
