import type { Shot } from "../types";
import { wake } from "./background-tab";
import { requireAttached, send } from "./debugger";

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
  wake(tabId);
  const { data } = await send<{ data: string }>(tabId, "Page.captureScreenshot", {
    format,
    quality: format === "png" ? undefined : 80,
    optimizeForSpeed: true,
    captureBeyondViewport: shot.beyondViewport,
    clip: isWholeViewport(shot) ? undefined : clip,
  });
  return data;
}
