// What scrolls the rows of a table or list.

import { announce, canScroll } from "../act/scroll";
import { ancestry } from "../dom";
import { rectOf } from "../native";
import type { DrawnRow } from "./source";

export function isPage(scroller: Element | undefined): boolean {
  return !scroller || scroller === document.scrollingElement;
}

/** Where its content starts, in the viewport. */
export function startOf(scroller: Element | undefined): number {
  return scroller && !isPage(scroller) ? rectOf(scroller).top - scroller.scrollTop : -scrollY;
}

/** It has no scrollbar of the browser's, and so what lies outside its view counts as invisible. */
export function clips(scroller: Element): boolean {
  return !isPage(scroller) && getComputedStyle(scroller).overflowY === "hidden";
}

/** Of a row's pieces, the widest is the one that is not pinned. */
export function scrollerOf({ elements, rect }: DrawnRow, sideways: boolean): Element | undefined {
  // Room for rows that are not drawn tells a list with a scrollbar of its own from a box that hides its end.
  const keepsRoom = (at: Element): boolean => at.scrollHeight - (rect.bottom - startOf(at)) > 3 * rect.height;
  const scrolls = (at: Element): boolean => canScroll(at, sideways) && (sideways || !clips(at) || keepsRoom(at));
  const widest = elements.reduce((a, b) => (b.childElementCount > a.childElementCount ? b : a));
  const scrolling = [widest, ...elements].map((piece) => ancestry(piece).drop(1).find(scrolls));
  return scrolling.find((at) => !isPage(at)) ?? scrolling[0];
}

export function moveTo(scroller: Element | undefined, place: ScrollToOptions): void {
  scroller?.scrollTo({ ...place, behavior: "instant" });
  if (scroller) announce([scroller]);
}
