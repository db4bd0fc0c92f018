// What a browser without a debugger does not do for a hidden tab: dialogs that an agent can answer, and frames.

import { activeElement } from "../shared/focus-events";
import {
  CAPTURE_EVENT,
  post,
  TELL_EVENT,
  TRANSFER_EVENT,
  TRANSFER_MADE_EVENT,
  type TransferContent,
  transferOf,
} from "../shared/hook-messages";
import { COPY_EVENT } from "../shared/prompts";
import { emulateFocus } from "./focus";
import { isDriving } from "./leaving";
import { emulateVisibility, isReallyHidden } from "./visibility";
import { wrap } from "./wrap";

const FRAME_MS = 16;
const nativeTimeout = window.setTimeout.bind(window);

interface DialogAnswer {
  accept: boolean;
  text: string;
}

let answer: DialogAnswer | undefined;

export function answerDialog(given: DialogAnswer): void {
  answer = given;
}

/** The content script does not return from the event until it has passed the agent's answer back. */
function ask(kind: "alert" | "confirm" | "prompt", message: unknown): DialogAnswer | undefined {
  answer = undefined;
  post(TELL_EVENT, { kind: "dialog", dialog: { kind, message: String(message ?? "") } });
  return answer;
}

function emulateDialogs(): void {
  wrap(window, "alert", (original, args) => (ask("alert", args[0]) ? undefined : original(...args)));
  wrap(window, "confirm", (original, args) => ask("confirm", args[0])?.accept ?? original(...args));
  wrap(window, "prompt", (original, args) => {
    const given = ask("prompt", args[0]);
    if (!given) return original(...args);
    return given.accept ? given.text || String(args[1] ?? "") : null;
  });
  wrap(window, "open", (original, args) => {
    const opened = original(...args);
    if (!opened && !/noopener|noreferrer/.test(String(args[2]))) post(TELL_EVENT, { kind: "popupBlocked" });
    return opened;
  });
}

/** Whichever comes first runs the callback: the browser's frame, or a timer in its place. */
function emulateFrames(): void {
  const waiting = new Set<unknown>();
  wrap(window, "requestAnimationFrame", (original, [callback]) => {
    if (!isReallyHidden() || typeof callback !== "function") return original(callback);
    const once = (): void => {
      if (waiting.delete(id)) callback(performance.now());
    };
    const id = original(once);
    waiting.add(id);
    nativeTimeout(once, FRAME_MS);
    return id;
  });
  wrap(window, "cancelAnimationFrame", (original, args) => {
    waiting.delete(args[0]);
    return original(...args);
  });
}

function copy(text: unknown): boolean {
  return isDriving() && !window.dispatchEvent(new CustomEvent(COPY_EVENT, { detail: String(text), cancelable: true }));
}

function selectedText(): string {
  const field = activeElement();
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return String(getSelection());
  return field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined);
}

function emulateCopying(): void {
  if (window.Clipboard)
    wrap(Clipboard.prototype, "writeText", (original, args) => (copy(args[0]) ? Promise.resolve() : original(...args)));
  wrap(Document.prototype, "execCommand", (original, args) => {
    return original(...args) || (/^copy$/i.test(String(args[0])) && copy(selectedText()));
  });
}

export function emulateHiddenTab(): void {
  emulateFocus();
  emulateVisibility();
  emulateCopying();
  emulateDialogs();
  emulateFrames();
  // The browser knows of no pointer while its events are emulated, and would throw.
  wrap(Element.prototype, "setPointerCapture", (original, args, element) =>
    isDriving() ? void element.dispatchEvent(new Event(CAPTURE_EVENT, { composed: true })) : original(...args),
  );
  wrap(Element.prototype, "releasePointerCapture", (original, args) => (isDriving() ? undefined : original(...args)));
  window.addEventListener(TRANSFER_EVENT, (event) => {
    const dataTransfer = transferOf((event as CustomEvent<TransferContent>).detail);
    window.dispatchEvent(new DragEvent(TRANSFER_MADE_EVENT, { dataTransfer }));
  });
}
