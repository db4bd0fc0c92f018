import type { Step } from "../../protocol.gen";
import type { Handle } from "../../shared/frame-calls";
import { ancestry, elementAt, queryAll } from "../dom";
import { verified } from "../read/target";
import { Sight } from "../sight/sight";

/** Less than a screenful, so that no line is skipped. */
const PAGE_SHARE = 0.9;

/** A hidden tab gets no frames, and so no scroll events unless they are sent. */
export function announce(scrollers: Iterable<Element>): void {
  if (!document.hidden) return;
  for (const scroller of scrollers) {
    const isPage = scroller === document.scrollingElement;
    (isPage ? document : scroller).dispatchEvent(new Event("scroll", { bubbles: isPage }));
  }
}

export function revealElement(element: Element): void {
  const before = new Map(ancestry(element).map((at) => [at, [at.scrollLeft, at.scrollTop].join()]));
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  announce(before.keys().filter((at) => before.get(at) !== [at.scrollLeft, at.scrollTop].join()));
}

export function canScroll(element: Element, sideways: boolean): boolean {
  const room = sideways ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (room <= 1) return false;
  if (element === document.scrollingElement) return true;
  const style = getComputedStyle(element);
  return element.clientHeight > 20 && /auto|scroll|hidden/.test(sideways ? style.overflowX : style.overflowY);
}

export function scrollerOf(element: Element | undefined, sideways: boolean): Element | undefined {
  const scrolls = (candidate: Element): boolean => canScroll(candidate, sideways);
  const page = document.scrollingElement ?? document.documentElement;
  if (element) return [element, ...queryAll("*", element).slice(0, 50), ...ancestry(element)].find(scrolls);
  if (scrolls(page)) return page;
  // An application's own main pane.
  return ancestry(elementAt({ x: innerWidth / 2, y: innerHeight / 2 })).find(scrolls);
}

/** Returns whether it moved. */
export function scrollWithin(scroller: Element, direction: NonNullable<Step["direction"]>, pixels?: number): boolean {
  const sideways = direction === "left" || direction === "right";
  const whole = direction === "top" || direction === "bottom" ? scroller.scrollHeight : undefined;
  const distance = whole ?? (pixels || (sideways ? scroller.clientWidth : scroller.clientHeight) * PAGE_SHARE);
  const delta = /up|left|top/.test(direction) ? -distance : distance;
  const before = scroller.scrollLeft + scroller.scrollTop;
  scroller.scrollBy({ [sideways ? "left" : "top"]: delta, behavior: "instant" });
  announce([scroller]);
  return scroller.scrollLeft + scroller.scrollTop !== before;
}

/** Returns a note on where that left the page. */
export function scroll(
  handle: Handle | undefined,
  direction: Step["direction"],
  pixels: number | undefined,
): string | undefined {
  const element = handle && verified(new Sight(), handle);
  if (!direction) {
    if (element) revealElement(element);
    return undefined;
  }
  const sideways = direction === "left" || direction === "right";
  const scroller = scrollerOf(element, sideways);
  if (!scroller) return "There is nothing to scroll that way.";
  if (!scrollWithin(scroller, direction, pixels)) return "It is at that end already.";
  const [at, room] = sideways
    ? [scroller.scrollLeft, scroller.scrollWidth - scroller.clientWidth]
    : [scroller.scrollTop, scroller.scrollHeight - scroller.clientHeight];
  return `Scrolled to ${Math.round((Math.abs(at) / room) * 100)}%.`;
}
