// A page that believes itself hidden stops polling and drawing, so an agent's tab says that it shows, as Chromium's does.

import { installation, wrapped } from "./wrap";

const descriptorOf = (name: string): PropertyDescriptor =>
  Object.getOwnPropertyDescriptor(Document.prototype, name) ?? {};
const nativeHidden = descriptorOf("hidden").get;

/** A page saves its work when it is hidden on the way out. */
let isLeaving = false;
let wasEmulated = false;

export function isReallyHidden(): boolean {
  return nativeHidden?.call(document);
}

/** Comes whenever the hooks are switched on or off. */
export function announceVisibility(): void {
  if (wasEmulated === installation.active) return;
  wasEmulated = installation.active;
  if (isReallyHidden() && !isLeaving) document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}

export function emulateVisibility(): void {
  for (const [name, shown] of Object.entries({ hidden: false, visibilityState: "visible" })) {
    const descriptor = descriptorOf(name);
    const get = descriptor.get && wrapped(descriptor.get, (original) => (isLeaving ? original() : shown));
    Object.defineProperty(Document.prototype, name, { ...descriptor, get });
  }
  for (const type of ["pagehide", "pageshow"]) {
    const noteLeaving = (): void => {
      isLeaving = type === "pagehide";
    };
    window.addEventListener(type, noteLeaving, { capture: true });
  }
  announceVisibility();
}
