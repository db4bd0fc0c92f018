// The right to read one frame. It exists only for a frame whose site was checked, and it can send no input.

import type { Block, Box } from "../../protocol.gen";
import { Failure, ignore } from "../../shared/failure";
import type { Args, ReadCalls, Result } from "../../shared/frame-calls";
import { placed } from "../../shared/geometry";
import { siteOf } from "../../shared/sites";
import { delay } from "../signal";
import type { AgentFile } from "../tabs/files";
import type { Frame } from "../tabs/frame";
import { loadFailure } from "../tabs/navigation";
import type { Turn } from "../tabs/turn";
import { may, verdictOn } from "./authorize";
import type { Call } from "./call";

const CHILD_MS = 500;

/** All that an agent learns of a frame that it may not read. */
export interface Withheld {
  site: string;
  canBeAskedFor: boolean;
}

export class Reader {
  readonly #turn: Turn<Call>;
  readonly #frame: Frame;

  private constructor(turn: Turn<Call>, frame: Frame) {
    this.#turn = turn;
    this.#frame = frame;
  }

  /** Asks the user where the frame's site is not listed. */
  static async open(turn: Turn<Call>, frameId: number | undefined): Promise<Reader> {
    if (turn.tab.pdfs.shown) throw new Failure("unsupported", "the tab shows a PDF. Use browser_read or browser_find.");
    const frame = frameId === undefined ? undefined : await turn.wait(turn.tab.frames.connected(frameId));
    if (!frame && frameId === 0) throw await whyNoPage(turn);
    if (!frame) throw new Failure("unreadable", "that frame cannot be read: it has not loaded, or takes no scripts.");
    await turn.call.require("read", frame.url);
    return new Reader(turn, frame);
  }

  /** Never asks: a frame that may not be read is left out. */
  static peek(turn: Turn<Call>, frame: Frame | undefined): Reader | undefined {
    return frame && may(turn.call.agent, "read", frame.url) ? new Reader(turn, frame) : undefined;
  }

  /** Handlers get this class as a type only, and so cannot call this. */
  static frameOf(reader: Reader): Frame {
    return reader.#frame;
  }

  get frameId(): number {
    return this.#frame.id;
  }

  get document(): string {
    return this.#frame.document;
  }

  /** As it was when the document came. */
  get url(): URL {
    return new URL(this.#frame.url);
  }

  get site(): string {
    return siteOf(this.#frame.url);
  }

  /** The site is judged at each call, so that a reader ends with the grant that it came from. */
  async call<Name extends keyof ReadCalls>(name: Name, ...args: Args<Name>): Promise<Result<Name>> {
    const { call } = this.#turn;
    if (!may(call.agent, "read", this.#frame.url)) await call.require("read", this.#frame.url);
    call.read.set(this.#frame.url, this.#frame);
    return this.#turn.send(this.#frame, name, ...args);
  }

  /** Marks blocks as this document's, so that their refs lead back here. */
  stamped(blocks: Block[]): Block[] {
    return this.#frame.stamped(blocks);
  }

  /** Resolves at the next change of the document, or after the time. */
  awaitChange(ms: number): Promise<void> {
    return this.#turn.wait(Promise.race([this.#frame.send("awaitChange").catch(ignore), delay(ms)]), ms * 2);
  }

  /** After this, the document can say which frame is behind each of its frame elements. */
  meetChildren(): Promise<void> {
    return this.#turn.wait(this.#turn.tab.frames.introduceChildren(this.#frame));
  }

  /** The frame behind a frame element, asking the user if its site is not listed. */
  async child(find: () => Promise<number | undefined>): Promise<Reader> {
    await this.meetChildren();
    return Reader.open(this.#turn, await find());
  }

  /** Never asks. Undefined for a frame that has not loaded, or takes no scripts. */
  async peekChild(frameId: number | undefined): Promise<Reader | Withheld | undefined> {
    const turn = this.#turn;
    const frame = frameId === undefined ? undefined : await turn.tab.frames.connected(frameId, CHILD_MS);
    const reader = Reader.peek(turn, frame);
    if (reader || !frame?.url.hostname) return reader;
    const verdict = verdictOn(turn.call, { to: "read", url: frame.url });
    const isBarred = verdict.is === "refuse" && ["site_blocked", "unreachable"].includes(verdict.failure.code);
    return { site: siteOf(frame.url), canBeAskedFor: !isBarred };
  }

  /** This frame and all below it that may be read. A frame inside one that may not be read stays out too. */
  async withDescendants(): Promise<Reader[]> {
    const tree = await this.#turn.tab.frames.tree();
    const readers: Reader[] = [this];
    for (const parent of readers) {
      const below = tree.filter(({ parentFrameId }) => parentFrameId === parent.frameId);
      const children = await this.#turn.wait(Promise.all(below.map(({ frameId }) => parent.peekChild(frameId))));
      readers.push(...children.filter((child) => child instanceof Reader));
    }
    return readers;
  }

  /** With `reveal`, each frame on the way is scrolled so that the box's corner shows, and must not be covered there. */
  async inViewport(box: Box, reveal: boolean): Promise<Box> {
    const { id, parentId } = this.#frame;
    if (id === 0) return box;
    const known = parentId ?? (await this.#turn.tab.frames.tree()).find(({ frameId }) => frameId === id)?.parentFrameId;
    const parent = await Reader.open(this.#turn, known ?? 0);
    if (parentId === undefined) await parent.meetChildren();
    const place = await parent.call("placeOfChild", id, reveal ? box : undefined);
    return parent.inViewport(placed(box, place), reveal);
  }
}

/** A file falls under the rules of the site that it came from. */
export async function readFile(call: Call, file: AgentFile): Promise<AgentFile> {
  await call.require("read", file.source);
  call.read.set(file.source, undefined);
  return file;
}

async function whyNoPage({ call, tab }: Turn<Call>): Promise<Failure> {
  const { url = "", discarded } = await chrome.tabs.get(tab.id);
  const isEmpty = !url || url === "about:blank";
  const { lastFailure } = tab.navigation;
  if (isEmpty && tab.isEmpty && !lastFailure) return new Failure("no_page", "that tab is empty. Use browser_navigate.");
  if (!isEmpty) await call.require("read", new URL(url));
  if (discarded)
    return new Failure("tab_unresponsive", "the browser has unloaded that tab. Navigate to load it again.");
  if (lastFailure) return loadFailure(lastFailure.error);
  return new Failure(
    "tab_unresponsive",
    "the page cannot be read: it has crashed, is frozen, or is no web page. Navigate, or close the tab. If it is a PDF, load it again: browser_reload, or browser_navigate in a lent tab.",
  );
}
