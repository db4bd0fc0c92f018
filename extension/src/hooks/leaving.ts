// The browser's own "Leave site?" dialog would bring the tab to the front, and Firefox shows none after
// untrusted input. So while an agent drives, the page is asked beforehand and the agent gets the question.

import { post, TELL_EVENT } from "../shared/hook-messages";

let driving = false;
let agreed = false;
/** The page's handlers have run for this departure, and must not run twice. */
let asked = false;
let resume: (() => void) | undefined;

export function isDriving(): boolean {
  return driving;
}

export function setDriving(now: boolean): void {
  driving = now;
  if (!now) agreed = asked = false;
}

export function objectsToLeaving(): boolean {
  if (agreed) return false;
  const event = document.createEvent("BeforeUnloadEvent");
  event.initEvent("beforeunload", false, true);
  window.dispatchEvent(event);
  asked = true;
  return event.defaultPrevented || Boolean(event.returnValue);
}

export function answerLeave(leave: boolean): void {
  driving = agreed = leave;
  if (leave) resume?.();
  resume = undefined;
}

function repeat({ sourceElement: source, formData, destination, navigationType }: NavigateEvent): void {
  if (formData && source instanceof HTMLFormElement) source.requestSubmit();
  else if (formData && (source instanceof HTMLButtonElement || source instanceof HTMLInputElement)) source.click();
  else if (navigationType === "reload") location.reload();
  else location.assign(destination.url);
}

export function watchLeaving(): void {
  window.addEventListener(
    "beforeunload",
    (event) => {
      if (!event.isTrusted || !driving || !(asked || agreed)) return;
      event.stopImmediatePropagation();
      post(TELL_EVENT, { kind: "leaving" });
    },
    { capture: true },
  );
  window.navigation?.addEventListener("navigate", (event) => {
    if (event.downloadRequest !== null) return post(TELL_EVENT, { kind: "download", url: event.destination.url });
    if (!driving || !event.cancelable || event.destination.sameDocument) return;
    if (!objectsToLeaving()) return;
    event.preventDefault();
    resume = () => repeat(event);
    post(TELL_EVENT, { kind: "dialog", dialog: { kind: "beforeunload", message: "" } });
  });
}
