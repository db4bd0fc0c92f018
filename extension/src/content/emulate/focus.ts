// A tab without the system's focus fires no focus or change events, so they are sent by hand.

import { focusedElement, isTextInput } from "../dom";

/** The value of the focused field when it got the focus or last said that it had changed. */
const committed = new WeakMap<Element, string>();

export function fire(element: Element, type: string): boolean {
  return element.dispatchEvent(new Event(type, { bubbles: true, composed: type !== "change" }));
}

export function commitValue(element: Element | undefined): void {
  if (!isTextInput(element) || !committed.has(element) || committed.get(element) === element.value) return;
  committed.set(element, element.value);
  fire(element, "change");
}

function fireFocus(element: Element, [own, bubbling]: [string, string], relatedTarget: Element | undefined): void {
  element.dispatchEvent(new FocusEvent(own, { composed: true, relatedTarget }));
  element.dispatchEvent(new FocusEvent(bubbling, { bubbles: true, composed: true, relatedTarget }));
}

/** Without an element, the focused one lets go. */
export function moveFocus(element: Element | undefined): void {
  const before = focusedElement();
  const isSilent = !document.hasFocus();
  if (element && element === before) {
    if (isSilent && isTextInput(element) && !committed.has(element)) committed.set(element, element.value);
    return;
  }
  if (isSilent) commitValue(before);
  let heard = false;
  const hear = (): void => {
    heard = true;
  };
  for (const type of ["focus", "blur"]) window.addEventListener(type, hear, { capture: true });
  if (element) (element as HTMLElement).focus({ preventScroll: true });
  else (before as HTMLElement | undefined)?.blur();
  for (const type of ["focus", "blur"]) window.removeEventListener(type, hear, { capture: true });
  const now = focusedElement();
  if (now === before || heard) return;
  if (before && before !== document.body) fireFocus(before, ["blur", "focusout"], element);
  if (now && now !== document.body) fireFocus(now, ["focus", "focusin"], before);
  if (isTextInput(now)) committed.set(now, now.value);
}
