// The frames of one agent tab, and how the content script gets into them.

import { ignore } from "../../shared/failure";
import { ASK_EVENT, type Ask } from "../../shared/hook-messages";
import { randomId } from "../../shared/text";
import { delay, type Signal } from "../signal";
import type { Frame } from "./frame";

const CONNECT_MS = 4000;
/** One bad frame must not hold up the page. */
const INTRODUCTION_MS = 1000;

interface Owner {
  readonly id: number;
  readonly changed: Signal;
  readonly gone: unknown;
}

export class Frames {
  readonly #frames = new Map<number, Frame>();
  readonly #injections = new Map<number, Promise<void>>();

  constructor(private readonly tab: Owner) {}

  get all(): Frame[] {
    return [...this.#frames.values()];
  }

  ofDocument(document: string | undefined): Frame | undefined {
    return this.all.find((frame) => frame.document === document && !frame.suspect);
  }

  /** It may be of the document before. */
  get(frameId: number): Frame | undefined {
    return this.#frames.get(frameId);
  }

  current(frameId: number): Frame | undefined {
    const frame = this.#frames.get(frameId);
    return frame?.suspect ? undefined : frame;
  }

  /** Undefined when the frame takes no script, like an error page, or does not answer in time. */
  async connected(frameId: number, ms = CONNECT_MS): Promise<Frame | undefined> {
    if (this.current(frameId)) return this.current(frameId);
    let refused = false;
    (this.#injections.get(frameId) ?? this.#inject(frameId)).catch(() => {
      refused = true;
      this.tab.changed.fire();
    });
    await this.tab.changed.until(() => refused || this.tab.gone || this.current(frameId), ms);
    return this.current(frameId);
  }

  /** Each frame that the browser knows of, with or without our script. */
  async tree(): Promise<Array<{ frameId: number; parentFrameId: number }>> {
    return (await chrome.webNavigation.getAllFrames({ tabId: this.tab.id })) ?? [];
  }

  /** Lets a document learn which of its elements holds which child frame. Nothing is read from the children. */
  async introduceChildren(parent: Frame): Promise<void> {
    const strangers = (await this.tree()).filter(
      ({ frameId, parentFrameId }) => parentFrameId === parent.id && this.current(frameId)?.parentId === undefined,
    );
    const introductions = strangers.map(async ({ frameId }) => {
      const child = await this.connected(frameId, INTRODUCTION_MS);
      if (!child) return;
      const nonce = randomId();
      const heard = parent.send("awaitChild", nonce, frameId);
      heard.catch(ignore);
      // A round trip, so that the parent listens before the child speaks.
      await parent.send("ping");
      await child.send("introduce", nonce);
      await heard;
      child.parentId = parent.id;
    });
    await Promise.race([Promise.allSettled(introductions), delay(INTRODUCTION_MS)]);
  }

  onNewDocument(frameId: number): void {
    for (const frame of this.all) if (frameId === 0 || frame.id === frameId) frame.suspect = true;
  }

  /** A new document gets the script at once, so that its console and its password fields are seen early. */
  injectEarly(frameId: number): void {
    const injection = this.#inject(frameId);
    this.#injections.set(frameId, injection);
    const forget = (): unknown => this.#injections.get(frameId) === injection && this.#injections.delete(frameId);
    injection.then(forget, forget);
  }

  add(frame: Frame): void {
    const before = this.#frames.get(frame.id);
    this.#frames.set(frame.id, frame);
    before?.close();
    this.tab.changed.fire();
  }

  remove(frame: Frame): void {
    if (this.#frames.get(frame.id) !== frame) return;
    this.#frames.delete(frame.id);
    this.tab.changed.fire();
  }

  /** Tells the hooks that the gate has gone for good, so that the page's sockets wait no longer. */
  async free(): Promise<void> {
    const func = (type: string, detail: string): unknown => window.dispatchEvent(new CustomEvent(type, { detail }));
    const args: [string, string] = [ASK_EVENT, JSON.stringify({ kind: "free" } satisfies Ask)];
    await chrome.scripting.executeScript({ target: { tabId: this.tab.id, allFrames: true }, func, args });
  }

  closeAll(): void {
    for (const frame of this.all) frame.close();
  }

  async #inject(frameId: number): Promise<void> {
    const injection = { target: { tabId: this.tab.id, frameIds: [frameId] }, injectImmediately: true };
    // The hooks are usually there already, from before the page's first script.
    const hooks = chrome.scripting.executeScript({ ...injection, files: ["hooks.js"], world: "MAIN" }).catch(ignore);
    await Promise.all([hooks, chrome.scripting.executeScript({ ...injection, files: ["content.js"] })]);
  }
}
