// The page's one line to the background.

import { UI_PORT, type UiCalls, type UiMessage, type UiRequest, type UiState } from "../shared/ui";

const RECONNECT_MS = 250;
const LOST = "The extension restarted before it answered. Try again.";

const pending = new Map<number, PromiseWithResolvers<unknown>>();
let port: chrome.runtime.Port | undefined;
let lastId = 0;
let onState: (state: UiState) => void;

/** Hands over every state from now on, across restarts of Chromium's worker. */
export function connect(listener: (state: UiState) => void): void {
  onState = listener;
  openPort();
}

/** Rejects with an error whose message is fit to show. */
export async function call<Name extends keyof UiCalls>(
  name: Name,
  ...args: Parameters<UiCalls[Name]>
): Promise<ReturnType<UiCalls[Name]>> {
  const request: UiRequest = { id: ++lastId, call: name, args };
  const reply = Promise.withResolvers<unknown>();
  openPort().postMessage(request);
  pending.set(request.id, reply);
  return (await reply.promise) as ReturnType<UiCalls[Name]>;
}

function openPort(): chrome.runtime.Port {
  if (!port) {
    port = chrome.runtime.connect({ name: UI_PORT });
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(reconnect);
  }
  return port;
}

function receive(message: UiMessage): void {
  if ("state" in message) {
    onState(message.state);
    return;
  }
  const reply = pending.get(message.id);
  pending.delete(message.id);
  if (message.error === undefined) {
    reply?.resolve(message.result);
  } else {
    reply?.reject(new Error(message.error));
  }
}

function reconnect(): void {
  // Chromium logs an error that nobody read, and a worker that is still starting causes one.
  void chrome.runtime.lastError;
  port = undefined;
  for (const reply of pending.values()) {
    reply.reject(new Error(LOST));
  }
  pending.clear();
  setTimeout(openPort, RECONNECT_MS);
}
