// The content script. It is injected into the frames of agent tabs only, and does nothing but answer the background.

import { asFailure } from "../shared/failure";
import { FRAME_PORT, type FrameReply, type FrameRequest } from "../shared/frame-calls";
import { calls } from "./calls";
import { listen } from "./events";
import { DOCUMENT, takeNewSecrets } from "./identity";

declare global {
  var drawbridgeConnect: (() => void) | undefined;
}

/** Set while there is a port. */
let announce: (() => void) | undefined;

async function answer({ id, call, args }: FrameRequest): Promise<FrameReply> {
  try {
    // A missing argument arrives as null.
    const result = await (calls[call] as (...passed: unknown[]) => unknown)(...args.map((arg) => arg ?? undefined));
    return { id, result: JSON.stringify(result), secrets: takeNewSecrets() };
  } catch (error) {
    const { code, message, blocks } = asFailure(error);
    return { id, error: { code, message, blocks }, secrets: takeNewSecrets() };
  }
}

function connect(): void {
  const own = new AbortController();
  const port = chrome.runtime.connect({ name: FRAME_PORT + DOCUMENT });
  const send = (message: unknown): void => {
    if (!own.signal.aborted) port.postMessage(message);
  };
  const close = (): void => {
    if (own.signal.aborted) return;
    announce = undefined;
    calls.end();
    own.abort();
    port.disconnect();
  };
  announce = () => send({ event: "here" });
  port.onMessage.addListener(async (request: FrameRequest) => send(await answer(request)));
  port.onDisconnect.addListener(close);
  // A page in the back-forward cache is not the frame's document, and connects again if it returns.
  window.addEventListener("pagehide", (event) => event.isTrusted && close(), { capture: true, signal: own.signal });
  listen(send, own.signal);
}

// A second injection finds the first, whose refs the agent may hold.
globalThis.drawbridgeConnect ??= () => (announce ?? connect)();
globalThis.drawbridgeConnect();
