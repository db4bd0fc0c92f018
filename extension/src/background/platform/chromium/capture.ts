import { ignore } from "../../../shared/failure";
import type { Shot } from "../types";
import { detached, isAttached, requireAttached, send } from "./debugger";

const DRAWING_MS = 20_000;

const drawing = new Map<number, ReturnType<typeof setTimeout>>();

/**
 * A background tab that nobody watches gets one frame a second, which stalls mouse moves, scrolling and
 * screenshots. A screencast of one pixel counts as watching, and ends when the agent has left the tab alone.
 */
export function keepDrawing(tabId: number): void {
  if (!isAttached(tabId)) return;
  const screencast = { format: "jpeg", quality: 1, maxWidth: 1, maxHeight: 1, everyNthFrame: 1_000_000 };
  if (!drawing.has(tabId)) send(tabId, "Page.startScreencast", screencast).catch(ignore);
  clearTimeout(drawing.get(tabId));
  const stop = (): unknown => drawing.delete(tabId) && send(tabId, "Page.stopScreencast").catch(ignore);
  drawing.set(tabId, setTimeout(stop, DRAWING_MS));
}

detached.add((tabId) => {
  clearTimeout(drawing.get(tabId));
  drawing.delete(tabId);
});

function isWholeViewport({ region, viewport }: Shot): boolean {
  return region.x === 0 && region.y === 0 && region.width === viewport.width && region.height === viewport.height;
}

export function capturesExactly(shot: Shot): boolean {
  return isWholeViewport(shot) && shot.scale === shot.viewport.pixelRatio;
}

export async function capture(tabId: number, shot: Shot): Promise<string> {
  requireAttached(tabId, "a screenshot");
  const { region, viewport, format } = shot;
  // A clip counts pixels of the page without its zoom, and the browser's own density comes on top.
  const zoom = isWholeViewport(shot) ? 1 : await chrome.tabs.getZoom(tabId);
  const clip = {
    x: (region.x + viewport.x) * zoom,
    y: (region.y + viewport.y) * zoom,
    width: region.width * zoom,
    height: region.height * zoom,
    scale: shot.scale / viewport.pixelRatio,
  };
  keepDrawing(tabId);
  const { data } = await send<{ data: string }>(tabId, "Page.captureScreenshot", {
    format,
    quality: format === "png" ? undefined : 80,
    optimizeForSpeed: true,
    captureBeyondViewport: shot.beyondViewport,
    clip: isWholeViewport(shot) ? undefined : clip,
  });
  return data;
}
