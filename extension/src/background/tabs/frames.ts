// The frames of one agent tab, and how the content script gets into them.

import { ignore } from "../../shared/failure";
import { ASK_EVENT, type Ask } from "../../shared/hook-messages";
import { randomId } from "../../shared/text";
import { delay, type Signal } from "../signal";
import type { Frame } from "./frame";

const CONNECT_MS = 4000;
/** One bad frame must not hold up the page. */
const INTRODUCTION_MS = 1000;
const INLINE = /^(?:about:srcdoc|data:)/;
const MOST_PLACES = 500;

interface Place {
  frameId: number;
  parentFrameId: number;
}

interface Owner {
  readonly id: number;
  readonly changed: Signal;
  readonly gone: unknown;
}

export class Frames {
  readonly #frames = new Map<number, Frame>();
  readonly #places = new Map<number, Place>();
  readonly #claims = new WeakMap<Frame, Promise<void>>();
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
    if (!this.current(frameId)) await this.#connect(frameId, ms);
    const frame = this.current(frameId);
    const claim = frame && this.#claims.get(frame);
    if (claim) await Promise.race([claim, delay(ms)]);
    return frame;
  }

  async #connect(frameId: number, ms: number): Promise<void> {
    let refused = false;
    (this.#injections.get(frameId) ?? this.#inject(frameId)).catch(() => {
      refused = true;
      this.tab.changed.fire();
    });
    await this.tab.changed.until(() => refused || this.tab.gone || this.current(frameId), ms);
  }

  /**
   * A sandboxed or data: frame has no origin. It is its parent's only if the parent wrote it, since a frame of
   * another site can lead itself to a data: address. None can lead itself to a srcdoc.
   */
  async #claim(frame: Frame, address: string): Promise<void> {
    const place = (await this.tree()).find(({ frameId }) => frameId === frame.id);
    const parent = place && (await this.connected(place.parentFrameId));
    if (parent && (!address.startsWith("data:") || (await parent.send("embeds", address)))) frame.belongTo(parent);
  }

  /** Each frame, with or without our script. The browser may leave out blobs, and those of a page that it had kept. */
  async tree(): Promise<Place[]> {
    const listed = (await chrome.webNavigation.getAllFrames({ tabId: this.tab.id })) ?? [];
    const places = new Map<number, Place>(listed.map((place) => [place.frameId, place]));
    for (const { id } of this.all) {
      const place = this.#places.get(id);
      if (place && !places.has(id)) places.set(id, place);
    }
    return [...places.values()];
  }

  onPlace({ frameId, parentFrameId }: Place): void {
    this.#places.set(frameId, { frameId, parentFrameId });
    for (const oldest of this.#places.keys()) if (this.#places.size > MOST_PLACES) this.#places.delete(oldest);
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

  /** A browser may name an inline frame by its address alone. Its site is certain only in a tab of one origin. */
  ownerOf(address: string): string {
    const [first, ...others] = this.all;
    const isCertain = first && INLINE.test(address) && others.every(({ url }) => url.origin === first.url.origin);
    return isCertain ? first.url.href : address;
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

  add(frame: Frame, address = ""): void {
    const before = this.#frames.get(frame.id);
    this.#frames.set(frame.id, frame);
    before?.close();
    const isInline = frame.id !== 0 && frame.url.protocol === "about:" && INLINE.test(address);
    if (isInline) this.#claims.set(frame, this.#claim(frame, address).catch(ignore));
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
