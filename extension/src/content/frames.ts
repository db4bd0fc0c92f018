// Which element holds which child frame, and where that is. Browsers tell neither, so each child posts a nonce
// that the background gave it, and the message's source says which window it is.

import type { Point } from "../protocol.gen";
import { Failure } from "../shared/failure";
import type { FramePlace } from "../shared/frame-calls";
import { elementAt, isFrame, queryAll } from "./dom";

const PREFIX = "drawbridge-frame:";

const expected = new Map<string, (source: MessageEventSource) => void>();
const ids = new WeakMap<object, number>();

function onMessage(event: MessageEvent): void {
  if (typeof event.data !== "string" || !event.data.startsWith(PREFIX)) return;
  event.stopImmediatePropagation();
  if (event.isTrusted && event.source) expected.get(event.data)?.(event.source);
}

export function awaitChild(nonce: string, frameId: number): Promise<void> {
  window.addEventListener("message", onMessage, { capture: true });
  return new Promise((resolve) => {
    expected.set(PREFIX + nonce, (source) => {
      expected.delete(PREFIX + nonce);
      const element = frameElements().find((frame) => (frame as HTMLIFrameElement).contentWindow === source);
      if (element) ids.set(element, frameId);
      resolve();
    });
  });
}

export function introduce(nonce: string): void {
  window.parent.postMessage(PREFIX + nonce, "*");
}

function frameElements(): Element[] {
  return queryAll("iframe, frame, object");
}

export function embeds(address: string): boolean {
  const sourceOf = (frame: Element): string => frame.getAttribute("src") ?? frame.getAttribute("data") ?? "";
  return frameElements().some((frame) => URL.parse(sourceOf(frame))?.href === address);
}

export function childFrameId(element: Element | undefined): number | undefined {
  return element && isFrame(element) ? ids.get(element) : undefined;
}

export function placeOf(frame: Element): FramePlace {
  const rect = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const { offsetWidth, offsetHeight } = frame as HTMLElement;
  const scaleX = offsetWidth ? rect.width / offsetWidth : 1;
  const scaleY = offsetHeight ? rect.height / offsetHeight : 1;
  const left = (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scaleX;
  const top = (frame.clientTop + Number.parseFloat(style.paddingTop)) * scaleY;
  return { x: rect.x + left, y: rect.y + top, width: rect.width - left, height: rect.height - top, scaleX, scaleY };
}

export function frameElementOf(frameId: number): Element {
  const element = frameElements().find((frame) => ids.get(frame) === frameId);
  if (!element) throw new Failure("stale_ref", "that frame is no longer on the page. Take a snapshot.");
  return element;
}

/** What is on top of a point of a child frame, once that point is in view. */
export function revealInChild(frame: Element, point: Point): Element | undefined {
  const mapped = (): Point => {
    const place = placeOf(frame);
    return { x: place.x + point.x * place.scaleX, y: place.y + point.y * place.scaleY };
  };
  if (elementAt(mapped()) === frame) return frame;
  frame.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (!elementAt(mapped())) window.scrollBy({ top: mapped().y - innerHeight / 2, behavior: "instant" });
  return elementAt(mapped());
}
