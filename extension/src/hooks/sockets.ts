// No browser lets an extension hold a socket's message, so that is done here. A message to a shared worker is held
// too, since what that worker sends cannot be.

import { post, TELL_EVENT } from "../shared/hook-messages";
import { startWork } from "./work";
import { wrap, wrapAlways } from "./wrap";

const LONGEST_SHOWN = 1 << 20;
const MOST_WAITING = 5000;
const HEARTBEAT = /^(?:\d|ping|pong)$/i;

interface Waiting {
  id: number;
  url: string;
  data: unknown;
  /** Returns false if its channel has closed. */
  deliver(): boolean;
  endWork(): void;
  mayGo?: boolean;
}

/** Each channel's messages go in their order. */
const queues = new Map<object, Waiting[]>();
const closings = new Map<object, () => void>();
const workerPorts = new WeakMap<object, string>();
const decoder = new TextDecoder();
let lastId = 0;
let isConnected = false;
/** What an agent has done here may yet be sent, so messages wait even while the gate is away. */
let isGuarding = false;
/** The content script may come after the page's first message, which waits for it. */
let isAwaitingGate = true;

function announce({ id, url, data }: Waiting): void {
  const isBinary = typeof data !== "string";
  const text = isBinary ? (data instanceof Uint8Array ? decoder.decode(data.subarray(0, LONGEST_SHOWN)) : "") : data;
  post(TELL_EVENT, { kind: "message", id, url, isBinary, text: text.slice(0, LONGEST_SHOWN) });
}

function drain(channel: object): void {
  const queue = queues.get(channel) ?? [];
  while (queue[0]?.mayGo !== undefined) {
    const { id, mayGo, deliver, endWork } = queue.shift() as Waiting;
    if (mayGo) post(TELL_EVENT, { kind: "delivered", id, isLost: !deliver() });
    endWork();
  }
  if (queue.length > 0) return;
  queues.delete(channel);
  closings.get(channel)?.();
  closings.delete(channel);
}

function settle(which: (waiting: Waiting) => boolean, mayGo: boolean): void {
  for (const [channel, queue] of queues) {
    for (const waiting of queue.filter(which)) waiting.mayGo ??= mayGo;
    drain(channel);
  }
}

function isFree(): boolean {
  return !isConnected && !isGuarding && !isAwaitingGate;
}

function hold(channel: object, message: Pick<Waiting, "url" | "data" | "deliver">): void {
  const queue = queues.get(channel) ?? [];
  // A server hangs up on a client that falls silent while the user decides.
  const isHeartbeat = queue.length > 0 && typeof message.data === "string" && HEARTBEAT.test(message.data);
  if (isFree() || isHeartbeat) return void message.deliver();
  if (queue.length >= MOST_WAITING) return;
  const waiting = { ...message, id: ++lastId, endWork: startWork() };
  queues.set(channel, queue);
  queue.push(waiting);
  if (isConnected) announce(waiting);
}

export function answerMessage(id: number, mayGo: boolean): void {
  settle((waiting) => waiting.id === id, mayGo);
}

export function guardMessages(guards: boolean): void {
  const wasGuarding = isGuarding;
  isGuarding = guards;
  isAwaitingGate = false;
  if (isFree()) settle(() => true, !wasGuarding);
}

export function connectSockets(connected: boolean): void {
  if (connected === isConnected) return;
  isConnected = connected;
  isAwaitingGate = false;
  // Nobody is left to answer for those that the gate was asked about.
  if (!connected) {
    settle(() => true, !isGuarding);
    return;
  }
  for (const waiting of [...queues.values()].flat()) announce(waiting);
}

/** The page may reuse its buffer as soon as send returns. */
function copyOf(data: unknown): unknown {
  if (data instanceof ArrayBuffer) return new Uint8Array(data.slice(0));
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  return data instanceof Blob ? data : String(data);
}

function textOf(message: unknown): unknown {
  try {
    return typeof message === "string" ? message : JSON.stringify(message);
  } catch {
    return undefined;
  }
}

function watchSharedWorkers(): void {
  window.SharedWorker &&= new Proxy(SharedWorker, {
    construct(target, args, newTarget) {
      const worker = Reflect.construct(target, args, newTarget) as SharedWorker;
      workerPorts.set(worker.port, new URL(String(args[0]), location.href).href);
      return worker;
    },
  });
  wrapAlways(MessagePort.prototype, "postMessage", (original, args, port) => {
    const url = workerPorts.get(port);
    if (url === undefined) return original(...args);
    return hold(port, { url, data: textOf(args[0]), deliver: () => original(...args) === undefined });
  });
}

export function watchSockets(): void {
  wrapAlways(WebSocket.prototype, "send", (original, args, socket) => {
    if (socket.readyState !== WebSocket.OPEN || isFree()) return original(...args);
    const data = copyOf(args[0]);
    const deliver = (): boolean => socket.readyState === WebSocket.OPEN && original(data) === undefined;
    return hold(socket, { url: socket.url, data, deliver });
  });
  wrapAlways(WebSocket.prototype, "close", (original, args, socket) =>
    queues.has(socket) ? void closings.set(socket, () => original(...args)) : original(...args),
  );
  // Firefox shows an extension what a shared worker sends.
  if (HAS_DEBUGGER) watchSharedWorkers();
  // What a page hands to the browser for later could not be refused for good.
  const { SyncManager } = window as { SyncManager?: { prototype: { register(): unknown } } };
  if (SyncManager) {
    wrap(SyncManager.prototype, "register", (original, args) => {
      post(TELL_EVENT, { kind: "queues" });
      return original(...args);
    });
  }
  // A user who works in the page while the gate is away has taken it over.
  for (const type of ["keydown", "pointerdown"]) {
    window.addEventListener(type, (event) => event.isTrusted && !isConnected && guardMessages(false), {
      capture: true,
    });
  }
}

export function isGuardingChanges(): boolean {
  return isGuarding;
}
