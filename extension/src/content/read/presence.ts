// Whether a person would take a control or a region to be there, which is more than whether its box shows.

import { childElementsOf, matches } from "../native";
import { labelsOf } from "../sight/lookups";
import type { Seen } from "../sight/sight";
import { concealmentOf, drawsSomething, isBoxVisible, LEAST_OPACITY, scrolls } from "../sight/visibility";

export function isScroller(seen: Seen): boolean {
  if (concealmentOf(seen).clipper !== seen || !scrolls(seen.style.overflowY)) return false;
  return seen.element.scrollHeight > seen.element.clientHeight + 20;
}

export function namesItsControl(seen: Seen): boolean {
  const { control } = seen.element as HTMLLabelElement;
  if (!control || control.hasAttribute("aria-label") || control.hasAttribute("aria-labelledby")) return false;
  return isFieldShown(seen.sight.of(control));
}

/** Pages hide a native checkbox or file input and style its label instead. */
export function isFieldShown(seen: Seen): boolean {
  if (!seen.rendered) return false;
  if (isBoxVisible(seen)) return true;
  if (!matches(seen.element, "select, [type=checkbox], [type=radio], [type=file], [type=range]")) return false;
  if (seen.element.ariaHidden === "true" || seen.style.visibility !== "visible") return false;
  const stands = [...labelsOf(seen.sight, seen.element).map((label) => seen.sight.of(label)), seen.parent];
  return stands.some((other) => other && isBoxVisible(other));
}

function hasVisibleBox(seen: Seen): boolean {
  // An inline link around a floated or positioned image has no box of its own.
  return isBoxVisible(seen) || [...childElementsOf(seen.element)].some((child) => isBoxVisible(seen.sight.of(child)));
}

/** For a control that shows no text. One that the agent asked for needs no size. */
export function isDrawnWithoutText(seen: Seen, hasUnseenText: boolean, isAskedFor: boolean): boolean {
  if (hasUnseenText)
    return drawsSomething(seen.sight, seen) || (seen.attributes.includes("title") && isBoxVisible(seen));
  if (!isAskedFor) return hasVisibleBox(seen);
  return concealmentOf(seen).opacity >= LEAST_OPACITY && seen.style.visibility === "visible";
}
