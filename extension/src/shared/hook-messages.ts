// The hooks run in the page's own world, so the page can read, forge or drop any of these messages.
// They may delay a result or put page text into it. They never decide what is allowed.

import type { Dialog } from "../protocol.gen";

export const ASK_EVENT = "drawbridge-ask";
export const TELL_EVENT = "drawbridge-tell";
/** Dispatched on an element that has a pointer listener of its own. */
export const LISTENER_EVENT = "drawbridge-listener";

export type Ask =
  | { kind: "connect" | "begin" | "end" | "progress" | "listeners" | "mayLeave" | "leave" | "stay" | "release" }
  | { kind: "answer"; accept: boolean; text: string };

export interface Progress {
  requests: number;
  timers: number;
  /** Grows with work that has no end to wait for, such as a framework's posted tasks. */
  turns: number;
}

export type ConsoleLevel = "error" | "warning" | "info" | "debug";

export type Tell =
  | ({ kind: "progress" } & Progress)
  | { kind: "idle" | "objects" | "leaving" | "popupBlocked" | "download" }
  | { kind: "dialog"; dialog: Dialog }
  | { kind: "console"; level: ConsoleLevel; text: string };

// Taken now, before the page can replace them.
const { stringify, parse } = JSON;
const Message = CustomEvent;

export function post(type: typeof ASK_EVENT, message: Ask): void;
export function post(type: typeof TELL_EVENT, message: Tell): void;
export function post(type: string, message: Ask | Tell): void {
  window.dispatchEvent(new Message(type, { detail: stringify(message) }));
}

export function receive<T extends Ask | Tell>(handle: (message: T) => void): (event: Event) => void {
  return (event) => handle(parse((event as CustomEvent<string>).detail));
}
