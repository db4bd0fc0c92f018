// The hooks run in the page's own world, so the page can read, forge or drop any of these messages.
// They may delay a result or put page text into it. They never decide what is allowed, though a page that
// works against them can keep its sockets' messages from the gate.

import type { Dialog } from "../protocol.gen";
import type { OfferedTool, ToolResult } from "./page-tools";

export const ASK_EVENT = "drawbridge-ask";
export const TELL_EVENT = "drawbridge-tell";
/** Dispatched on an element that has a pointer listener of its own. */
export const LISTENER_EVENT = "drawbridge-listener";

/** Dispatched on an element that asks for the pointer's capture, which emulated events do not obey by themselves. */
export const CAPTURE_EVENT = "drawbridge-capture";
/** Carries files and data to the hooks, which answer with a DragEvent of the type TRANSFER_MADE_EVENT. */
export const TRANSFER_EVENT = "drawbridge-transfer";
export const TRANSFER_MADE_EVENT = "drawbridge-transfer-made";

/** Dispatched on a code editor, with an EditorAsk. The hooks tell the text of its model. */
export const EDITOR_EVENT = "drawbridge-editor";

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

export interface EditorAsk {
  replacement?: Replacement;
}

export interface TransferContent {
  files: File[];
  data: Record<string, string>;
}

export function transferOf({ files, data }: TransferContent): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  for (const [type, text] of Object.entries(data)) transfer.setData(type, text);
  return transfer;
}

export type Ask =
  | { kind: "connect" | "free" | "end" | "progress" | "listeners" | "mayLeave" | "leave" | "stay" | "release" }
  | { kind: "begin"; guards: boolean }
  | { kind: "listTools"; id: number }
  | { kind: "callTool"; id: number; name: string; args: string }
  | { kind: "verdict"; id: number; mayGo: boolean }
  | { kind: "answer"; accept: boolean; text: string };

export interface Progress {
  requests: number;
  timers: number;
  /** Grows with work that has no end to wait for, such as a framework's posted tasks. */
  turns: number;
}

export type ConsoleLevel = "error" | "warning" | "info" | "debug";

export interface SocketMessage {
  id: number;
  url: string;
  text: string;
  isBinary: boolean;
}

/** On the response to a request that waited for the user. */
export const WAITED_HEADER = "Drawbridge-Waited";

export type Tell =
  | ({ kind: "message" } & SocketMessage)
  | { kind: "delivered"; id: number; isLost: boolean }
  | ({ kind: "progress" } & Progress)
  | { kind: "installed" | "idle" | "objects" | "leaving" | "popupBlocked" | "queues" }
  | { kind: "download"; url: string }
  | { kind: "pdf"; url: string; size: number }
  | { kind: "model"; text: string }
  | { kind: "listsTools" }
  | { kind: "tools"; id: number; tools: OfferedTool[] }
  | ({ kind: "toolResult"; id: number } & ToolResult)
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
